import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** With forward slashes on Windows too, so that it can start a glob, an alias or an import. */
export const ROOT = fileURLToPath(new URL('..', import.meta.url)).replaceAll(sep, '/');

/** Each package comes after those that it imports. */
export const PACKAGES = [
  'math',
  'core',
  'shapes',
  'broad-phase',
  'narrow-phase-sat',
  'narrow-phase-gjk-epa',
  'concave',
  'queries',
  'world',
  'tiled',
  'decompose',
  'three',
  'workers',
  'gpu',
];

/**
 * @typedef {object} Entry
 * @property {string} specifier What one imports, such as `@carom/core/kit/2d`.
 * @property {string} packageName
 * @property {string} file Its file under `src` and `dist`, with no extension, such as `2d/kit`.
 * @property {boolean} isPublic False for what packages only lend to one another.
 */

/**
 * Every entry point, as the packages' `exports` give them.
 * @type {Entry[]}
 */
export const ENTRIES = PACKAGES.flatMap((packageName) => {
  const manifest = readFileSync(`${ROOT}packages/${packageName}/package.json`, 'utf8');
  /** @type {{ exports: Record<string, string | { default: string }> }} */
  const { exports } = JSON.parse(manifest);
  return Object.entries(exports).flatMap(([subpath, target]) => {
    if (typeof target === 'string') return [];
    const specifier = `@carom/${packageName}${subpath.slice(1)}`;
    const file = target.default.replace(/^\.\/dist\/|\.js$/g, '');
    return [{ specifier, packageName, file, isPublic: !subpath.includes('internal') }];
  });
});

export const PUBLIC_ENTRIES = ENTRIES.filter(({ isPublic }) => isPublic);

/** @type {(entry: Entry) => string} */
export const sourceOf = ({ packageName, file }) => `${ROOT}packages/${packageName}/src/${file}.ts`;

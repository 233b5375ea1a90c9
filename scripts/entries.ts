import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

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
];

export interface Entry {
  /** What one imports, such as `@carom/core/kit/2d`. */
  specifier: string;
  packageName: string;
  /** Its file under `src` and `dist`, with no extension, such as `2d/kit`. */
  file: string;
  /** False for what packages only lend to one another. */
  isPublic: boolean;
}

/** Every entry point, as the packages' `exports` give them. */
export const ENTRIES: Entry[] = PACKAGES.flatMap((packageName) => {
  const manifest = readFileSync(`${ROOT}packages/${packageName}/package.json`, 'utf8');
  const { exports } = JSON.parse(manifest) as { exports: Record<string, string | { default: string }> };
  return Object.entries(exports).flatMap(([subpath, target]): Entry[] => {
    if (typeof target === 'string') return [];
    const specifier = `@carom/${packageName}${subpath.slice(1)}`;
    const file = target.default.replace(/^\.\/dist\/|\.js$/g, '');
    return [{ specifier, packageName, file, isPublic: !subpath.includes('internal') }];
  });
});

export const PUBLIC_ENTRIES: Entry[] = ENTRIES.filter(({ isPublic }) => isPublic);

export const sourceOf = ({ packageName, file }: Entry): string =>
  `${ROOT}packages/${packageName}/src/${file}.ts`;

import js from '@eslint/js';
import { defineConfig, includeIgnoreFile } from 'eslint/config';
import { fileURLToPath } from 'node:url';
import tseslint from 'typescript-eslint';
import { noImportCycles } from './scripts/no-import-cycles.js';

/**
 * The packages that each may import directly. It may also import whatever those may.
 * @type {Record<string, string[]>}
 */
const LAYERS = {
  math: [],
  core: ['math'],
  shapes: ['core'],
  'broad-phase': ['core'],
  'narrow-phase-sat': ['core'],
  'narrow-phase-gjk-epa': ['core'],
  concave: ['shapes', 'broad-phase'],
  queries: ['narrow-phase-sat', 'narrow-phase-gjk-epa'],
  world: ['queries', 'broad-phase'],
  tiled: ['concave'],
  gpu: ['concave'],
  decompose: ['concave', 'queries'],
  three: ['concave', 'world'],
  workers: ['decompose'],
};

/** @type {(name: string) => string[]} */
const allowedFor = (name) => LAYERS[name].flatMap((target) => [target, ...allowedFor(target)]);

/** Our own narrow phases prove that the kit is enough for anyone's. */
const KIT_ONLY = {
  regex: '^@carom/(?!core(/2d|/kit|/kit/2d|/kit/common)?$)',
  message: 'A narrow phase may import only @carom/core and its kit.',
};

/** @type {(name: string, folder: string, otherDimensions: string) => import('eslint').Linter.Config} */
const importRules = (name, folder, otherDimensions) => ({
  files: [`packages/${name}/src/${folder}/*.ts`],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^@carom/(?!(${allowedFor(name).join('|')})(/|$))`,
            message: `@carom/${name} may import only: ${[...new Set(allowedFor(name))].join(', ')}.`,
          },
          ...(name.startsWith('narrow-phase') ? [KIT_ONLY] : []),
          { regex: '^\\..*/(src|dist)/', message: 'Import another package by its name.' },
          { regex: `/(${otherDimensions})(/|$)`, message: 'Keep 2D and 3D code apart.' },
        ],
      },
    ],
  },
});

/** These were measured to differ between engines, or are free to. */
const INEXACT_MATH =
  'sin cos tan asin acos atan atan2 sinh cosh tanh pow hypot exp expm1 log log2 log10 log1p cbrt random';
const INEXACT_MESSAGE = 'Its bits may differ between engines.';
const NO_POWERS = { selector: '[operator=/^\\*\\*=?$/]', message: INEXACT_MESSAGE };

const NO_EXPORT_ALL = { selector: 'ExportAllDeclaration', message: 'List by name what other packages use.' };

const TESTS = ['**/*.test.ts', 'test/**'];

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL('.gitignore', import.meta.url))),
  js.configs.recommended,
  tseslint.configs.strict,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
    },
  },
  // The type checker knows the globals of each file.
  { files: ['**/*.js'], rules: { 'no-undef': 'off' } },
  {
    files: ['**/*.ts'],
    ignores: TESTS,
    plugins: { carom: { rules: { 'no-import-cycles': noImportCycles } } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'carom/no-import-cycles': 'error',
    },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['packages/*/src/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-properties': [
        'error',
        ...INEXACT_MATH.split(' ').map((property) => ({
          object: 'Math',
          property,
          message: INEXACT_MESSAGE,
        })),
      ],
      'no-restricted-syntax': ['error', NO_POWERS],
    },
  },
  {
    files: ['packages/*/src/**/internal.ts'],
    rules: { 'no-restricted-syntax': ['error', NO_POWERS, NO_EXPORT_ALL] },
  },
  Object.keys(LAYERS).flatMap((name) => [
    importRules(name, '**', '2d|3d'),
    importRules(name, '2d/**', '3d'),
    importRules(name, '3d/**', '2d'),
  ]),
);

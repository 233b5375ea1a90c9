import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const at = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Tests run on the source, and may import any package without depending on it. */
const entries: [subpath: string, file: string][] = [
  ['', '3d/index'],
  ['/2d', '2d/index'],
  ['/kit', '3d/kit'],
  ['/kit/2d', '2d/kit'],
  ['/internal', 'internal'],
  ['/internal/3d', '3d/internal'],
  ['/internal/2d', '2d/internal'],
];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^#test\/(.*)$/, replacement: at('test/support/$1.ts') },
      ...entries.map(([subpath, file]) => ({
        find: new RegExp(`^@carom/([a-z-]+)${subpath}$`),
        replacement: at(`packages/$1/src/${file}.ts`),
      })),
    ],
  },
  test: {
    include: ['{packages,apps}/*/src/**/*.test.ts', 'test/*.test.ts'],
    isolate: false,
    testTimeout: 120_000,
  },
});

// Writes the module in which @carom/workers carries its workers' script, for the build and for the tests.
import { build } from 'esbuild';
import { ENTRIES, ROOT, sourceOf } from './entries.js';

export const WORKER_CODE_FILE = `${ROOT}packages/workers/src/3d/worker-code.ts`;

const NOTICE = `/* Holds, under the MIT License:
   birpc, Copyright (c) 2021 Anthony Fu
   gl-matrix, Copyright (c) 2015-2025 Brandon Jones, Colin MacKenzie IV */`;

/**
 * Returns the module's text. `read` stands in for reading a TypeScript file.
 * @type {(read?: (path: string) => string) => Promise<string>}
 */
export async function bundleWorker(read) {
  const { outputFiles } = await build({
    entryPoints: [`${ROOT}packages/workers/src/3d/worker/main.ts`],
    alias: Object.fromEntries(ENTRIES.map((entry) => [entry.specifier, sourceOf(entry)])),
    plugins: read && [
      {
        name: 'read',
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: read(path), loader: 'ts' })),
      },
    ],
    banner: { js: NOTICE },
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
  });
  return `export const WORKER_CODE = ${JSON.stringify(outputFiles[0].text)};\n`;
}

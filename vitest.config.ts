import { defineConfig } from 'vitest/config';
import { bundleWorker, WORKER_CODE_FILE } from './scripts/bundle-worker.js';
import { ENTRIES, ROOT, sourceOf } from './scripts/entries.js';
import { SOFTWARE_GPU } from './scripts/software-gpu.js';

export default defineConfig({
  plugins: [{ name: 'worker-code', load: (id) => (id === WORKER_CODE_FILE ? bundleWorker() : undefined) }],
  resolve: {
    // Tests run on the source, and may import any package without depending on it.
    alias: [
      { find: /^#test\/(.*)$/, replacement: `${ROOT}test/support/$1.ts` },
      { find: '@carom/model-loader/samples', replacement: `${ROOT}apps/model-loader/src/samples.ts` },
      ...ENTRIES.map((entry) => ({ find: new RegExp(`^${entry.specifier}$`), replacement: sourceOf(entry) })),
    ],
  },
  test: {
    env: SOFTWARE_GPU,
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 600_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['{packages,apps}/*/src/**/*.test.ts', 'test/*.test.ts'] },
      },
      { extends: true, test: { name: 'release', include: ['test/release/*.test.ts'], testTimeout: 600_000 } },
      {
        extends: true,
        test: { name: 'browser', include: ['test/browser/*.test.ts'], fileParallelism: false },
      },
    ],
  },
});

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { buildSync } from 'esbuild';
import { afterAll, expect, it } from 'vitest';
import { run, runNode } from '#test/run';
import { ROOT } from '../../scripts/entries.js';

const folder = mkdtempSync(`${tmpdir()}/carom-determinism-`);
afterAll(() => rmSync(folder, { recursive: true }));

it('a long run has one hash in Node, in Node without WebAssembly, and in Bun', async () => {
  const outfile = `${folder}/run.mjs`;
  buildSync({ entryPoints: [`${ROOT}test/release/long-run.ts`], bundle: true, format: 'esm', outfile });
  const node = JSON.parse(await runNode([outfile]));
  expect(node.hashed).toBeGreaterThan(1_000_000);
  expect(node.simd).toBe(true);
  expect(JSON.parse(await runNode(['--no-expose-wasm', outfile]))).toEqual({ ...node, simd: false });
  // Bun runs JavaScriptCore. It is fetched here, since no other task needs it.
  expect(JSON.parse(await run('npx', ['--yes', 'bun@1.5.0', outfile], folder))).toEqual(node);
});

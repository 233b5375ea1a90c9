import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, it } from 'vitest';
import { runNode } from '#test/run';

const MAIN = 'apps/examples/dist/start/main.js';
const folder = mkdtempSync(`${tmpdir()}/carom-start-`);
afterAll(() => rmSync(folder, { recursive: true }));

const counts = (output) => output.match(/^ +(bodies|candidate pairs|contacts) .*/gm);

it('finds the same pairs and contacts as brute force, with WebAssembly and without', async () => {
  const [withSimd, without] = [await runNode([MAIN]), await runNode(['--no-expose-wasm', MAIN])];
  expect(withSimd).toMatch(/bunny.*teapot.*10,000.*WebAssembly SIMD\n.*the same pairs and depths/s);
  expect(without).toMatch(/TypeScript.*the same pairs and depths/s);
  expect(counts(withSimd)).toHaveLength(3);
  expect(counts(without)).toEqual(counts(withSimd));
});

it("runs on the user's model, and says what is wrong with a bad one", async () => {
  const pyramid = 'v 0 0 0|v 1 0 0|v 1 0 1|v 0 0 1|v 0.5 1 0.5|f 1 2 3 4|f -1 1 2|f -1 3 4|';
  writeFileSync(`${folder}/My Pyramid.OBJ`, pyramid.replaceAll('|', '\r\n'));
  expect(await runNode([MAIN, `${folder}/My Pyramid.OBJ`])).toMatch(/5 on the hull.*the same pairs/s);
  writeFileSync(`${folder}/empty.stl`, '');
  await expect(runNode([MAIN, `${folder}/empty.stl`])).rejects.toThrow(/Cannot read .*empty\.stl/);
});

// @carom/gpu from its tarball, in Node and in Chromium, against the CPU's answers.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { beforeAll, describe, expect, it } from 'vitest';
import { startSite, WEBGPU } from '#test/browser';
import { hasGpu } from '#test/gpu';
import { createSandbox, runProgram } from '#test/install';
import { ROOT } from '../../scripts/entries.js';

const sandbox = createSandbox();

/** The boxes have outliers and a half space among them, and their corners also serve as a soup of triangles. */
const COMPARE = `
  import { Bvh } from '@carom/broad-phase';
  import { deserializeMesh, serializeMesh, triangleMesh } from '@carom/concave';
  import { createPairList, GpuBvh, gpuTriangleMesh } from '@carom/gpu';

  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

  function scatter(count) {
    const boxes = new Float64Array(6 * count);
    for (let at = 0; at < boxes.length; at += 6) {
      for (let i = at; i < at + 3; i++) {
        boxes[i] = random() * (at % 600 === 0 ? 1e9 : Math.cbrt(4 * count));
        boxes[i + 3] = boxes[i] + 0.5 + random();
      }
    }
    return boxes;
  }

  const keysOf = (pairs) => Float64Array.from(pairs, ([a, b]) => a * 2 ** 24 + b).sort().join();

  export async function compare(gpu, count) {
    const device = await (await gpu.requestAdapter()).requestDevice();
    const [tree, bvh, boxes] = [new GpuBvh(device), new Bvh(), scatter(count)];
    const agrees = {};
    for (const method of ['build', 'refit']) {
      boxes.set([-Infinity, -Infinity, -Infinity, Infinity, 2, Infinity]);
      tree[method](boxes);
      bvh.setAll(boxes);
      const found = await tree.pairs(createPairList());
      agrees[method] = found.count > count / 2 && keysOf(found) === keysOf(bvh.pairs(createPairList()));
      for (let i = 0; i < boxes.length; i++) boxes[i] += (random() - 0.5) / 2;
    }

    const positions = scatter(300).filter((x) => x < 1e3).subarray(0, 9 * 150);
    const rays = Float64Array.from({ length: 600 }, (_, i) => (i % 6 < 3 ? -1 : 0.2 + random()));
    const meshes = [deserializeMesh(serializeMesh(await gpuTriangleMesh(device, { positions }))), triangleMesh({ positions })];
    const [found, wanted] = meshes.map((mesh) => {
      const times = new Float64Array(100).fill(Infinity);
      mesh.castLocalRays(times, new Int32Array(100), rays, 100);
      return times;
    });
    agrees.mesh = found.some(Number.isFinite) && found.join() === wanted.join();

    const pending = tree.pairs(createPairList());
    device.destroy();
    return JSON.stringify({ ...agrees, afterLoss: await pending.catch((error) => error.code) });
  }`;

const WANTED = { build: true, refit: true, mesh: true, afterLoss: 'DEVICE_LOST' };

describe.skipIf(!hasGpu)('the installed package answers as the CPU does', () => {
  let project;
  beforeAll(async () => {
    project = await sandbox.install(['math', 'core', 'shapes', 'broad-phase', 'concave', 'gpu']);
    writeFileSync(`${project}/compare.js`, COMPARE);
  });

  it('in Node, for 100,000 boxes', async () => {
    const program = `import { create } from '${pathToFileURL(`${ROOT}node_modules/webgpu/index.js`)}';
      import { compare } from './compare.js';
      globalThis.gpu = create([]);
      console.log(await compare(gpu, 100_000));
      delete globalThis.gpu;`;
    expect(JSON.parse(await runProgram(project, 'main.js', program))).toEqual(WANTED);
  });

  it('in Chromium, through Vite', async () => {
    const script = `import { compare } from './compare.js'; window.answer = compare(navigator.gpu, 5000);`;
    writeFileSync(
      `${project}/index.html`,
      `<link rel="icon" href="data:,"><script type="module">${script}</script>`,
    );
    await build({ root: project, base: './', configFile: false, logLevel: 'error' });
    const site = await startSite(`${project}/dist`, WEBGPU);
    try {
      const page = await site.open('');
      expect(JSON.parse(await page.evaluate('window.answer'))).toEqual(WANTED);
      expect(site.errors).toEqual([]);
    } finally {
      await site.close();
    }
  });
});

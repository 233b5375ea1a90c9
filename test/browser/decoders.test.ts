import { TorusGeometry } from 'three';
import { expect, it } from 'vitest';
import { numberOf } from '#test/browser';
import { soon, useDemo } from '#test/demo';
import { gltfFilesOf } from '#test/model-files';

const demo = useDemo();

it('reads compressed glTF in the demo, and fetches a decoder only for a file that uses it', async () => {
  const page = await demo.open('Level');
  const fetched = new Set();
  page.context().on('request', (request) => fetched.add(request.url().match(/draco|meshopt/)?.[0]));
  for (const [i, compression] of [undefined, 'draco', 'meshopt'].entries()) {
    const sides = 5 + i;
    const { glb } = await gltfFilesOf(new TorusGeometry(1, 0.4, 4, sides), compression);
    fetched.clear();
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'ring.glb', mimeType: 'model/gltf-binary', buffer: glb });
    await soon(page, () => numberOf(page, 'Triangles')).toBe(2 * 4 * sides);
    expect([...fetched].filter(Boolean)).toEqual(compression ? [compression] : []);
  }
});

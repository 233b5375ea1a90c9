import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { BoxGeometry } from 'three';
import { expect, it, onTestFinished } from 'vitest';
import { gltfFilesOf, measure } from '#test/model-files';
import { readChosen, readModel, resized } from './index.js';
import { readModelFile } from './node.js';

const { json, bin } = await gltfFilesOf(new BoxGeometry(2, 2, 2));
const CUBE = [24, 8, -1, -1, -1, 1, 1, 1].map((value) => expect.closeTo(value, 12));
const gltfWith = (...uris) =>
  JSON.stringify({ ...json, buffers: uris.map((uri) => ({ ...json.buffers[0], uri })) });

const FAR = ['5000000.001 0 0', '5000000.003 0 0', '5000000.001 0.001 0'];
it.each([
  ['A.OBJ', `v ${FAR.join('\nv ')}\nf 1 2 3`],
  ['a.b.Stl', `solid facet normal 0 0 1 outer loop vertex ${FAR.join(' vertex ')} endloop endfacet endsolid`],
])('centres and scales %s with its millimetres, far from the origin', async (name, text) => {
  const { positions } = resized(await readModel(name, Buffer.from(text)), 4);
  expect([...positions]).toEqual([-2, -1, 0, 2, -1, 0, -2, 1, 0].map((value) => expect.closeTo(value, 5)));
});

it.each([
  ['a.fbx', 'x', /^Cannot read a\.fbx: it is not an \.obj, \.stl, \.gltf or \.glb file\.$/],
  ['a.glb', '', /empty/],
  ['a.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n', /no surface/],
  ['a.obj', 'v 0 0 0\nv 0.1 0.2 0.3\nv 0.3 0.6 0.9\nf 1 2 3\n', /no surface/],
  ['a.stl', 'solid a\nendsolid a', /no surface/],
  ['a.gltf', '{"asset":{"version":"2.0"}}', /no surface/],
])('refuses %s of %j in a sentence', async (name, content, message) => {
  await expect(readModel(name, Buffer.from(content))).rejects.toThrow(message);
});

it('finds the model and its buffer among chosen files', async () => {
  const gltf = new File([gltfWith('data/my%20mesh.bin')], 'cube.gltf');
  const { name, model } = await readChosen([new File(['x'], 'a.png'), new File([bin], 'My Mesh.BIN'), gltf]);
  expect([name, measure(model.positions)]).toEqual(['cube.gltf', CUBE]);
  await expect(readChosen([gltf])).rejects.toThrow('needs the file data/my mesh.bin');
  await expect(readChosen([gltf, new File([], 'b.obj')])).rejects.toThrow(/choose one/);
  await expect(readChosen([gltf, new File([bin.subarray(9)], 'my mesh.bin')])).rejects.toThrow(
    /bin is cut short/,
  );
  const twins = new File([gltfWith('a/x.bin', 'b/x.bin')], 'twins.gltf');
  await expect(readChosen([twins, new File([bin], 'x.bin')])).rejects.toThrow(/two files named x\.bin/);
});

it('finds a buffer beside a file on the disk, and nowhere else', async () => {
  const folder = mkdtempSync(`${tmpdir()}/carom-model-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(`${folder}/data`);
  writeFileSync(`${folder}/data/100% é.BIN`, bin);
  const read = (uri) => {
    writeFileSync(`${folder}/cube.gltf`, gltfWith(uri));
    return readModelFile(`${folder}/cube.gltf`);
  };
  for (const uri of ['data/100%25%20%C3%A9.BIN', '.\\data\\100% é.bin']) {
    expect(measure((await read(uri)).positions)).toEqual(CUBE);
  }
  for (const uri of ['gone.bin', 'https://example.invalid/cube.bin']) {
    await expect(read(uri)).rejects.toThrow(`needs the file ${uri}`);
  }
});

// Model files as real exporters write them: three.js's, and glTF-Transform with Draco or meshopt.
import { type BufferGeometry, Mesh, MeshStandardMaterial } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { vi } from 'vitest';
import { gltfFilesOf } from './model-files.js';

/** A file as Playwright takes it. */
export const fileOf = (name: string, content: string | Uint8Array) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

export const objOf = (name: string, geometry: BufferGeometry) =>
  fileOf(name, new OBJExporter().parse(new Mesh(geometry)));

/** What three.js's glTF exporter uses of the browser's FileReader. */
class BlobReader {
  result: unknown;
  onloadend = () => {};
  async readAsArrayBuffer(blob: Blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
  async readAsDataURL(blob: Blob) {
    this.result = `data:${blob.type};base64,${Buffer.from(await blob.arrayBuffer()).toString('base64')}`;
    this.onloadend();
  }
}

async function byThree(geometry: BufferGeometry) {
  const mesh = new Mesh(geometry, new MeshStandardMaterial());
  vi.stubGlobal('FileReader', BlobReader);
  const gltf = await new GLTFExporter().parseAsync(mesh);
  const glb = (await new GLTFExporter().parseAsync(mesh, { binary: true })) as ArrayBuffer;
  vi.unstubAllGlobals();
  return [
    objOf('three.obj', geometry),
    fileOf('text.stl', new STLExporter().parse(mesh)),
    fileOf('BINARY.STL', new Uint8Array(new STLExporter().parse(mesh, { binary: true }).buffer)),
    fileOf('three.gltf', JSON.stringify(gltf)),
    fileOf('three.glb', new Uint8Array(glb)),
  ];
}

async function byGltfTransform(geometry: BufferGeometry, compression: string) {
  const { json, bin, glb } = await gltfFilesOf(geometry, compression);
  return [
    [fileOf(`${compression}.glb`, glb)],
    [fileOf('my mesh.bin', bin), fileOf(`${compression}.gltf`, JSON.stringify(json))],
  ];
}

/** One set of files for each way of saving a geometry. The last of a set is the model, and the rest its buffers. */
export async function exportsOf(geometry: BufferGeometry) {
  return [
    ...(await byThree(geometry)).map((file) => [file]),
    ...(await byGltfTransform(geometry, 'draco')),
    ...(await byGltfTransform(geometry, 'meshopt')),
  ];
}

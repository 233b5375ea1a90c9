// Model files as exporters write them, and what is compared once they are read.
import { createRequire } from 'node:module';
import { BufferGeometry, Mesh, type Object3D, Triangle, Vector3 } from 'three';
import { ROOT } from '../../scripts/entries.js';

const require = createRequire(`${ROOT}apps/model-loader/`);

/** The area, enclosed volume and bounds of triangles, which no order or choice of diagonals changes. */
export function measure(positions: ArrayLike<number>) {
  const totals = { area: 0, volume: 0 };
  const [min, max] = [new Vector3().addScalar(Infinity), new Vector3().addScalar(-Infinity)];
  for (let at = 0; at < positions.length; at += 9) {
    const [a, b, c] = [0, 3, 6].map((corner) => new Vector3().fromArray(positions, at + corner));
    totals.area += new Triangle(a, b, c).getArea();
    totals.volume += a.dot(b.clone().cross(c)) / 6;
    min.min(a).min(b).min(c);
    max.max(a).max(b).max(c);
  }
  return [totals.area, totals.volume, ...min, ...max];
}

/** The triangles that three.js draws, turned over where it would turn them. */
export function drawnBy(scene: Object3D) {
  const positions: number[] = [];
  scene.updateMatrixWorld(true);
  scene.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const { index, attributes } = mesh.geometry as BufferGeometry;
    for (let copy = 0; copy < mesh.count; copy++) {
      const matrix = mesh.matrixWorld.clone();
      if (mesh.isInstancedMesh)
        matrix.multiply(matrix.clone().fromArray(mesh.instanceMatrix.array, 16 * copy));
      for (let at = 0; at < (index ?? attributes.position).count; at += 3) {
        for (const corner of matrix.determinant() < 0 ? [at + 2, at + 1, at] : [at, at + 1, at + 2]) {
          positions.push(
            ...mesh.getVertexPosition(index?.getX(corner) ?? corner, new Vector3()).applyMatrix4(matrix),
          );
        }
      }
    }
  });
  return positions;
}

/** An indexed geometry as glTF-Transform writes it, compressed with `'draco'` or `'meshopt'` if asked. */
export async function gltfFilesOf(geometry: BufferGeometry, compression?: string) {
  const { Document, NodeIO } = require('@gltf-transform/core');
  const { EXTMeshoptCompression, KHRDracoMeshCompression } = require('@gltf-transform/extensions');
  const document = new Document();
  const buffer = document.createBuffer().setURI('my%20mesh.bin');
  const accessor = (type, { array }) => document.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', geometry.attributes.position))
    .setIndices(accessor('SCALAR', geometry.index));
  document
    .createScene()
    .addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));

  const io = new NodeIO().registerExtensions([EXTMeshoptCompression, KHRDracoMeshCompression]);
  if (compression === 'draco') {
    io.registerDependencies({ 'draco3d.encoder': await require('draco3dgltf').createEncoderModule() });
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
  } else if (compression === 'meshopt') {
    const { MeshoptEncoder } = require('meshoptimizer/encoder');
    await MeshoptEncoder.ready;
    io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
    document.createExtension(EXTMeshoptCompression).setRequired(true);
  }
  const { json, resources } = await io.writeJSON(document);
  return {
    json,
    bin: Buffer.from(resources['my%20mesh.bin']),
    glb: Buffer.from(await io.writeBinary(document)),
  };
}

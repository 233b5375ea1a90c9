// The triangles of a glTF's default scene, as a viewer shows it before any animation plays.
import type { Document, GLTF, Node } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { mat4 } from 'gl-matrix';
import type { ReadBeside } from '../beside.js';
import { lacksSurface } from '../triangles.js';
import { unpack } from './container.js';
import { readDocument } from './document.js';
import { createMatrix, type Posing, triangleCountOf, triangleWriter } from './primitive.js';

/** Instances let a small file ask for more than memory holds. */
const MAX_TRIANGLES = 20_000_000;

const product = (a: mat4, b: mat4): mat4 => mat4.multiply(createMatrix(), a, b);

const topNodesOf = (document: Document): Node[] =>
  document
    .getRoot()
    .listNodes()
    .filter((node) => !node.getParentNode());

/** Takes a node's `matrix` from the JSON, as the library splits it up, which a scale of zero does not survive. */
function worldMatricesOf(document: Document, json: GLTF.IGLTF): (node: Node) => mat4 {
  const written = new Map(
    document
      .getRoot()
      .listNodes()
      .map((node, i) => [node, json.nodes?.[i].matrix]),
  );
  const localOf = (node: Node): mat4 => written.get(node) ?? node.getMatrix();
  const matrices = new Map(topNodesOf(document).map((node) => [node, localOf(node)]));
  for (const [node, matrix] of matrices) {
    for (const child of node.listChildren()) matrices.set(child, product(matrix, localOf(child)));
  }
  return (node) => {
    const matrix = matrices.get(node);
    if (!matrix) throw new Error('it is damaged: a node is its own ancestor');
    return matrix;
  };
}

function shownNodesOf(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const pending = (scene?.listChildren() ?? topNodesOf(document)).reverse();
  const shown: Node[] = [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false) continue;
    shown.push(node);
    for (const child of node.listChildren().reverse()) pending.push(child);
  }
  return shown;
}

const instancingOf = (node: Node): InstancedMesh | null => node.getExtension('EXT_mesh_gpu_instancing');

const copyCountOf = (node: Node): number => instancingOf(node)?.listAttributes().at(0)?.getCount() ?? 1;

function posingOf(node: Node, worldOf: (node: Node) => mat4): Posing {
  const [instancing, skin, weights] = [instancingOf(node), node.getSkin(), node.getWeights()];
  const matrices = Array.from({ length: copyCountOf(node) }, (_, i) => {
    const read = (name: string, usual: number[]): number[] =>
      instancing?.getAttribute(name)?.getElement(i, usual) ?? usual;
    const [rotation, translation, scale] = [
      read('ROTATION', [0, 0, 0, 1]),
      read('TRANSLATION', [0, 0, 0]),
      read('SCALE', [1, 1, 1]),
    ];
    return product(
      worldOf(node),
      mat4.fromRotationTranslationScale(createMatrix(), rotation, translation, scale),
    );
  });
  const joints = (skin?.listJoints() ?? []).map((joint, i) =>
    product(worldOf(joint), skin?.getInverseBindMatrices()?.getElement<number[]>(i, []) ?? createMatrix()),
  );
  return {
    matrices,
    joints,
    morphWeights: weights.length > 0 ? weights : (node.getMesh()?.getWeights() ?? []),
  };
}

export async function readGltf(bytes: Uint8Array, readBeside: ReadBeside): Promise<Float64Array> {
  const content = await unpack(bytes, readBeside);
  const document = await readDocument(content);
  const worldOf = worldMatricesOf(document, content.json);
  const parts = shownNodesOf(document)
    .flatMap((node) =>
      (node.getMesh()?.listPrimitives() ?? []).map((primitive) => ({
        node,
        primitive,
        count: triangleCountOf(primitive),
      })),
    )
    .filter(({ count }) => count > 0);
  const total = parts.reduce((sum, { node, count }) => sum + count * copyCountOf(node), 0);
  if (total > MAX_TRIANGLES) throw new Error(`it has ${total} triangles, and the limit is ${MAX_TRIANGLES}`);

  const triangles = new Float64Array(9 * total);
  let end = 0;
  for (const { node, primitive, count } of parts) {
    const posing = posingOf(node, worldOf);
    const write = triangleWriter(primitive, posing);
    for (const matrix of posing.matrices) {
      const copy = triangles.subarray(end, end + 9 * count);
      write(copy, matrix);
      // A scale of zero is a way to hide a part, which must not stretch the bounds.
      if (!lacksSurface(copy)) end += copy.length;
    }
  }
  return triangles.subarray(0, end);
}

import { type Document, Logger, type Node, Primitive, WebIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import type { Model } from './model.js';

const { TRIANGLES, TRIANGLE_FAN, TRIANGLE_STRIP } = Primitive.Mode;

/** Three vertex indices for each triangle; none for points and lines. */
function cornersOf(primitive: Primitive, vertexCount: number): number[] {
  const order = primitive.getIndices()?.getArray() ?? Array.from({ length: vertexCount }, (_, i) => i);
  const indices = Array.from<number>(order);
  const mode = primitive.getMode();
  if (mode !== TRIANGLE_STRIP && mode !== TRIANGLE_FAN) return mode === TRIANGLES ? indices : [];
  return indices
    .slice(2)
    .flatMap((index, i) => [indices[mode === TRIANGLE_FAN ? 0 : i], indices[i + 1], index]);
}

function appendTriangles(out: number[], node: Node): void {
  const m = node.getWorldMatrix();
  for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
    const positions = primitive.getAttribute('POSITION');
    if (!positions) continue;
    for (const corner of cornersOf(primitive, positions.getCount())) {
      const [x, y, z] = positions.getElement(corner, [0, 0, 0]);
      for (let row = 0; row < 3; row++) out.push(m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
    }
  }
}

async function readDocument(bytes: Uint8Array): Promise<Document> {
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(KHRONOS_EXTENSIONS);
  const content = await io.binaryToJSON(new Uint8Array(bytes));
  if (content.json.extensionsRequired?.some((name) => /draco|meshopt/.test(name))) {
    throw new Error('its meshes are compressed; export it without Draco or meshopt');
  }
  // What is left concerns looks, or is understood.
  content.json.extensionsRequired = [];
  return io.readJSON(content);
}

/** Reads every mesh of the default scene, where its node puts it. */
export async function readGlb(bytes: Uint8Array): Promise<Model> {
  const root = (await readDocument(bytes)).getRoot();
  const positions: number[] = [];
  (root.getDefaultScene() ?? root.listScenes().at(0))?.traverse((node) => appendTriangles(positions, node));
  return { positions: Float32Array.from(positions) };
}

import { roundDown, roundUp } from '@carom/broad-phase/internal';
import type { TriangleMesh, TriangleMeshOptions } from '@carom/concave';
import { completeMesh, draftMesh, type MeshDraft, meshOf, TriangleBoxes } from '@carom/concave/internal/3d';
import { Gpu } from '../device/gpu.js';
import { buildTree, checkCapacity } from '../lbvh/lbvh.js';
import { widen } from './widen.js';

/** How many triangles' boxes are held in float64 at a time. */
const BATCH = 1024;

/**
 * Makes an ordinary `TriangleMesh`, whose tree is built on the GPU. It answers as one from `triangleMesh` does, on the
 * CPU, and needs the device no more. The options are read before the call returns.
 *
 * @throws As `triangleMesh` does; `DEVICE_LOST`; and `LIMIT_EXCEEDED` if the GPU runs out of memory, or for more
 * triangles than the device takes, which is 4,194,304 with its default limits.
 *
 * @example
 * ```ts
 * import { gpuTriangleMesh, type TriangleMesh } from '@carom/gpu';
 *
 * export function createFloor(device: GPUDevice): Promise<TriangleMesh> {
 *   return gpuTriangleMesh(device, { positions: [-5, 0, -5, 5, 0, -5, 5, 0, 5] });
 * }
 * ```
 */
export async function gpuTriangleMesh(
  device: GPUDevice,
  options: TriangleMeshOptions,
): Promise<TriangleMesh> {
  const gpu = new Gpu(device);
  gpu.checkAlive();
  const draft = draftMesh(options);
  const count = draft.data.triangleCount;
  checkCapacity(gpu, count, 'triangles');
  try {
    buildTree(gpu, { count, dimension: 3 }, boxesOf(draft));
    await gpu.read(['leaves', 'branches'], (leaves, branches) => widen(draft.tree, count, leaves, branches));
  } finally {
    gpu.destroy();
  }
  return meshOf(completeMesh(draft));
}

/** The triangles' boxes, measured from the tree's origin and rounded outward. */
function boxesOf({ data, tree }: MeshDraft): Float32Array {
  const triangles = new TriangleBoxes(data, tree.origin);
  const boxes = new Float32Array(6 * triangles.count);
  const exact = new Float64Array(6 * BATCH);
  const ids = new Uint32Array(BATCH);
  for (let first = 0; first < triangles.count; first += BATCH) {
    const size = Math.min(BATCH, triangles.count - first);
    for (let i = 0; i < size; i++) ids[i] = first + i;
    triangles.writeBoxes(exact, ids.subarray(0, size));
    for (let from = 0, to = 6 * first; from < 6 * size; from += 6, to += 6) {
      for (let axis = 0; axis < 3; axis++) {
        boxes[to + axis] = roundDown(exact[from + axis]);
        boxes[to + 3 + axis] = roundUp(exact[from + 3 + axis]);
      }
    }
  }
  return boxes;
}

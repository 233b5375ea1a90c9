import { GpuBoxTree } from '../box-tree.js';

/**
 * A tree over 3D boxes that is built, refitted and searched for pairs in WebGPU compute shaders. A box is
 * `minX, minY, minZ, maxX, maxY, maxZ`, and its id is its index.
 *
 * @example
 * ```ts
 * import { createPairList, GpuBvh } from '@carom/gpu';
 *
 * export async function printPairs(device: GPUDevice, boxes: Float32Array): Promise<void> {
 *   const tree = new GpuBvh(device);
 *   tree.build(boxes);
 *   for (const [a, b] of await tree.pairs(createPairList())) console.log(a, b);
 *   tree.destroy();
 * }
 * ```
 */
export class GpuBvh extends GpuBoxTree<3> {
  /** Makes an empty tree on a device, which stays the caller's. */
  constructor(device: GPUDevice) {
    super(3, device);
  }
}

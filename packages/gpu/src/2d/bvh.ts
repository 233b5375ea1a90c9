import { GpuBoxTree } from '../box-tree.js';

/**
 * A tree over 2D boxes that is built, refitted and searched for pairs in WebGPU compute shaders. A box is
 * `minX, minY, maxX, maxY`, and its id is its index.
 *
 * @example
 * ```ts
 * import { createPairList, GpuBvh } from '@carom/gpu/2d';
 *
 * export async function printPairs(device: GPUDevice, boxes: Float32Array): Promise<void> {
 *   const tree = new GpuBvh(device);
 *   tree.build(boxes);
 *   for (const [a, b] of await tree.pairs(createPairList())) console.log(a, b);
 *   tree.destroy();
 * }
 * ```
 */
export class GpuBvh extends GpuBoxTree<2> {
  /** Makes an empty tree on a device, which stays the caller's. */
  constructor(device: GPUDevice) {
    super(2, device);
  }
}

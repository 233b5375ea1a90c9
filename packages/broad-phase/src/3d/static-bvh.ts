import { StaticBoxes } from '../static-boxes.js';

/**
 * A tree over 3D boxes that never change, built once by the surface area heuristic. A box's id is its index.
 * For boxes that move, come or go, use `Bvh`.
 *
 * @example
 * ```ts
 * import { createIdList, StaticBvh } from '@carom/broad-phase';
 *
 * const tree = new StaticBvh([0, 0, 0, 1, 1, 1, 5, 0, 0, 6, 1, 1]);
 * console.log([...tree.query(createIdList(), [4, 0, 0, 5, 1, 1])].join()); // 1
 * ```
 */
export class StaticBvh extends StaticBoxes<3> {
  /** Copies boxes packed one after another, each `minX, minY, minZ, maxX, maxY, maxZ`. They may be infinite. */
  constructor(boxes: ArrayLike<number>) {
    super(3, boxes);
  }
}

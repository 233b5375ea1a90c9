import type { Aabb } from '@carom/core';
import { BoxSet } from '../box-set.js';
import { treeFactory } from '../bvh/dynamic/dynamic-tree.js';
import type { BvhOptions } from '../bvh/options.js';
import { StaticBoxes } from '../bvh/static/static-boxes.js';

/**
 * A broad phase on a bounding volume hierarchy that mends itself as boxes come, move and go. One tree serves
 * every query, so it is the leaner where rays matter more than pairs.
 *
 * @example
 * ```ts
 * import { Bvh } from '@carom/broad-phase';
 *
 * const bvh = new Bvh();
 * bvh.set(7, [4, -1, -1, 6, 1, 1], { static: true });
 * bvh.castRay([0, 0, 0], [1, 0, 0], (id) => console.log(id)); // 7
 * ```
 */
export class Bvh extends BoxSet<3> {
  /** Makes an empty hierarchy. */
  constructor(options?: BvhOptions) {
    super(3, treeFactory(options));
  }

  /**
   * Shows each node, parents first, for drawing. Static boxes have a tree of their own, so there may be two roots.
   *
   * @param visit - Receives the node's bounds, in an array that is reused, and its depth, which is 0 at a root.
   */
  forEachNode(visit: (aabb: Aabb, depth: number) => void): void {
    this.draw(visit);
  }
}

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

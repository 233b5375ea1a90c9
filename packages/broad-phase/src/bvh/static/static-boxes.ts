import type { Dimension, IdList, RayVisitor, ReadonlyAabb, ReadonlyVector } from '@carom/core';
import { checkList, copyRange, ScratchPool } from '@carom/core/internal';
import { checkLimit, MAX_PARTS, overlaps, readAabb } from '@carom/math/internal';
import { checkBoxes } from '../../proxies/input.js';
import { Ray } from '../../queries/ray.js';
import { buildStaticTree } from '../build/sah.js';
import { createTree, NO_ORIGIN, nodeStride, type Tree } from '../layout.js';
import { RayWalker } from '../walk/ray-walk.js';
import { queryLeaves } from './query-leaves.js';

/**
 * Options for a `StaticBvh`'s `castRay`.
 *
 * @example
 * ```ts
 * import { StaticBvh } from '@carom/broad-phase';
 *
 * const tree = new StaticBvh([2, -1, -1, 3, 1, 1, 8, -1, -1, 9, 1, 1]);
 * const met: number[] = [];
 * tree.castRay([0, 0, 0], [1, 0, 0], (id) => met.push(id), { maxTime: 5 });
 * console.log(met.join()); // 0
 * ```
 */
export interface StaticRayOptions {
  /** The latest time that counts, in multiples of the direction; Infinity by default. */
  readonly maxTime?: number | undefined;
}

const LEAF_SIZE = 4;

const box = new Float64Array(6);

/** What `StaticBvh` is in either dimension. */
export class StaticBoxes<D extends Dimension> {
  /** Whether its boxes are 2D or 3D. */
  readonly dimension: D;
  /** How many boxes it holds. */
  readonly size: number;
  private readonly boxes: Float64Array;
  private readonly tree: Tree;
  private readonly walker: RayWalker<Ray>;
  private readonly rays = new ScratchPool(() => new Ray(this.dimension));

  /** @internal */
  constructor(dimension: D, boxes: ArrayLike<number>) {
    this.dimension = dimension;
    this.size = checkBoxes(boxes, dimension);
    checkLimit(this.size, MAX_PARTS, 'boxes');
    this.boxes = new Float64Array(boxes);
    this.tree = buildStaticTree(createTree(dimension, LEAF_SIZE), this.size, (index) => {
      copyRange(box, 0, this.boxes, 2 * dimension * index, 2 * dimension);
      return box;
    });
    this.walker = new RayWalker(this, this.tree, NO_ORIGIN, nodeStride(dimension));
  }

  /** Lists the indices of exactly the boxes that meet a box. Touching counts. Returns `out`. */
  query(out: IdList, aabb: ReadonlyAabb): IdList {
    checkList(out, 'createIdList');
    const { boxes, dimension } = this;
    readAabb(box, 0, aabb, dimension, 'aabb');
    queryLeaves(out, this.tree, box);
    const { ids, count } = out;
    out.count = 0;
    for (let i = 0; i < count; i++) {
      if (overlaps(box, 0, boxes, 2 * dimension * ids[i], dimension)) ids[out.count++] = ids[i];
    }
    return out;
  }

  /**
   * Visits, roughly from near to far, each box that the ray `origin + direction * time` meets between time 0
   * and its `maxTime`. The visitor may lower `ray.maxTime`, call `ray.stop()`, or run any query.
   */
  castRay(
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    visit: RayVisitor,
    options?: StaticRayOptions,
  ): void {
    const ray = this.rays.take();
    try {
      ray.loadPoint(origin);
      ray.load(direction, visit, options);
      this.walker.walk(ray);
    } finally {
      ray.release();
      this.rays.release();
    }
  }

  /** @internal */
  offerLeaf(ray: Ray, first: number, count: number): void {
    const { dimension, order } = this.tree;
    for (let i = first; i < first + count; i++) {
      if (ray.meets(this.boxes, 2 * dimension * order[i])) ray.report(order[i]);
    }
  }
}

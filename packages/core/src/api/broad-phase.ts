import type { Dimension, ReadonlyAabb, ReadonlyVector } from '@carom/math';
import type { IdList, PairList } from './lists.js';

/** What a box may pair with. Each setting lasts until it is given again. */
export interface BoxOptions {
  /** Two static boxes never pair. False at first. */
  readonly static?: boolean | undefined;
  /** The groups that it belongs to, as 32 bits; 1 at first. */
  readonly group?: number | undefined;
  /** The groups that it meets, as 32 bits; all at first. A pair passes when each one's group meets the other's mask. */
  readonly mask?: number | undefined;
}

/**
 * Options for a spatial query.
 *
 * @example
 * ```ts
 * import { Bvh, createIdList } from '@carom/broad-phase';
 *
 * const [WALL, ENEMY] = [1, 2];
 * const bvh = new Bvh();
 * bvh.set(10, [0, 0, 0, 1, 1, 1], { group: WALL });
 * bvh.set(11, [0, 0, 0, 1, 1, 1], { group: ENEMY });
 * console.log([...bvh.query(createIdList(), [0, 0, 0, 5, 5, 5], { mask: ENEMY })].join()); // 11
 * ```
 */
export interface MaskOptions {
  /** The groups to find, as 32 bits; all by default. */
  readonly mask?: number | undefined;
}

/**
 * Options for a broad phase's `castRay` and `castBox`.
 *
 * @example
 * ```ts
 * import { Bvh } from '@carom/broad-phase';
 *
 * const bvh = new Bvh();
 * bvh.set(1, [2, -1, -1, 3, 1, 1]);
 * bvh.set(2, [8, -1, -1, 9, 1, 1]);
 *
 * const met: number[] = [];
 * bvh.castRay([0, 0, 0], [1, 0, 0], (id) => met.push(id), { maxTime: 5 });
 * console.log(met.join()); // 1
 * ```
 */
export interface BoxRayOptions extends MaskOptions {
  /** The latest time that counts, in multiples of the direction; Infinity by default. */
  readonly maxTime?: number | undefined;
}

/** The ray that is being cast, as its visitor sees it. */
export interface RayControl {
  /** Lower it to the time of a hit, and boxes that the ray enters later are skipped. */
  maxTime: number;
  /** Ends the cast after this visit. */
  stop(): void;
}

/** Called once for each box that a ray meets. It may run queries, but not change the broad phase. */
export type RayVisitor = (id: number, ray: RayControl) => void;

/**
 * A set of axis-aligned boxes that finds which overlap, and misses none. Touching counts. Ids are the
 * caller's: any uint32, dense or sparse. Every query sees every earlier change.
 *
 * @example
 * ```ts
 * import { createPairList, SpatialHash } from '@carom/broad-phase';
 * import { type BroadPhase } from '@carom/core';
 *
 * const broadPhase: BroadPhase = new SpatialHash(); // or a Bvh, or your own
 * broadPhase.set(1, [0, 0, 0, 2, 2, 2]);
 * broadPhase.set(2, [1, 1, 1, 3, 3, 3]);
 * broadPhase.set(3, [8, 0, 0, 9, 1, 1]);
 *
 * for (const [a, b] of broadPhase.pairs(createPairList())) console.log(a, b); // 1 2
 * broadPhase.castRay([5, 0.5, 0.5], [1, 0, 0], (id) => console.log(id)); // 3
 * ```
 */
export interface BroadPhase<D extends Dimension = 3> {
  /** Whether its boxes are 2D or 3D. A world refuses a broad phase that states the other dimension. */
  readonly dimension?: D;
  /** How many boxes it holds. */
  readonly size: number;
  /** Whether it holds a box with this id. */
  has(id: number): boolean;
  /** Inserts a box, or moves the one with this id. Its bounds may be infinite. */
  set(id: number, aabb: ReadonlyAabb, options?: BoxOptions): void;
  /** Inserts or moves many boxes, packed one after another. Box `i` belongs to `ids[i]`, or to `i`. */
  setAll?(boxes: ArrayLike<number>, ids?: ArrayLike<number>): void;
  /** Removes the box with this id. */
  delete(id: number): void;
  /** Removes every box. */
  clear(): void;
  /** Lists exactly the overlapping pairs that pass the filters, never two static boxes. Returns `out`. */
  pairs(out: PairList): PairList;
  /** Lists those of the `pairs` that have one of these ids, or two. Ids that it lacks are ignored. Returns `out`. */
  pairsOf?(out: PairList, ids: IdList): PairList;
  /** Lists the `k` boxes nearest to a point, or all if there are fewer, nearest first. Returns `out`. */
  nearest?(out: IdList, point: ReadonlyVector, k: number, options?: MaskOptions): IdList;
  /** Lists the boxes that meet a box. Returns `out`. */
  query(out: IdList, aabb: ReadonlyAabb, options?: MaskOptions): IdList;
  /** Visits each box that the ray `origin + direction * time` meets between time 0 and its `maxTime`. */
  castRay(
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    visit: RayVisitor,
    options?: BoxRayOptions,
  ): void;
  /** Visits each box that `aabb`, moved by `direction * time`, meets between time 0 and its `maxTime`. */
  castBox?(aabb: ReadonlyAabb, direction: ReadonlyVector, visit: RayVisitor, options?: BoxRayOptions): void;
}

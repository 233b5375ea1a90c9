import { boundPoints, boxContains, boxesOverlap, newAabb } from '../aabb/checked.js';
import type { Aabb, PointLayout, Points, ReadonlyAabb, ReadonlyVector, WritableNumbers } from '../types.js';

/** Makes a 2D box from its lowest and highest corners, which default to the origin and may be infinite. */
export function createAabb(min?: ReadonlyVector, max?: ReadonlyVector): Aabb {
  return newAabb(2, min, max);
}

/**
 * Writes the smallest box that holds one or more 2D points, and returns `out`.
 *
 * @example
 * ```ts
 * import { aabbFromPoints, createAabb } from '@carom/math/2d';
 *
 * console.log(aabbFromPoints(createAabb(), [1, 5, 3, 2]).join(' ')); // 1 2 3 5
 * ```
 */
export function aabbFromPoints<Out extends WritableNumbers>(
  out: Out,
  points: Points,
  layout?: PointLayout,
): Out {
  boundPoints(out, points, 2, layout);
  return out;
}

/**
 * Tests whether two boxes share a point. Touching counts.
 *
 * @example
 * ```ts
 * import { aabbOverlaps } from '@carom/math/2d';
 *
 * console.log(aabbOverlaps([0, 0, 1, 1], [1, 0, 2, 1])); // true
 * ```
 */
export function aabbOverlaps(a: ReadonlyAabb, b: ReadonlyAabb): boolean {
  return boxesOverlap(a, b, 2);
}

/**
 * Tests whether a point lies inside a 2D box or on its boundary.
 *
 * @example
 * ```ts
 * import { aabbContainsPoint } from '@carom/math/2d';
 *
 * console.log(aabbContainsPoint([0, 0, 2, 2], [1, 2])); // true
 * ```
 */
export function aabbContainsPoint(aabb: ReadonlyAabb, point: ReadonlyVector): boolean {
  return boxContains(aabb, point, 2);
}

import { boundPoints, boxContains, boxesOverlap, newAabb } from '../aabb/checked.js';
import type { Aabb, PointLayout, Points, ReadonlyAabb, ReadonlyVector, WritableNumbers } from '../types.js';

/** Makes a 3D box from its lowest and highest corners, which default to the origin and may be infinite. */
export function createAabb(min?: ReadonlyVector, max?: ReadonlyVector): Aabb {
  return newAabb(3, min, max);
}

/**
 * Writes the smallest box that holds one or more 3D points, and returns `out`.
 *
 * @example
 * ```ts
 * import { aabbFromPoints, createAabb } from '@carom/math';
 *
 * console.log(aabbFromPoints(createAabb(), [1, 5, 0, 3, 2, 4]).join(' ')); // 1 2 0 3 5 4
 * ```
 */
export function aabbFromPoints<Out extends WritableNumbers>(
  out: Out,
  points: Points,
  layout?: PointLayout,
): Out {
  boundPoints(out, points, 3, layout);
  return out;
}

/**
 * Tests whether two boxes share a point. Touching counts.
 *
 * @example
 * ```ts
 * import { aabbOverlaps } from '@carom/math';
 *
 * console.log(aabbOverlaps([0, 0, 0, 1, 1, 1], [1, 0, 0, 2, 1, 1])); // true
 * ```
 */
export function aabbOverlaps(a: ReadonlyAabb, b: ReadonlyAabb): boolean {
  return boxesOverlap(a, b, 3);
}

/**
 * Tests whether a point lies inside a 3D box or on its boundary.
 *
 * @example
 * ```ts
 * import { aabbContainsPoint } from '@carom/math';
 *
 * console.log(aabbContainsPoint([0, 0, 0, 2, 2, 2], [1, 2, 1])); // true
 * ```
 */
export function aabbContainsPoint(aabb: ReadonlyAabb, point: ReadonlyVector): boolean {
  return boxContains(aabb, point, 3);
}

import type { Contact, ReadonlyPose, ReadonlyVector, Shape } from '@carom/core';
import { containsPoint as inConvex } from '@carom/narrow-phase-gjk-epa';
import { testPoint } from '../contains-point.js';
import { builtIn } from './dispatcher.js';

/**
 * Finds the point of a shape's surface that is nearest to a point in world space.
 *
 * @param out - Always receives the contact. The given point is A, so `out.pointB` lies on the shape.
 * @returns The signed distance, negative inside.
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 * import { closestPoint, createContact, createPose } from '@carom/queries';
 *
 * const ground = heightfield({ heights: [1, 1, 1, 1], rows: 2, columns: 2, cellSize: 4 });
 * console.log(closestPoint(createContact(), [2, 4, 1], ground, createPose()).toFixed(2)); // 3.00
 * ```
 */
export function closestPoint(out: Contact, point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): number {
  return builtIn.closestPoint(out, point, shape, pose);
}

/**
 * Whether a point in world space lies in or on a shape. A mesh has an inside only if it is `solid`.
 *
 * @example
 * ```ts
 * import { containsPoint, createPose } from '@carom/queries';
 * import { box } from '@carom/shapes';
 *
 * const crate = box({ halfExtents: [0.5, 0.5, 0.5] });
 * console.log(containsPoint([0.5, 0, 0], crate, createPose())); // true
 * ```
 */
export function containsPoint(point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): boolean {
  return testPoint(builtIn, inConvex, point, shape, pose);
}

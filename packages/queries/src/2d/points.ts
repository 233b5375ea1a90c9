import type { Contact, ReadonlyPose, ReadonlyVector, Shape } from '@carom/core/2d';
import { containsPoint as inConvex } from '@carom/narrow-phase-gjk-epa/2d';
import { testPoint } from '../contains-point.js';
import { builtIn } from './dispatcher.js';

/**
 * Finds the point of a shape's surface that is nearest to a point in world space.
 *
 * @param out - Always receives the contact. The given point is A, so `out.pointB` lies on the shape.
 * @returns The signed distance, negative inside.
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 * import { closestPoint, createContact, createPose } from '@carom/queries/2d';
 *
 * const ground = tileMap({ tiles: [1, 1, 1, 1], columns: 4, tileSize: 1 });
 * console.log(closestPoint(createContact(), [2, 4], ground, createPose()).toFixed(2)); // 3.00
 * ```
 */
export function closestPoint(out: Contact, point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): number {
  return builtIn.closestPoint(out, point, shape, pose);
}

/**
 * Whether a point in world space lies in or on a shape. A chain has no inside, even if it is closed.
 *
 * @example
 * ```ts
 * import { containsPoint, createPose } from '@carom/queries/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const crate = box({ halfExtents: [0.5, 0.5] });
 * console.log(containsPoint([0.5, 0], crate, createPose())); // true
 * ```
 */
export function containsPoint(point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): boolean {
  return testPoint(builtIn, inConvex, point, shape, pose);
}

import type {
  Contact,
  ContactOptions,
  DistanceOptions,
  Manifold,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
} from '@carom/core/2d';
import { checkContact, checkManifold, checkShape } from '@carom/core/internal';
import { contactToWorld, fillManifold, loadPairFrame } from '@carom/core/internal/2d';
import { checkPair, checkTarget, requestContact, requestDistance, supportsPair } from '../request.js';
import { loadPointFrame } from '../solver.js';
import { findContact, isWithinReach, solver } from './solve.js';

/** Whether GJK/EPA can answer for two shapes: both are convex, or one is and the other is a half-space. */
export function supports(a: Shape, b: Shape): boolean {
  checkShape(a, 2, 'a');
  checkShape(b, 2, 'b');
  return supportsPair(a, b);
}

/**
 * Whether two shapes lie within `options.maxDistance` of each other. Touching counts.
 *
 * @example
 * ```ts
 * import { createPose, intersects } from '@carom/narrow-phase-gjk-epa/2d';
 * import { capsule, ellipse } from '@carom/shapes/2d';
 *
 * const egg = ellipse({ radii: [2, 1] });
 * const pill = capsule({ radius: 1, halfHeight: 1 });
 * console.log(intersects(egg, createPose(), pill, createPose([0, 1.5]))); // true
 * ```
 */
export function intersects(
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  checkPair(a, b, 2);
  requestContact(options);
  loadPairFrame(poseA, poseB);
  return isWithinReach(a, b, options?.cache);
}

/**
 * Finds where two shapes overlap most deeply, or are nearest.
 *
 * @param out - Receives the contact in world space; its normal points from `a` to `b`.
 * @returns Whether the shapes lie within `options.maxDistance` of each other.
 * @example
 * ```ts
 * import { contact, createContact, createPose } from '@carom/narrow-phase-gjk-epa/2d';
 * import { box, circle } from '@carom/shapes/2d';
 *
 * const crate = box({ halfExtents: [1, 1] });
 * const found = createContact();
 * if (contact(found, crate, createPose(), circle({ radius: 1 }), createPose([0, 1.75]))) {
 *   console.log(found.distance, ...found.normal); // -0.25 0 1
 * }
 * ```
 */
export function contact(
  out: Contact,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  checkContact(out, 2);
  checkPair(a, b, 2);
  requestContact(options);
  loadPairFrame(poseA, poseB);
  if (!findContact(out, a, b, options?.cache)) return false;
  contactToWorld(out);
  return true;
}

/**
 * Finds the patch over which two shapes touch: one or two points, with ids that last while the same features do.
 *
 * @param out - Receives the manifold in world space, with the points that lie within `options.maxDistance`.
 * @returns Whether the shapes lie within `options.maxDistance` of each other.
 * @example
 * ```ts
 * import { createManifold, createPose, manifold } from '@carom/narrow-phase-gjk-epa/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const table = box({ halfExtents: [5, 1] });
 * const crate = box({ halfExtents: [0.5, 1] });
 * const patch = createManifold();
 * manifold(patch, table, createPose(), crate, createPose([0, 1.99]));
 * console.log(patch.count); // 2
 * ```
 */
export function manifold(
  out: Manifold,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  checkManifold(out, 2);
  checkPair(a, b, 2);
  requestContact(options);
  loadPairFrame(poseA, poseB);
  if (!findContact(solver.found, a, b, options?.cache)) return false;
  fillManifold(out, solver.found, a, b);
  return true;
}

/**
 * Returns the signed distance between two shapes: positive apart, negative in overlap.
 *
 * @param out - Always receives the nearest or deepest points, in world space.
 * @example
 * ```ts
 * import { createContact, createPose, distance } from '@carom/narrow-phase-gjk-epa/2d';
 * import { ellipse } from '@carom/shapes/2d';
 *
 * const egg = ellipse({ radii: [2, 1] });
 * console.log(distance(createContact(), egg, createPose(), egg, createPose([7, 0]))); // 3
 * ```
 */
export function distance(
  out: Contact,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: DistanceOptions,
): number {
  checkContact(out, 2);
  checkPair(a, b, 2);
  requestDistance(options);
  loadPairFrame(poseA, poseB);
  findContact(out, a, b, options?.cache);
  contactToWorld(out);
  return out.distance;
}

/**
 * Returns the signed distance from a point in world space to a shape's surface, negative inside.
 *
 * @param out - Receives the contact with the point as A, so `pointB` is the closest point of the surface.
 * @example
 * ```ts
 * import { closestPoint, createContact, createPose } from '@carom/narrow-phase-gjk-epa/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const found = createContact();
 * closestPoint(found, [4, 5], box({ halfExtents: [1, 1] }), createPose());
 * console.log(found.distance, ...found.pointB); // 5 1 1
 * ```
 */
export function closestPoint(out: Contact, point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): number {
  checkContact(out, 2);
  checkTarget(solver.point, shape);
  requestDistance(undefined);
  loadPointFrame(solver, point, pose);
  findContact(out, solver.point, shape, undefined);
  contactToWorld(out);
  return out.distance;
}

/**
 * Whether a point in world space lies in a shape or on its surface.
 *
 * @example
 * ```ts
 * import { containsPoint, createPose } from '@carom/narrow-phase-gjk-epa/2d';
 * import { ellipse } from '@carom/shapes/2d';
 *
 * console.log(containsPoint([0.4, 0], ellipse({ radii: [2, 1] }), createPose())); // true
 * ```
 */
export function containsPoint(point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): boolean {
  checkTarget(solver.point, shape);
  requestContact(undefined);
  loadPointFrame(solver, point, pose);
  return isWithinReach(solver.point, shape, undefined);
}

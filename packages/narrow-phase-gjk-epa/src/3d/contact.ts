import type {
  Contact,
  ContactOptions,
  DistanceOptions,
  Manifold,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
} from '@carom/core';
import { checkContact, checkManifold, checkShape } from '@carom/core/internal';
import { contactToWorld, fillManifold, loadPairFrame } from '@carom/core/internal/3d';
import {
  checkPair,
  checkTarget,
  request,
  requestContact,
  requestDistance,
  supportsPair,
} from '../request.js';
import { loadPointFrame } from '../solver.js';
import { findContact, isWithinReach, solver } from './solve.js';

/** Whether GJK/EPA can answer for two shapes: both are convex, or one is and the other is a half-space. */
export function supports(a: Shape, b: Shape): boolean {
  checkShape(a, 3, 'a');
  checkShape(b, 3, 'b');
  return supportsPair(a, b);
}

/**
 * Whether two shapes lie within `options.maxDistance` of each other. Touching counts.
 *
 * @example
 * ```ts
 * import { createPose, intersects } from '@carom/narrow-phase-gjk-epa';
 * import { cone, cylinder } from '@carom/shapes';
 *
 * const size = { radius: 1, halfHeight: 1 };
 * console.log(intersects(cylinder(size), createPose(), cone(size), createPose([0, 1.5, 0]))); // true
 * ```
 */
export function intersects(
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  checkPair(a, b, 3);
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
 * import { contact, createContact, createPose } from '@carom/narrow-phase-gjk-epa';
 * import { box, sphere } from '@carom/shapes';
 *
 * const crate = box({ halfExtents: [1, 1, 1] });
 * const found = createContact();
 * if (contact(found, crate, createPose(), sphere({ radius: 1 }), createPose([0, 1.75, 0]))) {
 *   console.log(found.distance, found.normal.join()); // -0.25 0,1,0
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
  checkContact(out, 3);
  checkPair(a, b, 3);
  requestContact(options);
  loadPairFrame(poseA, poseB);
  if (!findContact(out, a, b, options?.cache)) return false;
  contactToWorld(out);
  return true;
}

/**
 * Finds the patch over which two shapes touch: up to four points, with ids that last while the same features do.
 *
 * @param out - Receives the manifold in world space, with the points that lie within `options.maxDistance`.
 * @returns Whether the shapes lie within `options.maxDistance` of each other.
 * @example
 * ```ts
 * import { createManifold, createPose, manifold } from '@carom/narrow-phase-gjk-epa';
 * import { box, cylinder } from '@carom/shapes';
 *
 * const table = box({ halfExtents: [5, 1, 5] });
 * const can = cylinder({ radius: 0.5, halfHeight: 1 });
 * const patch = createManifold();
 * manifold(patch, table, createPose(), can, createPose([0, 1.99, 0]));
 * console.log(patch.count); // 4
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
  checkManifold(out, 3);
  checkPair(a, b, 3);
  requestContact(options);
  loadPairFrame(poseA, poseB);
  if (!findContact(solver.found, a, b, options?.cache)) return false;
  fillManifold(out, solver.found, a, b, request);
  return true;
}

/**
 * Returns the signed distance between two shapes: positive apart, negative in overlap.
 *
 * @param out - Always receives the nearest or deepest points, in world space.
 * @example
 * ```ts
 * import { createContact, createPose, distance } from '@carom/narrow-phase-gjk-epa';
 * import { ellipsoid } from '@carom/shapes';
 *
 * const egg = ellipsoid({ radii: [2, 1, 1] });
 * console.log(distance(createContact(), egg, createPose(), egg, createPose([7, 0, 0]))); // 3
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
  checkContact(out, 3);
  checkPair(a, b, 3);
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
 * import { closestPoint, createContact, createPose } from '@carom/narrow-phase-gjk-epa';
 * import { box } from '@carom/shapes';
 *
 * const found = createContact();
 * closestPoint(found, [4, 5, 0], box({ halfExtents: [1, 1, 1] }), createPose());
 * console.log(found.distance, found.pointB.join()); // 5 1,1,0
 * ```
 */
export function closestPoint(out: Contact, point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): number {
  checkContact(out, 3);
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
 * import { containsPoint, createPose } from '@carom/narrow-phase-gjk-epa';
 * import { cone } from '@carom/shapes';
 *
 * console.log(containsPoint([0.4, 0, 0], cone({ radius: 1, halfHeight: 1 }), createPose())); // true
 * ```
 */
export function containsPoint(point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): boolean {
  checkTarget(solver.point, shape);
  requestContact(undefined);
  loadPointFrame(solver, point, pose);
  return isWithinReach(solver.point, shape, undefined);
}

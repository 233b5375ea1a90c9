import {
  type Contact,
  type ContactOptions,
  createContact,
  type Manifold,
  type NarrowPhase,
  type ReadonlyPose,
  type Shape,
} from '@carom/core';
import { checkContact, checkManifold, checkShape, readContactOptions } from '@carom/core/internal';
import { contactToWorld, fillManifold, loadPairFrame } from '@carom/core/internal/3d';
import { checkPair, supportsPair } from '../pair.js';
import { maxDistance, query } from './query.js';
import { solve } from './solve.js';

const found = createContact();

function loadPair(
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): void {
  checkPair(a, b, 3);
  readContactOptions(maxDistance, 0, options);
  loadPairFrame(poseA, poseB);
}

/**
 * Whether SAT can answer for two shapes. It takes every shape that has a `polytope` (boxes, hulls, triangles,
 * segments, points, spheres, capsules, and rounded ones) against another such, or against a half-space.
 */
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
 * import { createPose, intersects } from '@carom/narrow-phase-sat';
 * import { box, sphere } from '@carom/shapes';
 *
 * const crate = box({ halfExtents: [1, 1, 1] });
 * console.log(intersects(crate, createPose(), sphere({ radius: 1 }), createPose([2, 0, 0]))); // true
 * ```
 */
export function intersects(
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  loadPair(a, poseA, b, poseB, options);
  query.needsPoints = false;
  return solve(found, a, b, options?.cache);
}

/**
 * Finds where two shapes overlap most deeply, or are nearest.
 *
 * @param out - Receives the contact in world space; its normal points from `a` to `b`.
 * @returns Whether the shapes lie within `options.maxDistance` of each other.
 * @example
 * ```ts
 * import { contact, createContact, createPose } from '@carom/narrow-phase-sat';
 * import { box } from '@carom/shapes';
 *
 * const crate = box({ halfExtents: [1, 1, 1] });
 * const out = createContact();
 * if (contact(out, crate, createPose(), crate, createPose([0, 1.75, 0]))) {
 *   console.log(out.distance, out.normal.join()); // -0.25 0,1,0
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
  loadPair(a, poseA, b, poseB, options);
  query.needsPoints = true;
  if (!solve(out, a, b, options?.cache)) return false;
  contactToWorld(out);
  return true;
}

/**
 * Finds the patch over which two shapes touch, as up to four points that lie within `options.maxDistance`.
 *
 * @param out - Receives the manifold in world space; its normal points from `a` to `b`.
 * @returns Whether the shapes lie within `options.maxDistance` of each other.
 * @example
 * ```ts
 * import { createManifold, createPose, manifold } from '@carom/narrow-phase-sat';
 * import { box, halfSpace } from '@carom/shapes';
 *
 * const floor = halfSpace({ normal: [0, 1, 0] });
 * const out = createManifold();
 * manifold(out, floor, createPose(), box({ halfExtents: [1, 1, 1] }), createPose([0, 0.99, 0]));
 * console.log(out.count); // 4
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
  loadPair(a, poseA, b, poseB, options);
  query.needsPoints = true;
  if (!solve(found, a, b, options?.cache)) return false;
  fillManifold(out, found, a, b, maxDistance);
  return true;
}

/** The separating-axis narrow phase, for a `World` or `createQueries`. */
export const sat: NarrowPhase = { supports, intersects, contact, manifold };

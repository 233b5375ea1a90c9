import type {
  Contact,
  ContactOptions,
  ConvexShape,
  Manifold,
  NarrowPhase,
  PairCache,
  Polytope,
  ReadonlyPose,
  Shape,
} from '@carom/core';
import { checkShape } from '@carom/core/internal';
import { supportsPair } from '../pair.js';
import { hasClosedForm, solveClosedForm } from './closed-forms.js';
import { hullHull } from './hull-hull.js';
import { findContact, findManifold, findVerdict } from './pair-queries.js';
import { loadSides } from './side.js';

function solveCores(out: Contact, a: ConvexShape, b: ConvexShape, cache: PairCache | undefined): boolean {
  if (hasClosedForm(a.polytope as Polytope, b.polytope as Polytope)) return solveClosedForm(out, a, b);
  loadSides(a, b);
  return hullHull(out, cache);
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
  return findVerdict(solveCores, a, poseA, b, poseB, options);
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
  return findContact(solveCores, out, a, poseA, b, poseB, options);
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
  return findManifold(solveCores, out, a, poseA, b, poseB, options);
}

/** The separating-axis narrow phase, for a `World` or `createQueries`. */
export const sat: NarrowPhase = { supports, intersects, contact, manifold };

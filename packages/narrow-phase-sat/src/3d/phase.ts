import {
  type Contact,
  type ContactOptions,
  createContact,
  type Manifold,
  type NarrowPhase,
  type PairCache,
  type PairFrame,
  type ReadonlyPose,
  type Shape,
} from '@carom/core';
import { ArgumentChecks, fillManifold, ScratchGuard } from '@carom/core/kit';
import { Query } from './query.js';
import { solve } from './solve.js';

const checks = new ArgumentChecks(
  3,
  'SAT',
  'polytope',
  'Use @carom/queries, which takes curved and composite shapes too.',
);
const query = new Query();
const { frame } = query;
const found = createContact();

/** A shape's own `supportVertex` or `support` runs while the scratch is in use. */
const guard = new ScratchGuard();

/**
 * Whether SAT can answer for two shapes. It takes every shape that has a `polytope` (boxes, hulls, triangles,
 * segments, points, spheres, capsules, and rounded ones) against another such, or against a half-space.
 *
 * @example
 * ```ts
 * import { supports } from '@carom/narrow-phase-sat';
 * import { box, cylinder, sphere } from '@carom/shapes';
 *
 * const crate = box({ halfExtents: [1, 1, 1] });
 * console.log(supports(crate, sphere({ radius: 1 }))); // true
 * console.log(supports(crate, cylinder({ radius: 1, halfHeight: 1 }))); // false
 * ```
 */
export function supports(a: Shape, b: Shape): boolean {
  return checks.supports(a, b);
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
  guard.enter();
  try {
    readPair(a, poseA, b, poseB, options);
    query.needsPoints = false;
    return solve(found, a, b, options?.cache, query);
  } finally {
    guard.leave();
  }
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
  checks.contact(out);
  guard.enter();
  try {
    readPair(a, poseA, b, poseB, options);
    query.needsPoints = true;
    if (!solve(out, a, b, options?.cache, query)) return false;
    frame.contactToWorld(out);
    return true;
  } finally {
    guard.leave();
  }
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
  checks.manifold(out);
  guard.enter();
  try {
    readPair(a, poseA, b, poseB, options);
    query.needsPoints = true;
    if (!solve(found, a, b, options?.cache, query)) return false;
    fillManifold(out, found, a, b, frame);
    return true;
  } finally {
    guard.leave();
  }
}

function contactInFrame(out: Contact, a: Shape, b: Shape, given: PairFrame, cache?: PairCache): boolean {
  guard.enter();
  try {
    frame.copy(given);
    query.needsPoints = true;
    return solve(out, a, b, cache, query);
  } finally {
    guard.leave();
  }
}

function readPair(
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options: ContactOptions | undefined,
): void {
  checks.pair(a, b);
  checks.contactOptions(frame, options);
  frame.read(poseA, poseB);
}

/** The separating-axis narrow phase, for a `World` or `createQueries`. */
export const sat: NarrowPhase = { supports, intersects, contact, manifold, contactInFrame };

import {
  type Contact,
  type ContactOptions,
  type ConvexShape,
  createContact,
  type Manifold,
  type NarrowPhase,
  type PairCache,
  type PairFrame,
  type ReadonlyPose,
  type Shape,
} from '@carom/core/2d';
import { ArgumentChecks, createPairFrame, fillManifold, Isometry } from '@carom/core/kit/2d';
import { Query } from './query.js';
import { solvePair } from './solve.js';

// No shape's own code runs in 2D, so no query can start inside one of these, and the scratch needs no guard.
const checks = new ArgumentChecks(
  2,
  'SAT',
  'polytope',
  'Use @carom/queries, which takes curved and composite shapes too.',
);
const query = new Query();
const { bounds } = query;
const frameA = new Isometry();
const frameB = new Isometry();
const identity = new Isometry().load(Float64Array.of(0, 0, 1, 0));
const pairFrame = /* @__PURE__ */ createPairFrame();
const found = /* @__PURE__ */ createContact();

/**
 * Whether SAT can answer for two shapes: both have a `polytope`, or one has and the other is a half-space.
 *
 * @example
 * ```ts
 * import { supports } from '@carom/narrow-phase-sat/2d';
 * import { box, circle, ellipse } from '@carom/shapes/2d';
 *
 * const crate = box({ halfExtents: [1, 1] });
 * console.log(supports(crate, circle({ radius: 1 }))); // true
 * console.log(supports(crate, ellipse({ radii: [2, 1] }))); // false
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
 * import { createPose, intersects } from '@carom/narrow-phase-sat/2d';
 * import { box, circle } from '@carom/shapes/2d';
 *
 * const paddle = box({ halfExtents: [40, 5] });
 * const ball = circle({ radius: 8 });
 * console.log(intersects(paddle, createPose(), ball, createPose([30, 13]))); // true
 * ```
 */
export function intersects(
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  return contact(found, a, poseA, b, poseB, options);
}

/**
 * Finds where two shapes overlap most deeply, or are nearest.
 *
 * @param out - Receives the contact in world space; its normal points from `a` to `b`.
 * @returns Whether the shapes lie within `options.maxDistance` of each other.
 * @example
 * ```ts
 * import { contact, createContact, createPose } from '@carom/narrow-phase-sat/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const crate = box({ halfExtents: [1, 1] });
 * const pose = createPose([1.5, 0]);
 * const found = createContact();
 * if (contact(found, crate, pose, crate, createPose())) {
 *   // The shortest move that frees the first crate.
 *   pose.position[0] += found.normal[0] * found.distance;
 *   pose.position[1] += found.normal[1] * found.distance;
 * }
 * console.log(...pose.position); // 2 0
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
  if (!hasCore(a) || !hasCore(b)) checks.pair(a, b);
  frameA.read(poseA, 'poseA');
  frameB.read(poseB, 'poseB');
  checks.contactOptions(bounds, options);
  return solvePair(out, a, frameA, b, frameB, options?.cache, query);
}

/**
 * Finds the one or two points over which two shapes touch, or come within `options.maxDistance`.
 *
 * @param out - Receives the points in world space; its normal points from `a` to `b`.
 * @returns Whether there are any.
 * @example
 * ```ts
 * import { createManifold, createPose, manifold } from '@carom/narrow-phase-sat/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const floor = box({ halfExtents: [10, 1] });
 * const crate = box({ halfExtents: [1, 1] });
 * const patch = createManifold();
 * if (manifold(patch, floor, createPose(), crate, createPose([0, 1.9]))) console.log(patch.count); // 2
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
  checks.pair(a, b);
  checks.contactOptions(pairFrame, options);
  pairFrame.read(poseA, poseB);
  if (!contactInFrame(found, a, b, pairFrame, options?.cache)) return false;
  fillManifold(out, found, a, b, pairFrame);
  return true;
}

function contactInFrame(out: Contact, a: Shape, b: Shape, given: PairFrame, cache?: PairCache): boolean {
  bounds.maxDistance = given.maxDistance;
  return solvePair(out, a, identity, b, frameB.load(given.aFromB), cache, query);
}

/** Whether something, which may be anything at all, is a 2D shape with a polytope. */
function hasCore(shape: Shape | undefined): boolean {
  return (shape as ConvexShape | undefined)?.polytope !== undefined && shape?.dimension === 2;
}

/** The 2D separating-axis tests as one narrow phase, for a world or for `createQueries`. */
export const sat: NarrowPhase = { supports, intersects, contact, manifold, contactInFrame };

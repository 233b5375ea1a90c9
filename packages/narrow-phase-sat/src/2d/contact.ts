import {
  type Contact,
  type ContactOptions,
  type ConvexShape,
  createContact,
  type ReadonlyPose,
  type Shape,
} from '@carom/core/2d';
import { checkContact, checkShape } from '@carom/core/internal';
import { Frame, readMaxDistance } from '@carom/core/internal/2d';
import { checkPair, supportsPair } from '../pair.js';
import { solvePair } from './solve.js';

const frameA = new Frame();
const frameB = new Frame();
const unused = /* @__PURE__ */ createContact();

/** Whether SAT can answer for two shapes: both have a `polytope`, or one has and the other is a half-space. */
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
  return contact(unused, a, poseA, b, poseB, options);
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
  checkContact(out, 2);
  if (!hasCore(a) || !hasCore(b)) checkPair(a, b, 2);
  frameA.read(poseA, 'poseA');
  frameB.read(poseB, 'poseB');
  readMaxDistance(options);
  return solvePair(out, a, frameA, b, frameB, options?.cache);
}

/** Whether something, which may be anything at all, is a 2D shape with a polytope. */
function hasCore(shape: Shape | undefined): boolean {
  return (shape as ConvexShape | undefined)?.polytope !== undefined && shape?.dimension === 2;
}

import {
  type ContactOptions,
  createContact,
  type Manifold,
  type ReadonlyPose,
  type Shape,
} from '@carom/core/2d';
import { checkManifold } from '@carom/core/internal';
import {
  fillManifold,
  IDENTITY,
  loadPairFrame,
  measureShapes,
  placedB,
  readMaxDistance,
} from '@carom/core/internal/2d';
import { checkPair } from '../pair.js';
import { solvePair } from './solve.js';

const deepest = /* @__PURE__ */ createContact();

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
  checkManifold(out, 2);
  checkPair(a, b, 2);
  readMaxDistance(options);
  loadPairFrame(poseA, poseB);
  measureShapes(a, b);
  if (!solvePair(deepest, a, IDENTITY, b, placedB, options?.cache)) return false;
  fillManifold(out, deepest, a, b);
  return true;
}

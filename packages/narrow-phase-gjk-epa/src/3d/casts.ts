import {
  type CastOptions,
  createPose,
  type Hit,
  type RayOptions,
  type ReadonlyPose,
  type ReadonlyVector,
  type Shape,
} from '@carom/core';
import { checkHit } from '@carom/core/internal';
import { loadPairFrame, readPose, readVector, unrotate, worldFromA } from '@carom/core/internal/3d';
import { castLoadedRay, loadRay } from '../cast-ray.js';
import { castPair, velocity } from '../cast-shape.js';
import { loadMotions, type Turning } from '../motion.js';
import { checkPair, requestCast } from '../request.js';
import { findImpact } from '../time-of-impact.js';
import { solver } from './solve.js';
import { findSpin, turn } from './spin.js';

const turning: Turning<3> = { ...solver, poseA: createPose(), poseB: createPose(), readPose, findSpin, turn };

/**
 * Finds where the ray `origin + direction * time`, in world space, first meets a shape. A ray that grazes hits.
 * One that starts inside hits at time 0, or with `solid: false` where it leaves.
 *
 * @param out - Receives the hit in world space, with a normal that faces the ray.
 * @param direction - Any nonzero vector. If it is unit, times are distances.
 * @example
 * ```ts
 * import { castRay, createHit, createPose } from '@carom/narrow-phase-gjk-epa';
 * import { sphere } from '@carom/shapes';
 *
 * const hit = createHit();
 * if (castRay(hit, [0, 0, 0], [1, 0, 0], sphere({ radius: 1 }), createPose([5, 0, 0]))) {
 *   console.log(hit.time, hit.normal.join()); // 4 -1,0,0
 * }
 * ```
 */
export function castRay(
  out: Hit,
  origin: ReadonlyVector,
  direction: ReadonlyVector,
  shape: Shape,
  pose: ReadonlyPose,
  options?: RayOptions,
): boolean {
  loadRay(solver, origin, direction);
  return castLoadedRay(solver, out, shape, pose, options);
}

/**
 * Finds when `a`, moved by `translation * time` for a time in [0, 1], first meets `b`. Shapes that start in
 * overlap hit at time 0, with the normal that leads out. Shapes that start in touch hit only if they are closing.
 *
 * @param out - Receives the point and normal of `b`'s surface, in world space.
 * @example
 * ```ts
 * import { castShape, createHit, createPose } from '@carom/narrow-phase-gjk-epa';
 * import { box, sphere } from '@carom/shapes';
 *
 * const wall = box({ halfExtents: [0.005, 5, 5] });
 * const hit = createHit();
 * if (castShape(hit, sphere({ radius: 0.25 }), createPose(), [100, 0, 0], wall, createPose([40.005, 0, 0]))) {
 *   console.log(hit.time.toFixed(4)); // 0.3975
 * }
 * ```
 */
export function castShape(
  out: Hit,
  a: Shape,
  poseA: ReadonlyPose,
  translation: ReadonlyVector,
  b: Shape,
  poseB: ReadonlyPose,
  options?: CastOptions,
): boolean {
  checkHit(out, 3);
  checkPair(a, b, 3);
  requestCast(options);
  loadPairFrame(poseA, poseB);
  readVector(velocity, 0, translation, 'translation');
  unrotate(velocity, worldFromA, velocity);
  return castPair(solver, out, a, b);
}

/**
 * Finds when two moving shapes first meet, for a time in [0, 1]. Their origins move in straight lines, and they
 * turn by the shorter arc at a constant rate. A start in overlap or in touch is treated as by {@link castShape}.
 *
 * @param out - Receives the point and normal of `b`'s surface at that time, in world space.
 * @example
 * ```ts
 * import { createHit, createPose, timeOfImpact } from '@carom/narrow-phase-gjk-epa';
 * import { capsule, sphere } from '@carom/shapes';
 *
 * const bat = capsule({ radius: 0.1, halfHeight: 2 });
 * const swung = createPose([0, 0, 0], [0, 0, Math.SQRT1_2, Math.SQRT1_2]);
 * const ballPose = createPose([-1, 1, 0]);
 * const hit = createHit();
 * if (timeOfImpact(hit, bat, createPose(), swung, sphere({ radius: 0.1 }), ballPose, ballPose)) {
 *   console.log(hit.time.toFixed(2)); // 0.41
 * }
 * ```
 */
export function timeOfImpact(
  out: Hit,
  a: Shape,
  fromA: ReadonlyPose,
  toA: ReadonlyPose,
  b: Shape,
  fromB: ReadonlyPose,
  toB: ReadonlyPose,
  options?: CastOptions,
): boolean {
  checkHit(out, 3);
  checkPair(a, b, 3);
  requestCast(options);
  loadMotions(turning, fromA, toA, fromB, toB);
  return findImpact(turning, out, a, b);
}

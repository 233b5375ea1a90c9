import type {
  CastOptions,
  Hit,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
  WritableNumbers,
} from '@carom/core/2d';
import type { RaysOptions } from '../queries.js';
import { castRayBatch } from '../ray-batch.js';
import { findImpact } from '../turning-sweep.js';
import { builtIn, turning } from './dispatcher.js';
import { untransformRays } from './rays.js';

/**
 * Finds where the ray `origin + direction * time` first meets a shape. A ray from inside hits at time 0 or, with
 * `solid: false`, where it leaves the whole shape.
 *
 * @param out - Receives the hit in world space.
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 * import { castRay, createHit, createPose } from '@carom/queries/2d';
 *
 * const ground = tileMap({ tiles: [1, 1, 1, 1], columns: 4, tileSize: 1 });
 * const hit = createHit();
 * if (castRay(hit, [2, 4], [0, -1], ground, createPose())) console.log(hit.time); // 3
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
  return builtIn.castRay(out, origin, direction, shape, pose, options);
}

/**
 * Casts many rays at one shape, with the same results as {@link castRay}.
 *
 * @param outTimes - Receives each ray's time, or Infinity for a miss.
 * @param rays - Four numbers for each ray, in world space: its origin, then its direction.
 * @returns How many rays hit.
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 * import { castRays, createPose } from '@carom/queries/2d';
 *
 * const ground = tileMap({ tiles: [1, 1, 1, 1], columns: 4, tileSize: 1 });
 * const times = new Float64Array(2);
 * castRays(times, [2, 4, 0, -1, 2, 4, 0, 1], ground, createPose());
 * console.log(times.join()); // 3,Infinity
 * ```
 */
export function castRays(
  outTimes: WritableNumbers,
  rays: ArrayLike<number>,
  shape: Shape,
  pose: ReadonlyPose,
  options?: RaysOptions,
): number {
  return castRayBatch(builtIn, untransformRays, outTimes, rays, shape, pose, options);
}

/**
 * Finds when `a`, moved by `translation * time` for a time in [0, 1], first meets `b`. A shape that starts in
 * overlap hits at time 0. One that starts in touch hits only what it closes on, and slides over flush seams.
 *
 * @param out - Receives the hit in world space; its point and normal are on `b`.
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 * import { castShape, createHit, createPose } from '@carom/queries/2d';
 * import { circle } from '@carom/shapes/2d';
 *
 * const ground = tileMap({ tiles: [1, 1, 1, 1], columns: 4, tileSize: 1 });
 * const ball = circle({ radius: 0.5 });
 * const hit = createHit();
 * castShape(hit, ball, createPose([2, 4]), [0, -10], ground, createPose());
 * console.log(hit.time.toFixed(2)); // 0.25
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
  return builtIn.castShape(out, a, poseA, translation, b, poseB, options);
}

/**
 * Finds when two shapes first meet, as each goes from one pose to another over a time in [0, 1]. Origins move
 * in straight lines, and turns take the shorter arc at a constant rate.
 *
 * @param out - Receives the hit in world space; its point and normal are on `b`, where it is at that time.
 * @example
 * ```ts
 * import { createHit, createPose, timeOfImpact } from '@carom/queries/2d';
 * import { circle } from '@carom/shapes/2d';
 *
 * const ball = circle({ radius: 0.5 });
 * const [left, right] = [createPose([-1, 0]), createPose([1, 0])];
 * const hit = createHit();
 * if (timeOfImpact(hit, ball, left, right, ball, right, left)) console.log(hit.time.toFixed(2)); // 0.25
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
  return findImpact(turning, out, a, fromA, toA, b, fromB, toB, options);
}

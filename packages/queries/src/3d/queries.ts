import type {
  CastOptions,
  Contact,
  ContactOptions,
  DistanceOptions,
  Hit,
  ManifoldList,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
  WritableNumbers,
} from '@carom/core';
import type { Queries, QueriesOptions, RaysOptions, Separation } from '../api.js';
import { bindQueries } from '../create-queries.js';
import { builtIn } from './dispatcher.js';

/**
 * Whether two shapes touch, overlap, or lie within `options.maxDistance` of each other.
 *
 * @example
 * ```ts
 * import { createPose, intersects } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const ball = sphere({ radius: 0.5 });
 * console.log(intersects(ball, createPose(), ball, createPose([1, 0, 0]))); // true
 * ```
 */
export function intersects(
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  return builtIn.intersects(a, poseA, b, poseB, options);
}

/**
 * Finds the nearest points of two shapes or, in overlap, the shortest translation that frees `a` from all of `b`:
 * `normal * distance`.
 *
 * @param out - Receives the contact in world space; its normal points from `a` to `b`.
 * @returns Whether the shapes lie within `options.maxDistance` of each other.
 * @example
 * ```ts
 * import { contact, createContact, createPose } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const ball = sphere({ radius: 0.5 });
 * const out = createContact();
 * if (contact(out, ball, createPose(), ball, createPose([0.75, 0, 0]))) console.log(out.distance); // -0.25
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
  return builtIn.contact(out, a, poseA, b, poseB, options);
}

/**
 * Measures the gap between two shapes, however far apart they are.
 *
 * @param out - Always receives the contact, in world space.
 * @returns The signed distance, negative in overlap. It is Infinity for a composite with no parts.
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 * import { createContact, createPose, distance } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const ground = heightfield({ heights: [1, 1, 1, 1], rows: 2, columns: 2, cellSize: 4 });
 * const ball = sphere({ radius: 0.5 });
 * console.log(distance(createContact(), ball, createPose([2, 4, 1]), ground, createPose()).toFixed(2)); // 2.50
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
  return builtIn.distance(out, a, poseA, b, poseB, options);
}

/**
 * Finds the patches over which two shapes touch: one for a convex pair, and one for each normal of a composite's
 * real surface, merged over its parts. Seams between flush parts give none. Each point says which parts it lies on.
 *
 * @param out - Receives the manifolds in world space; their normals point from `a` to `b`.
 * @returns How many lie within `options.maxDistance`.
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 * import { createManifoldList, createPose, manifolds } from '@carom/queries';
 * import { box } from '@carom/shapes';
 *
 * const ground = heightfield({ heights: [1, 1, 1, 1], rows: 2, columns: 2, cellSize: 4 });
 * const crate = box({ halfExtents: [0.5, 0.5, 0.5] });
 * const out = createManifoldList();
 * manifolds(out, crate, createPose([1.505, 1.49, 1]), ground, createPose());
 * console.log([...out].every(({ normal }) => normal[1] < -0.999)); // true
 * ```
 */
export function manifolds(
  out: ManifoldList,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): number {
  return builtIn.manifolds(out, a, poseA, b, poseB, options);
}

/**
 * Finds the shortest translation of `a` that frees it from all of `b`. It leaves the two apart by a few
 * roundings.
 *
 * @param out - Receives the translation in world space. It is zero unless the result is `'separated'`.
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 * import { createPose, separate } from '@carom/queries';
 * import { box } from '@carom/shapes';
 *
 * const ground = heightfield({ heights: [1, 1, 1, 1], rows: 2, columns: 2, cellSize: 4 });
 * const crate = box({ halfExtents: [0.5, 0.5, 0.5] });
 * const push = [0, 0, 0];
 * console.log(separate(push, crate, createPose([1.505, 1.49, 1]), ground, createPose())); // separated
 * console.log(push[1].toFixed(2)); // 0.01
 * ```
 */
export function separate(
  out: WritableNumbers,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
): Separation {
  return builtIn.separate(out, a, poseA, b, poseB);
}

/**
 * Finds the point of a shape's surface that is nearest to a point in world space.
 *
 * @param out - Always receives the contact. The given point is A, so `out.pointB` lies on the shape.
 * @returns The signed distance, negative inside.
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 * import { closestPoint, createContact, createPose } from '@carom/queries';
 *
 * const ground = heightfield({ heights: [1, 1, 1, 1], rows: 2, columns: 2, cellSize: 4 });
 * console.log(closestPoint(createContact(), [2, 4, 1], ground, createPose()).toFixed(2)); // 3.00
 * ```
 */
export function closestPoint(out: Contact, point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): number {
  return builtIn.closestPoint(out, point, shape, pose);
}

/**
 * Whether a point in world space lies in or on a shape. A mesh has an inside only if it is `solid`.
 *
 * @example
 * ```ts
 * import { containsPoint, createPose } from '@carom/queries';
 * import { box } from '@carom/shapes';
 *
 * const crate = box({ halfExtents: [0.5, 0.5, 0.5] });
 * console.log(containsPoint([0.5, 0, 0], crate, createPose())); // true
 * ```
 */
export function containsPoint(point: ReadonlyVector, shape: Shape, pose: ReadonlyPose): boolean {
  return builtIn.containsPoint(point, shape, pose);
}

/**
 * Finds where the ray `origin + direction * time` first meets a shape. A ray from inside hits at time 0 or, with
 * `solid: false`, where it leaves the whole shape. One that starts on the surface hits there only if it is closing.
 *
 * @param out - Receives the hit in world space.
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 * import { castRay, createHit, createPose } from '@carom/queries';
 *
 * const ground = heightfield({ heights: [1, 1, 1, 1], rows: 2, columns: 2, cellSize: 4 });
 * const hit = createHit();
 * if (castRay(hit, [2, 4, 1], [0, -1, 0], ground, createPose())) console.log(hit.time); // 3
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
 * Casts many rays at one shape, with the same results as {@link castRay}. On a mesh it is faster.
 *
 * @param outTimes - Receives each ray's time, or Infinity for a miss.
 * @param rays - Six numbers for each ray, in world space: its origin, then its direction.
 * @returns How many rays hit.
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 * import { castRays, createPose } from '@carom/queries';
 *
 * const ground = heightfield({ heights: [1, 1, 1, 1], rows: 2, columns: 2, cellSize: 4 });
 * const times = new Float64Array(2);
 * castRays(times, [2, 4, 1, 0, -1, 0, 2, 4, 1, 0, 1, 0], ground, createPose());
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
  return builtIn.castRays(outTimes, rays, shape, pose, options);
}

/**
 * Finds when `a`, moved by `translation * time` for a time in [0, 1], first meets `b`. A shape that starts in
 * overlap hits at time 0. One that starts in touch hits only what it closes on, and slides over flush seams.
 *
 * @param out - Receives the hit in world space; its point and normal are on `b`.
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 * import { castShape, createHit, createPose } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const ground = heightfield({ heights: [1, 1, 1, 1], rows: 2, columns: 2, cellSize: 4 });
 * const ball = sphere({ radius: 0.5 });
 * const hit = createHit();
 * castShape(hit, ball, createPose([2, 4, 1]), [0, -10, 0], ground, createPose());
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
 * import { createHit, createPose, timeOfImpact } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const ball = sphere({ radius: 0.5 });
 * const [left, right] = [createPose([-1, 0, 0]), createPose([1, 0, 0])];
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
  return builtIn.timeOfImpact(out, a, fromA, toA, b, fromB, toB, options);
}

/**
 * Makes the same calls over narrow phases of your choice. The first phase that has the method and supports the
 * pair answers, for the parts of composites too. If none does, the call throws `UNSUPPORTED_PAIR`.
 *
 * @example
 * ```ts
 * import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
 * import { sat } from '@carom/narrow-phase-sat';
 * import { createPose, createQueries } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const { intersects } = createQueries({ narrowPhases: [sat, gjkEpa] });
 * const ball = sphere({ radius: 0.5 });
 * console.log(intersects(ball, createPose(), ball, createPose([2, 0, 0]))); // false
 * ```
 */
export function createQueries(options: QueriesOptions = {}): Queries {
  return bindQueries(builtIn, options);
}

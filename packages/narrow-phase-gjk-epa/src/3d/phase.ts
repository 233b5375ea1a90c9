/** The package's 3D functions. Each hands on to code that is written once for both dimensions. */
import type {
  CastOptions,
  Contact,
  ContactOptions,
  DistanceOptions,
  Hit,
  Manifold,
  NarrowPhase,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
} from '@carom/core';
import { fillManifold } from '@carom/core/kit';
import { Cast } from '../cast/cast.js';
import { runCastRay } from '../cast/ray-cast.js';
import { runCastShape } from '../cast/shape-cast.js';
import { runTimeOfImpact } from '../time-of-impact/conservative-advancement.js';
import { PairMotion } from '../time-of-impact/motion.js';
import { MovingSimplex3d } from './cast/moving-simplex.js';
import { castPolytopes } from './cast/polytope-cast.js';
import { solver } from './solver.js';
import { turning } from './time-of-impact/spin.js';

const cast = /* @__PURE__ */ new Cast(solver, /* @__PURE__ */ new MovingSimplex3d(), castPolytopes);
const motion = /* @__PURE__ */ new PairMotion(turning);

/**
 * Whether GJK/EPA can answer for two shapes: both are convex, or one is and the other is a half-space.
 *
 * @example
 * ```ts
 * import { compound } from '@carom/concave';
 * import { supports } from '@carom/narrow-phase-gjk-epa';
 * import { sphere } from '@carom/shapes';
 *
 * const ball = sphere({ radius: 1 });
 * console.log(supports(ball, ball)); // true
 * console.log(supports(ball, compound({ children: [{ shape: ball }] }))); // false
 * ```
 */
export function supports(a: Shape, b: Shape): boolean {
  return solver.checks.supports(a, b);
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
  return solver.intersects(a, poseA, b, poseB, options);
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
  return solver.contact(out, a, poseA, b, poseB, options);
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
  return solver.manifold(fillManifold, out, a, poseA, b, poseB, options);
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
  solver.distance(out, a, poseA, b, poseB, options);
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
  solver.closestPoint(out, point, shape, pose);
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
  return solver.containsPoint(point, shape, pose);
}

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
  return runCastRay(cast, undefined, out, origin, direction, shape, pose, options);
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
  return runCastShape(cast, out, a, poseA, translation, b, poseB, options);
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
  return runTimeOfImpact(cast, motion, out, a, fromA, toA, b, fromB, toB, options);
}

/** GJK/EPA as a narrow phase with every optional method, for `createQueries` or a `World`. */
export const gjkEpa: Required<NarrowPhase> = {
  supports,
  intersects,
  contact,
  manifold,
  contactInFrame: (out, a, b, frame, cache) => solver.contactInFrame(out, a, b, frame, cache),
  distance,
  castRay,
  castShape,
  timeOfImpact,
};

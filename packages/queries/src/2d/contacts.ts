import type {
  Contact,
  ContactOptions,
  DistanceOptions,
  ManifoldList,
  ReadonlyPose,
  Shape,
  WritableNumbers,
} from '@carom/core/2d';
import { contact as satContact } from '@carom/narrow-phase-sat/2d';
import type { Separation } from '../queries.js';
import { prefersSat } from './choice.js';
import { builtIn } from './dispatcher.js';

/**
 * Whether two shapes touch, overlap, or lie within `options.maxDistance` of each other.
 *
 * @example
 * ```ts
 * import { createPose, intersects } from '@carom/queries/2d';
 * import { circle } from '@carom/shapes/2d';
 *
 * const ball = circle({ radius: 0.5 });
 * console.log(intersects(ball, createPose(), ball, createPose([1, 0]))); // true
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
 * Finds the deepest or nearest points of two shapes. For a composite, that is the contact of its deepest part,
 * whose normal may lead into the next part: to push a shape out, use {@link separate}.
 *
 * @param out - Receives the contact in world space; its normal points from `a` to `b`.
 * @returns Whether the shapes lie within `options.maxDistance` of each other.
 * @example
 * ```ts
 * import { contact, createContact, createPose } from '@carom/queries/2d';
 * import { circle } from '@carom/shapes/2d';
 *
 * const ball = circle({ radius: 0.5 });
 * const out = createContact();
 * if (contact(out, ball, createPose(), ball, createPose([0.75, 0]))) console.log(out.distance); // -0.25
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
  // A closed form is so quick that the way through the dispatcher would show.
  if (prefersSat(a, b, true)) return satContact(out, a, poseA, b, poseB, options);
  return builtIn.contact(out, a, poseA, b, poseB, options);
}

/**
 * Measures the gap between two shapes, however far apart they are.
 *
 * @param out - Always receives the contact, in world space.
 * @returns The signed distance, negative in overlap. It is Infinity for a composite with no parts.
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 * import { createContact, createPose, distance } from '@carom/queries/2d';
 * import { circle } from '@carom/shapes/2d';
 *
 * const ground = tileMap({ tiles: [1, 1, 1, 1], columns: 4, tileSize: 1 });
 * const ball = circle({ radius: 0.5 });
 * console.log(distance(createContact(), ball, createPose([2, 4]), ground, createPose()).toFixed(2)); // 2.50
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
 * Finds the patches over which two shapes touch: one for a convex pair, and one for each pair of parts that
 * touch on a composite's real surface. A contact from a seam between flush parts is corrected or dropped.
 *
 * @param out - Receives the manifolds in world space; their normals point from `a` to `b`.
 * @returns How many lie within `options.maxDistance`.
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 * import { createManifoldList, createPose, manifolds } from '@carom/queries/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const ground = tileMap({ tiles: [1, 1, 1, 1], columns: 4, tileSize: 1 });
 * const crate = box({ halfExtents: [0.5, 0.5] });
 * const out = createManifoldList();
 * manifolds(out, crate, createPose([1.505, 1.49]), ground, createPose());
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
 * Finds a short translation of `a` that frees it from all of `b`, not only from one part. It leaves the two
 * apart by a few roundings.
 *
 * @param out - Receives the translation in world space. It is zero unless the result is `'separated'`.
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 * import { createPose, separate } from '@carom/queries/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const ground = tileMap({ tiles: [1, 1, 1, 1], columns: 4, tileSize: 1 });
 * const crate = box({ halfExtents: [0.5, 0.5] });
 * const push = [0, 0];
 * console.log(separate(push, crate, createPose([1.505, 1.49]), ground, createPose())); // separated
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

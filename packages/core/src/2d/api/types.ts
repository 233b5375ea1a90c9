import type * as broad from '../../api/broad-phase.js';
import type * as narrow from '../../api/narrow-phase.js';
import type * as results from '../../api/results.js';
import type * as shapes from '../../api/shape.js';

export type { Polygon as Polytope } from '../../api/shape.js';

/** Anything that can collide in 2D. It lives in its own frame, and changes only if it has a `version`. */
export type Shape = ConvexShape | HalfSpace | CompositeShape;

/**
 * A solid convex 2D shape: a core, grown by `radius`. Only `radius` and `support` are needed.
 *
 * @example
 * ```ts
 * import { type ConvexShape } from '@carom/core/2d';
 * import { capsule } from '@carom/shapes/2d';
 *
 * const pill: ConvexShape = capsule({ radius: 0.5, halfHeight: 1 });
 * const top = [0, 0];
 * pill.support(top, [0, 1]);
 * console.log(top[1] + pill.radius); // 1.5
 * ```
 */
export interface ConvexShape extends shapes.ConvexShape<2> {}

/**
 * A wall or floor without end: all that lies behind a line through the local origin.
 *
 * @example
 * ```ts
 * import { createPose, intersects } from '@carom/queries/2d';
 * import { circle, halfSpace } from '@carom/shapes/2d';
 *
 * const floor = halfSpace({ normal: [0, 2] });
 * console.log(floor.normal[1]); // 1
 * console.log(intersects(circle({ radius: 1 }), createPose([500, -20]), floor, createPose())); // true
 * ```
 */
export interface HalfSpace extends shapes.HalfSpace<2> {}

/**
 * A 2D shape made of convex parts, such as a concave polygon or a tile map.
 *
 * @example
 * ```ts
 * import { compound, createPose } from '@carom/concave/2d';
 * import { createIdList } from '@carom/core/2d';
 * import { circle } from '@carom/shapes/2d';
 *
 * const shape = circle({ radius: 1 });
 * const beads = compound({ children: [0, 10, 20].map((x) => ({ shape, pose: createPose([x, 0]) })) });
 * const near = beads.queryParts(createIdList(), [9, 0, 11, 1]);
 * console.log(beads.partCount, [...near].join()); // 3 1
 * ```
 */
export interface CompositeShape extends shapes.CompositeShape<2> {}

/**
 * One convex part of a 2D composite. It is valid until the record is loaded again.
 *
 * @example
 * ```ts
 * import { compound } from '@carom/concave/2d';
 * import { createPart, createPose } from '@carom/core/2d';
 * import { circle } from '@carom/shapes/2d';
 *
 * const pair = compound({
 *   children: [{ shape: circle({ radius: 1 }) }, { shape: circle({ radius: 2 }), pose: createPose([5, 0]) }],
 * });
 * const part = createPart();
 * pair.loadPart(part, 1);
 * console.log(part.shape.radius, part.pose.position[0]); // 2 5
 * ```
 */
export interface Part extends shapes.Part<2> {}

/** Where two 2D shapes are nearest, or overlap most. Moving A by `normal * distance` leaves them touching. */
export interface Contact extends results.Contact<2> {}

/** The stretch over which two 2D shapes touch: one or two points that share a normal. */
export interface Manifold extends results.Manifold<2> {}

/** A manifold for each normal along which two 2D shapes touch. */
export interface ManifoldList extends results.ManifoldList<2> {}

/** Where a 2D ray or moving shape first meets a shape. */
export interface Hit extends results.Hit<2> {}

/**
 * Where two 2D shapes lie, as a narrow phase solves them: in A's frame. Its transforms are x, y, cos and sin.
 *
 * @example
 * ```ts
 * import { createContact } from '@carom/core/2d';
 * import { createPairFrame } from '@carom/core/kit/2d';
 * import { gjkEpa } from '@carom/narrow-phase-gjk-epa/2d';
 * import { circle, createPose } from '@carom/shapes/2d';
 *
 * const frame = createPairFrame();
 * frame.read(createPose([100, 0]), createPose([101.5, 0]));
 *
 * const ball = circle({ radius: 1 });
 * const found = createContact();
 * if (gjkEpa.contactInFrame?.(found, ball, ball, frame)) {
 *   console.log(found.pointA[0]); // 1, in A's frame
 *   frame.contactToWorld(found);
 *   console.log(found.pointA[0]); // 101
 * }
 * ```
 */
export interface PairFrame extends narrow.PairFrame<2> {}

/**
 * Exact tests between two posed 2D shapes.
 *
 * @example
 * ```ts
 * import type { NarrowPhase } from '@carom/core/2d';
 * import { gjkEpa } from '@carom/narrow-phase-gjk-epa/2d';
 * import { circle } from '@carom/shapes/2d';
 * import { createPose, World } from '@carom/world/2d';
 *
 * // This one counts the contacts that it is asked for, and leaves the geometry to GJK and EPA.
 * let asked = 0;
 * const counting: NarrowPhase = {
 *   supports: gjkEpa.supports,
 *   intersects: gjkEpa.intersects,
 *   manifold: gjkEpa.manifold,
 *   contact(out, a, poseA, b, poseB, options) {
 *     asked++;
 *     return gjkEpa.contact(out, a, poseA, b, poseB, options);
 *   },
 * };
 *
 * const world = new World({ narrowPhases: [counting] });
 * world.add({ shape: circle({ radius: 1 }) });
 * world.add({ shape: circle({ radius: 1 }), pose: createPose([1.5, 0]) });
 * console.log(world.update()[0].distance, asked); // -0.5 1
 * ```
 */
export interface NarrowPhase extends narrow.NarrowPhase<2> {}

/**
 * A set of 2D axis-aligned boxes that finds which overlap, and misses none.
 *
 * @example
 * ```ts
 * import { createPairList, SpatialHash } from '@carom/broad-phase/2d';
 * import { type BroadPhase } from '@carom/core/2d';
 *
 * const broadPhase: BroadPhase = new SpatialHash(); // or a Bvh, or your own
 * broadPhase.set(1, [0, 0, 2, 2]);
 * broadPhase.set(2, [1, 1, 3, 3]);
 * broadPhase.set(3, [8, 0, 9, 1]);
 *
 * for (const [a, b] of broadPhase.pairs(createPairList())) console.log(a, b); // 1 2
 * broadPhase.castRay([5, 0.5], [1, 0], (id) => console.log(id)); // 3
 * ```
 */
export interface BroadPhase extends broad.BroadPhase<2> {}

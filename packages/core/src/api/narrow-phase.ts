import type { Dimension, ReadonlyPose, ReadonlyVector } from '@carom/math';
import type { Contact, Hit, Manifold } from './results.js';
import type { Shape } from './shape.js';

/** Options for `intersects`, `contact` and `manifold`. */
export interface ContactOptions {
  /** How wide a gap still counts, in the shapes' units, from 0 (the default) to Infinity. */
  readonly maxDistance?: number | undefined;
  /** This pair's cache, which makes repeated queries faster. */
  readonly cache?: PairCache | undefined;
}

/**
 * Options for `distance`.
 *
 * @example
 * ```ts
 * import { createContact, createPose, distance } from '@carom/queries';
 * import { cylinder } from '@carom/shapes';
 *
 * const barrel = cylinder({ radius: 1, halfHeight: 1 });
 * const gap = distance(createContact(), barrel, createPose(), barrel, createPose([3, 0, 4]), { tolerance: 0.01 });
 * console.log(gap.toFixed(1)); // 3.0
 * ```
 */
export interface DistanceOptions {
  /** An error in the distance that is acceptable, in the shapes' units. By default, the least there can be. */
  readonly tolerance?: number | undefined;
  /** This pair's cache, which makes repeated queries faster. */
  readonly cache?: PairCache | undefined;
}

/**
 * Options for `castRay`.
 *
 * @example
 * ```ts
 * import { castRay, createHit, createPose } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const dome = sphere({ radius: 5 });
 * const hit = createHit();
 * castRay(hit, [0, 0, 0], [0, 1, 0], dome, createPose(), { solid: false, maxTime: 10 });
 * console.log(hit.time); // 5, where it leaves
 * ```
 */
export interface RayOptions {
  /** The latest time that counts as a hit, in multiples of the direction; Infinity by default. */
  readonly maxTime?: number | undefined;
  /** If true (the default), a ray from inside hits at time 0. If false, it hits where it leaves. */
  readonly solid?: boolean | undefined;
  /**
   * If true, a ray that starts on the surface hits at time 0, whichever way it goes. If false (the default), it hits
   * there only if it is closing on a solid, so that a bounce or a shadow ray finds what lies beyond.
   */
  readonly touching?: boolean | undefined;
}

/**
 * Options for `castShape` and `timeOfImpact`.
 *
 * @example
 * ```ts
 * import { castShape, createHit, createPose } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const ball = sphere({ radius: 1 });
 * const hit = createHit();
 * castShape(hit, ball, createPose(), [10, 0, 0], ball, createPose([8, 0, 0]), { margin: 1 });
 * console.log(hit.time.toFixed(2)); // 0.50, with a gap of 1 left
 * ```
 */
export interface CastOptions {
  /** The latest fraction of the motion that counts as a hit, from 0 to 1 (the default). */
  readonly maxTime?: number | undefined;
  /** A gap at which the shapes count as touching, as if A were rounded by it; in their units, 0 by default. */
  readonly margin?: number | undefined;
}

/**
 * Where two shapes lie, in the form that a narrow phase solves them: in A's frame, with the positions subtracted
 * first, so that precision holds far from the origin. Make one with `createPairFrame` from the kit, and reuse it.
 *
 * A transform is 12 numbers in 3D: a rotation matrix by rows, then a translation. In 2D it is x, y, cos and sin.
 *
 * @example
 * ```ts
 * import { createContact } from '@carom/core';
 * import { createPairFrame } from '@carom/core/kit';
 * import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
 * import { createPose, sphere } from '@carom/shapes';
 *
 * const frame = createPairFrame();
 * frame.read(createPose([100, 0, 0]), createPose([101.5, 0, 0]));
 *
 * const ball = sphere({ radius: 1 });
 * const found = createContact();
 * if (gjkEpa.contactInFrame?.(found, ball, ball, frame)) {
 *   console.log(found.pointA[0]); // 1, in A's frame
 *   frame.contactToWorld(found);
 *   console.log(found.pointA[0]); // 101
 * }
 * ```
 */
export interface PairFrame<D extends Dimension = 3> {
  /** Whether it is for 2D or 3D shapes. */
  readonly dimension: D;
  /** The transform that carries B's frame into A's. */
  readonly aFromB: Float64Array;
  /** The transform that carries A's frame into the world. */
  readonly worldFromA: Float64Array;
  /** How wide a gap still counts, from 0 to Infinity. It is 0 at first, and outlasts a change of poses. */
  maxDistance: number;
  /** Checks two poses, and works out both transforms. */
  read(poseA: ReadonlyPose<D>, poseB: ReadonlyPose<D>): void;
  /**
   * Does as `read` with no checks, for flat poses that start at `posesA[atA]` and `posesB[atB]`. A flat pose is a
   * position, then a rotation, which in 2D must be of length 1.
   */
  load(posesA: Float64Array, atA: number, posesB: Float64Array, atB: number): void;
  /** Takes on another frame's transforms and `maxDistance`. */
  copy(frame: PairFrame<D>): void;
  /** Fills a contact, in A's frame, between a half-space and a convex shape in either order, however far apart. */
  halfSpaceContact(out: Contact<D>, a: Shape<D>, b: Shape<D>): void;
  /** Carries a contact from A's frame into the world, and sets both its parts to -1. */
  contactToWorld(contact: Contact<D>): void;
}

/**
 * Exact tests between two posed shapes. Results are in world space, with normals from A to B. A call that
 * returns true overwrites every field of `out`; after false, `out` is unspecified. A pair that it does not
 * support throws `UNSUPPORTED_PAIR`, and is never a miss.
 *
 * @example
 * ```ts
 * import type { NarrowPhase } from '@carom/core';
 * import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
 * import { sphere } from '@carom/shapes';
 * import { createPose, World } from '@carom/world';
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
 * world.add({ shape: sphere({ radius: 1 }) });
 * world.add({ shape: sphere({ radius: 1 }), pose: createPose([1.5, 0, 0]) });
 * console.log(world.update()[0].distance, asked); // -0.5 1
 * ```
 */
export interface NarrowPhase<D extends Dimension = 3> {
  /** Whether it can answer for these two shapes. The answer must depend on the shapes alone. */
  supports(a: Shape<D>, b: Shape<D>): boolean;

  /** Whether the shapes lie within `options.maxDistance` of each other. */
  intersects(
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: ContactOptions,
  ): boolean;

  /** Finds the deepest or nearest points, if the shapes lie within `options.maxDistance`. */
  contact(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: ContactOptions,
  ): boolean;

  /** Finds the patch of contact, with the points that lie within `options.maxDistance`. */
  manifold(
    out: Manifold<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: ContactOptions,
  ): boolean;

  /**
   * Does as `contact` with no checks, for a pair that it supports, and leaves `out` in A's frame with its parts
   * unset. It does not change the frame, so one frame serves for many shapes. `frame.contactToWorld` or the kit's
   * `fillManifold` finishes the result.
   */
  contactInFrame?(out: Contact<D>, a: Shape<D>, b: Shape<D>, frame: PairFrame<D>, cache?: PairCache): boolean;

  /** Returns the signed distance, negative in overlap, and always fills `out`. */
  distance?(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: DistanceOptions,
  ): number;

  /** Finds where the ray `origin + direction * time` first meets a shape that it supports against itself. */
  castRay?(
    out: Hit<D>,
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options?: RayOptions,
  ): boolean;

  /** Finds when A, moved by `translation * time` for a time in [0, 1], first meets B. */
  castShape?(
    out: Hit<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    translation: ReadonlyVector,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: CastOptions,
  ): boolean;

  /** Finds when two shapes first meet, as their origins move linearly and they turn by the shorter arc. */
  timeOfImpact?(
    out: Hit<D>,
    a: Shape<D>,
    fromA: ReadonlyPose<D>,
    toA: ReadonlyPose<D>,
    b: Shape<D>,
    fromB: ReadonlyPose<D>,
    toB: ReadonlyPose<D>,
    options?: CastOptions,
  ): boolean;
}

/** How many numbers a `PairCache` holds. */
export const PAIR_CACHE_SIZE = 8;

/**
 * What a narrow phase remembers about one pair of shapes, so that its next query starts near the answer.
 *
 * Keep one for each pair. The numbers mean what the last phase to write them meant, so a phase must treat
 * them as a guess: a stale or foreign cache costs time, never correctness.
 */
export interface PairCache {
  /** Holds the cache's eight numbers, all 0 at first. Many caches may share one array. */
  data: Float64Array;
  /** The index in `data` of the first of them. */
  offset: number;
}

/** Makes an empty cache for one pair of shapes, to pass as `options.cache`. */
export function createPairCache(): PairCache {
  return { data: new Float64Array(PAIR_CACHE_SIZE), offset: 0 };
}

import type {
  CastOptions,
  Contact,
  ContactOptions,
  Dimension,
  DistanceOptions,
  Hit,
  ManifoldList,
  NarrowPhase,
  PairList,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
  WritableNumbers,
} from '@carom/core';

/**
 * What `separate` did: `'clear'` if the shapes at most touched, `'separated'` if it found a translation that
 * frees A, and `'stuck'` if they overlap and it found none.
 */
export type Separation = 'clear' | 'separated' | 'stuck';

/**
 * Options for `castRays`. `maxTime` and `solid` apply to every ray.
 *
 * @example
 * ```ts
 * import { triangleMesh } from '@carom/concave';
 * import { castRays, createPose } from '@carom/queries';
 *
 * const floor = triangleMesh({ positions: [0, 0, 0, 4, 0, 0, 0, 0, 4] });
 * const rays = [1, 2, 1, 0, -1, 0, 1, 50, 1, 0, -1, 0];
 * const [times, outParts] = [new Float64Array(2), new Int32Array(2)];
 * castRays(times, rays, floor, createPose(), { maxTime: 10, outParts });
 * console.log(times.join(), outParts.join()); // 2,Infinity 0,-1
 * ```
 */
export interface RaysOptions extends RayOptions {
  /** Receives the part that each ray hit: -1 for a miss, and for a shape that is no composite. */
  readonly outParts?: WritableNumbers | undefined;
}

/** Options for `createQueries`. */
export interface QueriesOptions<D extends Dimension = 3> {
  /**
   * The phases to ask, in order. The first that has the method and supports the pair answers, for the parts
   * of composites too. If it is left out, each pair goes to the faster of SAT and GJK/EPA.
   */
  readonly narrowPhases?: readonly NarrowPhase<D>[] | undefined;
}

/** The hits of one ray, by time. Each query overwrites the list and reuses its records. */
export interface HitList<D extends Dimension = 3> extends Iterable<Hit<D>> {
  /** How many of `hits` are in use. */
  count: number;
  /** The hits. Those past `count` are spare. */
  hits: Hit<D>[];
}

/**
 * The calls among {@link Queries} that look at the whole of a shape.
 *
 * @hidden
 */
export interface ClashQueries<D extends Dimension = 3> {
  /** Finds every crossing of a shape's surface by a ray, and returns how many. */
  castRayAll(
    out: HitList<D>,
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options?: Pick<RayOptions, 'maxTime'>,
  ): number;
  /** Lists each part of A with each part of B that lies within `options.maxDistance` of it. */
  touchingParts(
    out: PairList,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: Pick<ContactOptions, 'maxDistance'>,
  ): PairList;
  /** Lists the parts of one shape that cross each other. */
  selfIntersections(out: PairList, shape: Shape<D>): PairList;
  /** Returns where two flat-sided surfaces cross: segments in 3D, and points in 2D. */
  crossings(a: Shape<D>, poseA: ReadonlyPose<D>, b: Shape<D>, poseB: ReadonlyPose<D>): Float64Array;
  /** Whether all of B lies in A. */
  contains(a: Shape<D>, poseA: ReadonlyPose<D>, b: Shape<D>, poseB: ReadonlyPose<D>): boolean;
}

/** The calls of this package, as `createQueries` returns them. Each does as the function of the same name. */
export interface Queries<D extends Dimension = 3> extends ClashQueries<D> {
  /** Whether two shapes lie within `options.maxDistance` of each other. */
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
  /** Returns the signed distance, negative in overlap, and always fills `out`. */
  distance(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: DistanceOptions,
  ): number;
  /** Returns the signed distance from a point, which is A, to a shape, and always fills `out`. */
  closestPoint(out: Contact<D>, point: ReadonlyVector, shape: Shape<D>, pose: ReadonlyPose<D>): number;
  /** Whether a point lies in or on a shape. */
  containsPoint(point: ReadonlyVector, shape: Shape<D>, pose: ReadonlyPose<D>): boolean;
  /** Finds a manifold for each normal along which the shapes lie within `options.maxDistance`, and returns how many. */
  manifolds(
    out: ManifoldList<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: ContactOptions,
  ): number;
  /** Finds the shortest translation of A that frees it from all of B. */
  separate(
    out: WritableNumbers,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
  ): Separation;
  /** Finds where the ray `origin + direction * time` first meets a shape. */
  castRay(
    out: Hit<D>,
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options?: RayOptions,
  ): boolean;
  /** Casts many rays at one shape, and returns how many hit. */
  castRays(
    outTimes: WritableNumbers,
    rays: ArrayLike<number>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options?: RaysOptions,
  ): number;
  /** Finds when A, moved by `translation * time` for a time in [0, 1], first meets B. */
  castShape(
    out: Hit<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    translation: ReadonlyVector,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: CastOptions,
  ): boolean;
  /** Finds when two shapes first meet, as their origins move linearly and they turn by the shorter arc. */
  timeOfImpact(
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

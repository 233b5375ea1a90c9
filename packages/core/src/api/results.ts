import type { Dimension } from '@carom/math';

/**
 * Where two shapes are nearest, or overlap most deeply. `pointB - pointA = normal * distance`, and moving A
 * by `normal * distance` leaves the two just touching.
 */
export interface Contact<D extends Dimension = 3> {
  /** The Euclidean gap in the shapes' units: positive apart, 0 touching, negative in overlap. */
  distance: number;
  /** A unit vector from A toward B, in world space. */
  normal: Float64Array;
  /** The point of A's surface that lies farthest toward B, in world space. */
  pointA: Float64Array;
  /** The point of B's surface that lies farthest toward A, in world space. */
  pointB: Float64Array;
  /** The triangle or child of A, by the caller's own index; -1 if A is not a composite. */
  partA: number;
  /** The triangle or child of B, by the caller's own index; -1 if B is not a composite. */
  partB: number;
  /** False when an iteration limit left only the best answer so far. */
  converged: boolean;
  /**
   * Never set: it only stops the compiler from mixing 2D with 3D.
   *
   * @hidden
   */
  readonly dimension?: D;
}

/** One point of a {@link Manifold}. `pointB - pointA = normal * distance`, with the manifold's normal. */
export interface ManifoldPoint {
  /** A point on A's surface, in world space. */
  pointA: Float64Array;
  /** The point on B's surface that faces it, in world space. */
  pointB: Float64Array;
  /** The gap along the normal, in the shapes' units: positive apart, negative in overlap. */
  distance: number;
  /** An opaque uint32 that stays the same while the same features touch; key warm starts on it. */
  id: number;
  /** The triangle or child of A that it lies on, by the caller's own index; -1 if A is not a composite. */
  partA: number;
  /** The triangle or child of B that it lies on, by the caller's own index; -1 if B is not a composite. */
  partB: number;
}

/** The patch over which two shapes touch: up to four points in 3D, two in 2D, that share one normal. */
export interface Manifold<D extends Dimension = 3> {
  /** A unit vector from A toward B, in world space. */
  normal: Float64Array;
  /** How many of `points` are in use. */
  count: number;
  /** The points; the deepest is always among them. Those past `count` are spare. */
  points: ManifoldPoint[];
  /** The `partA` of its deepest point. */
  partA: number;
  /** The `partB` of its deepest point. */
  partB: number;
  /** False when an iteration limit left only the best answer so far. */
  converged: boolean;
  /**
   * Never set: it only stops the compiler from mixing 2D with 3D.
   *
   * @hidden
   */
  readonly dimension?: D;
}

/** A manifold for each normal along which two shapes touch. Each query overwrites the list and reuses its records. */
export interface ManifoldList<D extends Dimension = 3> extends Iterable<Manifold<D>> {
  /** How many of `manifolds` are in use. */
  count: number;
  /** The manifolds. Those past `count` are spare. */
  manifolds: Manifold<D>[];
}

/** Where a ray or a moving shape first meets a shape. */
export interface Hit<D extends Dimension = 3> {
  /** For a ray, how many times its direction it travelled; for a shape, the fraction of its motion. */
  time: number;
  /** The point on what was hit, in world space, at that time. */
  point: Float64Array;
  /** The unit normal of the surface that was hit, facing the caster, in world space. */
  normal: Float64Array;
  /** The triangle or child that was hit, by the caller's own index; -1 if the shape is not a composite. */
  part: number;
  /** Whether the caster began in overlap. If the shape is solid, `time` is then 0 and `normal` leads out. */
  startedInside: boolean;
  /**
   * Whether a ray is leaving a solid, or met a triangle from behind: from where its corners run clockwise. A 2D
   * segment that runs toward +x has its back toward +y. It is false for a moving shape.
   */
  backFace: boolean;
  /** False when an iteration limit left only the best answer so far. */
  converged: boolean;
  /**
   * Never set: it only stops the compiler from mixing 2D with 3D.
   *
   * @hidden
   */
  readonly dimension?: D;
}

/** The part of a shape that is not a composite. */
export const NO_PART = -1;

// Numbers start at Infinity, not 0, so that their fields hold doubles from the start and never change class.

export function newContact<D extends Dimension>(dimension: D): Contact<D> {
  return {
    distance: Infinity,
    normal: new Float64Array(dimension),
    pointA: new Float64Array(dimension),
    pointB: new Float64Array(dimension),
    partA: NO_PART,
    partB: NO_PART,
    converged: true,
  };
}

export function newManifoldPoint(dimension: Dimension): ManifoldPoint {
  return {
    pointA: new Float64Array(dimension),
    pointB: new Float64Array(dimension),
    distance: Infinity,
    id: 0,
    partA: NO_PART,
    partB: NO_PART,
  };
}

export function newManifold<D extends Dimension>(dimension: D): Manifold<D> {
  return {
    normal: new Float64Array(dimension),
    count: 0,
    points: Array.from({ length: 2 * dimension - 2 }, () => newManifoldPoint(dimension)),
    partA: NO_PART,
    partB: NO_PART,
    converged: true,
  };
}

function* eachManifold<D extends Dimension>(this: ManifoldList<D>): Iterator<Manifold<D>> {
  for (let i = 0; i < this.count; i++) yield this.manifolds[i];
}

export function newManifoldList<D extends Dimension>(): ManifoldList<D> {
  return { count: 0, manifolds: [], [Symbol.iterator]: eachManifold };
}

export function newHit<D extends Dimension>(dimension: D): Hit<D> {
  return {
    time: Infinity,
    point: new Float64Array(dimension),
    normal: new Float64Array(dimension),
    part: NO_PART,
    startedInside: false,
    backFace: false,
    converged: true,
  };
}

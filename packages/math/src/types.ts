/** The number of axes. Types that serve both take it as a parameter, which `/2d` entries fix at 2. */
export type Dimension = 2 | 3;

// No public type names one of gl-matrix's. Version 3 declares them globally, where they clash with an app's own copy.
/** A point, direction, rotation or matrix that Carom only reads: a plain array, a Float32Array or a Float64Array. */
export type ReadonlyVector = ArrayLike<number> & Iterable<number>;

/** An array that Carom writes numbers into: a plain array, a Float32Array or a Float64Array. */
export interface WritableNumbers {
  /** How many numbers it holds. */
  readonly length: number;
  [index: number]: number;
}

/** A list of points: flat numbers, nested arrays, or objects with `x`, `y` and, in 3D, `z`. */
export type Points =
  | ArrayLike<number>
  | readonly ArrayLike<number>[]
  | readonly { readonly x: number; readonly y: number; readonly z?: number }[];

/**
 * Where the points lie in a flat list that holds other data too, as an interleaved vertex buffer does.
 *
 * @example
 * ```ts
 * import { aabbFromPoints, createAabb } from '@carom/math';
 *
 * // Each vertex is u, v, x, y, z.
 * const vertices = [0, 0, 1, 2, 3, 1, 1, 4, 5, 6];
 * console.log(aabbFromPoints(createAabb(), vertices, { stride: 5, offset: 2 }).join(' ')); // 1 2 3 4 5 6
 * ```
 */
export interface PointLayout {
  /** The elements from one point to the next; by default, the number of axes. */
  readonly stride?: number | undefined;
  /** The element at which the first point starts; 0 by default. */
  readonly offset?: number | undefined;
}

/** Where a shape is, as an input. Any object with a position and a rotation will do. */
export interface ReadonlyPose<D extends Dimension = 3> {
  /** Where the shape's local origin lies, in world space. */
  readonly position: ReadonlyVector;
  /**
   * The turn from the shape's frame to the world's: a quaternion `[x, y, z, w]` in 3D, `[cos, sin]` in 2D.
   * It is normalised on reading, so it need only be nonzero.
   */
  readonly rotation: ReadonlyVector;
  /**
   * Never set: it only stops the compiler from mixing 2D with 3D.
   *
   * @hidden
   */
  readonly dimension?: D;
}

/**
 * A rigid placement: a shape is turned by `rotation`, then moved to `position`. What `JSON.parse` makes of its JSON
 * is a pose too.
 */
export interface Pose<D extends Dimension = 3> extends ReadonlyPose<D> {
  /** Where the shape's local origin lies, in world space. */
  position: Float64Array;
  /** The turn from the shape's frame to the world's: a quaternion `[x, y, z, w]` in 3D, `[cos, sin]` in 2D. */
  rotation: Float64Array;
}

/**
 * An axis-aligned box, faces included: the lowest corner, then the highest.
 * `[minX, minY, minZ, maxX, maxY, maxZ]` in 3D, `[minX, minY, maxX, maxY]` in 2D.
 */
export type Aabb = Float64Array;

/** An {@link Aabb} that Carom only reads, in any kind of array. */
export type ReadonlyAabb = ArrayLike<number>;

/** Options for reading a pose from a matrix. */
export interface MatrixOptions {
  /**
   * Receives the scale, shear and mirror that a rigid pose cannot hold, as a matrix of the same size to pass
   * to `transformed`. Without it, a matrix that has any of those is refused.
   */
  readonly rest?: WritableNumbers | undefined;
}

import type { Contact, Dimension, ManifoldPoint, PairFrame, Part, Pose, Shape } from '@carom/core';
import type { Space as FlatSpace } from '@carom/core/kit/common';
import type { Queries } from '../api.js';
import type { FastestPhases } from './phases.js';
import type { SweptTriangles, TriangleCast, TriangleContacts } from './triangles.js';

type Combine = (out: Float64Array, first: Float64Array, second: Float64Array) => void;

/** All that differs between 2D and 3D. The rest of the package is written once, over this. */
export interface Space<D extends Dimension> extends FlatSpace<D> {
  readonly transformSize: number;

  poseToTransform(out: Float64Array, flatPose: Float64Array, at: number): void;
  /** The rotation that applies `second`, then `first`. */
  readonly multiplyRotations: Combine;
  /** The rotation that applies `second`, then undoes `first`. */
  readonly divideRotations: Combine;
  /**
   * Writes to `out[0]` a lower bound on the signed distance between two boxes. The gap along any one direction is
   * such a bound, so this takes the best of each box's axes and of the way across the gap.
   *
   * @param boxes - The guest's centre and half-size, then the anchor's, each in its own frame.
   * @param frame - The guest's axes, then its origin, in the anchor's frame.
   */
  boundBoxGap(out: Float64Array, boxes: Float64Array, frame: Float64Array): void;
  /** The cross product, in 3D. */
  readonly cross?: Combine;
  createPart(): Part<D>;
  /** Only 3D has triangles. */
  createTriangleContacts?(): TriangleContacts<D>;
  createSweptTriangles?(cast: TriangleCast<D>): SweptTriangles;
  /** Only 2D has grids of polygons. */
  createGridContacts?(): GridContacts<D>;
  /** Only in 2D can the crossings of round parts be listed. */
  createObstacles?(): Obstacles<D>;

  /** Carries rays into a transform's frame, in place. Returns false if any has no direction. */
  untransformRays(rays: Float64Array, count: number, transform: Float64Array): boolean;

  /** Carom's own phases. They also do the geometry that is no answer of a user's phases. */
  readonly builtIn: FastestPhases<D>;
  /** The point queries, for a shape that is no composite. */
  readonly closestPoint: Queries<D>['closestPoint'];
  readonly containsPoint: Queries<D>['containsPoint'];
  createPairFrame(): PairFrame<D>;
  /** Writes all the corners of a contact's patch. It takes what the kit's `fillManifold` does. */
  fillPatch(out: Patch, contact: Contact<D>, a: Shape<D>, b: Shape<D>, frame: PairFrame<D>): void;
}

/** A short way to the contact of a small shape with a grid. */
export interface GridContacts<D extends Dimension> {
  /** What `contact` returns, once `find` has settled a pair. */
  readonly isNear: boolean;
  /** Takes the arguments of `contact`, and returns whether it has settled the pair. */
  readonly find: Queries<D>['contact'];
}

/** A part, in a pair's frame. */
export interface PlacedPart<D extends Dimension> {
  readonly shape: Shape<D>;
  readonly pose: Pose<D>;
}

/** The pushes of A, in a pair's frame, that some pairs of parts forbid. */
export interface Obstacles<D extends Dimension> {
  /** The shortest push that none forbids. */
  readonly point: Float64Array;
  readonly count: number;
  /** The depth that is only rounding, and the gap that parts must keep. Set them before the first `add`. */
  tolerance: number;
  padding: number;
  clear(): void;
  /** Adds two parts that overlap with A moved by `point`, and finds that anew. Returns false if it cannot. */
  add(a: PlacedPart<D>, b: PlacedPart<D>): boolean;
  /** Whether `point` lies on the border of one. If so, `normal` is the outward one there. */
  touches(index: number): boolean;
  readonly normal: Float64Array;
}

/** Contact points that share a normal. */
export interface Patch {
  count: number;
  points: ManifoldPoint[];
}

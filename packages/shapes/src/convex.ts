// What every built-in convex shape is: a core, known by its support function, grown by a radius. Each factory
// makes a `Geometry`, and one class for each dimension holds it.
import type {
  Aabb,
  ConvexShape,
  Dimension,
  ReadonlyPose,
  ReadonlyVector,
  WritableNumbers,
} from '@carom/core';
import type { Affine } from './wrappers/affine.js';

/** The ids of the corners of a `Face` lie below 2¹⁵. */
export const FACE_ID_MASK = 0x7fff;

/** How deep shapes may be nested in one another, in code or in JSON. */
export const MAX_NESTING = 64;

/** Replaces a nonzero direction of moderate length with a point of a core that lies farthest along it. */
export type Farthest = (vector: Float64Array) => void;

export type SupportVertex = NonNullable<ConvexShape['supportVertex']>;
export type SupportingFace = NonNullable<ConvexShape['supportingFace']>;
export type ClipLine = NonNullable<ConvexShape['clipLine']>;

type FastPath = 'polytope' | 'boundingBall' | 'supportVertex' | 'supportingFace' | 'clipLine';

/** A solid about y whose radius goes evenly from the bottom to the top. */
export interface Frustum {
  readonly bottomRadius: number;
  readonly topRadius: number;
  readonly halfHeight: number;
}

/** Another geometry, with its rounding, under a map. */
export interface Image<D extends Dimension> {
  readonly source: Geometry<D>;
  readonly map: Affine;
}

/** What tells one convex shape from another. Each factory brings its own, so bundles hold only those used. */
export interface Geometry<D extends Dimension> extends Pick<ConvexShape<D>, 'radius' | FastPath> {
  readonly farthest: Farthest;
  /** Gives the centroid of a curved shape, if that is known, or follows from that of the shape within. */
  readonly centroid?: ((centroidOf: (inner: ConvexShape<D>) => Float64Array) => Float64Array) | undefined;
  /** What a curved core is, if that is known, so that it can be drawn and weighed exactly. */
  readonly form?: Frustum | Image<D> | undefined;
  /** How many shapes lie nested within. */
  readonly depth?: number;
}

/** Every built-in convex shape has these fields in this order, so that the code that reads them is monomorphic. */
export abstract class Convex<D extends Dimension> implements ConvexShape<D>, Geometry<D> {
  readonly kind = 'convex';
  readonly type: string;
  abstract readonly dimension: D;
  readonly radius: number;
  /** Only a scratch triangle or polygon ever changes it. */
  polytope: Geometry<D>['polytope'];
  readonly boundingBall: Float64Array | undefined;
  readonly supportVertex: SupportVertex | undefined;
  readonly supportingFace: SupportingFace | undefined;
  readonly clipLine: ClipLine | undefined;
  readonly farthest: Farthest;
  readonly centroid: Geometry<D>['centroid'];
  readonly form: Geometry<D>['form'];
  readonly depth: number;
  private readonly describe: () => object;

  /** `describe` gives a fresh copy of the factory's record, in plain arrays. */
  constructor(type: string, geometry: Geometry<D>, describe: () => object) {
    this.type = type;
    this.radius = geometry.radius;
    this.polytope = geometry.polytope;
    this.boundingBall = geometry.boundingBall;
    this.supportVertex = geometry.supportVertex;
    this.supportingFace = geometry.supportingFace;
    this.clipLine = geometry.clipLine;
    this.farthest = geometry.farthest;
    this.centroid = geometry.centroid;
    this.form = geometry.form;
    this.depth = geometry.depth ?? 0;
    this.describe = describe;
  }

  abstract support(out: WritableNumbers, direction: ReadonlyVector): WritableNumbers;

  abstract bounds(out: Aabb, pose: ReadonlyPose<D>): Aabb;

  toJSON(): object {
    return { type: this.type, ...this.describe() };
  }
}

/** What turning a point, and a narrow phase's own sums, can be off by, as a fraction of the shape's size. */
const SIZE_ROUNDING = 8 * Number.EPSILON;

/**
 * Finishes a shape's bounds. `box` holds them relative to the position, with which `pose` starts.
 *
 * They are pushed out by the rounding error, so that shapes which a narrow phase finds touching are never
 * missed. Short numbers, such as 0.5 and 12, sum exactly and stay as they are.
 */
export function placeBounds(
  out: Float64Array,
  at: number,
  box: Float64Array,
  poses: Float64Array,
  from: number,
  dimension: number,
): void {
  let size = 0;
  for (let axis = 0; axis < dimension; axis++) size += Math.abs(box[axis]) + Math.abs(box[dimension + axis]);
  for (let axis = 0; axis < dimension; axis++) {
    const position = poses[from + axis];
    const low = box[axis];
    const high = box[dimension + axis];
    const isExact =
      Math.fround(high) === high && Math.fround(position) === position && Math.fround(low) === low;
    const margin = isExact ? 0 : SIZE_ROUNDING * size + Number.EPSILON * Math.abs(position);
    out[at + axis] = position + (low - margin);
    out[at + dimension + axis] = position + (high + margin);
  }
}

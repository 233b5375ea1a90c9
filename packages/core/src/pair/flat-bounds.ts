import type { Dimension } from '@carom/math';
import type { Shape } from '../api/shape.js';

/** Does as a shape's `bounds` with no checks, for the flat pose at `poses[from]`, and writes from `out[at]` on. */
export type FlatBounds<S> = (
  out: Float64Array,
  at: number,
  shape: S,
  poses: Float64Array,
  from: number,
) => void;

/** It hangs on the method and not on the shape, so that a shape whose `bounds` is replaced loses it. */
interface BoundsMethod<S> {
  atFlatPose?: FlatBounds<S>;
}

/** Gives a class of shapes a quicker way to its bounds, for worlds. */
export function addFlatBounds<S extends Shape<Dimension>>(prototype: S, bounds: FlatBounds<S>): void {
  (prototype.bounds as BoundsMethod<S>).atFlatPose = bounds;
}

export function flatBoundsOf<S extends Shape<Dimension>>(shape: S): FlatBounds<S> | undefined {
  return (shape.bounds as BoundsMethod<S>).atFlatPose;
}

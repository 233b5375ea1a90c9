import type { Chord, Dimension } from '@carom/core/internal';
import type { ClipLine } from './convex.js';
import { MIN_LENGTH } from './vector.js';

/** What a clipping kernel's few products and sums can be off by, as a share of their terms. */
const ROUNDING = 8 * Number.EPSILON;

/** An origin this many bounding radii from the shape is moved up to it, so that no digits cancel later. */
const FAR = 4;

/** This many bounding radii from its middle, a line is surely clear of a shape. */
const CLEARANCE = 1.25;

/** A ray's line, made fit for a kernel: its origin is near the shape, and its direction can be squared. */
export interface Line {
  readonly origin: Float64Array;
  readonly direction: Float64Array;
  /** How far rounding may have moved the line. One that passes within this of the shape grazes it. */
  slack: number;
  /** The time at which it passes the shape's middle. */
  middle: number;
  /** It is clear of the shape this long before and after that. */
  span: number;
}

/** Clips a line to one kind of shape. Returns false if it misses. */
export type ClipKernel = (out: Chord, line: Line) => boolean;

const line: Line = {
  origin: new Float64Array(3),
  direction: new Float64Array(3),
  slack: NaN,
  middle: NaN,
  span: NaN,
};

/** Makes a `clipLine` from a kernel, for a core within `ball` that is grown by `radius`. */
export function lineClipper(ball: Float64Array, radius: number, kernel: ClipKernel): ClipLine {
  const dimension = (ball.length - 1) as Dimension;
  return (out, { origin, direction }) => {
    let length = 0;
    for (let axis = 0; axis < dimension; axis++) length += Math.abs(direction[axis]);
    const unit = length < MIN_LENGTH ? length : 1;
    let squared = 0;
    let along = 0;
    for (let axis = 0; axis < dimension; axis++) {
      const step = (line.direction[axis] = direction[axis] / unit);
      squared += step * step;
      along += step * (ball[axis] - origin[axis]);
    }

    const speed = Math.sqrt(squared);
    const reach = ball[dimension] + radius;
    const shift = Math.abs(along) > FAR * reach * speed ? along / squared : 0;
    let terms = reach;
    for (let axis = 0; axis < dimension; axis++) {
      const step = line.direction[axis];
      line.origin[axis] = origin[axis] + step * shift;
      // A ray along an axis stays exact from any distance.
      terms +=
        Math.abs(line.origin[axis]) + (Math.abs(direction[axis]) < length ? Math.abs(step * shift) : 0);
    }
    line.slack = ROUNDING * terms;
    line.middle = along / squared - shift;
    line.span = (CLEARANCE * reach + 8 * line.slack) / speed;

    if (!kernel(out, line)) return false;

    // A ray that starts on the surface meets it at time 0, not a rounding before or after.
    const instant = line.slack / speed;
    out.enter = Math.abs(out.enter + shift) <= instant ? 0 : (out.enter + shift) / unit;
    out.exit = Math.abs(out.exit + shift) <= instant ? 0 : (out.exit + shift) / unit;
    return true;
  };
}

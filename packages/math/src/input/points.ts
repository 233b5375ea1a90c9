// Reads the caller's lists of points: flat, interleaved with other data, nested, or as objects.
import { invalid } from '../error.js';
import type { Dimension, PointLayout } from '../types.js';
import { checkLimit, checkNumber, checkUint32, isList, MAX_COORDINATE, MAX_POINTS } from './check.js';
import { checkKeys } from './keys.js';
import { readNumbers } from './numbers.js';

export const LAYOUT_KEYS = ['stride', 'offset'] as const;

const AXES = 'xyz';
const PACKED: PointLayout = {};

/** Returns the layout that a call takes as an argument of its own, or throws. */
export function checkLayout(layout: PointLayout = PACKED): PointLayout {
  checkKeys(layout, LAYOUT_KEYS, 'layout');
  return layout;
}

/** Whether a list holds the coordinates themselves. */
export function isFlat(points: ArrayLike<unknown>): boolean {
  return ArrayBuffer.isView(points) || typeof points[0] !== 'object' || points[0] === null;
}

/** Checks a list against its layout, and returns how many points it holds: one or more. */
export function countPoints(
  points: unknown,
  dimension: Dimension,
  name: string,
  layout: PointLayout,
): number {
  const { stride = dimension, offset = 0 } = layout;
  if (checkUint32(stride, 'stride') < dimension) {
    throw invalid('stride', `${dimension} or more, counted in elements`, stride);
  }
  checkUint32(offset, 'offset');
  if (!isList(points) || points.length === 0) throw invalid(name, 'a list of at least one point', points);
  let count = points.length;
  if (isFlat(points)) {
    const length = points.length - offset;
    if (offset > 0 && length < dimension)
      throw invalid(name, `a list with a point at offset ${offset}`, points);
    count = Math.floor((length - dimension) / stride) + 1;
    if (count === 0 || (stride === dimension && length % dimension !== 0)) {
      throw invalid(`${name}.length${offset ? ' - offset' : ''}`, `a multiple of ${dimension}`, length);
    }
  } else if (stride !== dimension || offset !== 0) {
    throw invalid(name, 'flat, to have a stride or offset', points);
  }
  checkLimit(count, MAX_POINTS, 'points');
  return count;
}

/** Copies one or more points into a new packed array, or throws. */
export function readPoints(
  points: unknown,
  dimension: Dimension,
  name: string,
  layout = PACKED,
): Float64Array {
  const count = countPoints(points, dimension, name, layout);
  const list = points as ArrayLike<unknown>;
  const out = new Float64Array(count * dimension);
  if (!isFlat(list)) {
    for (let i = 0; i < count; i++) readPoint(out, i * dimension, list[i], dimension, `${name}[${i}]`);
    return out;
  }
  const { stride = dimension, offset = 0 } = layout;
  for (let to = 0, from = offset; to < out.length; from += stride) {
    for (let i = from; i < from + dimension; i++) {
      const item = list[i];
      const isFine = typeof item === 'number' && Math.abs(item) <= MAX_COORDINATE;
      out[to++] = isFine ? item : checkNumber(item, `${name}[${i}]`);
    }
  }
  return out;
}

/** Copies one point, an array or an object, or throws. */
function readPoint(
  out: Float64Array,
  offset: number,
  point: unknown,
  dimension: Dimension,
  name: string,
): void {
  if (typeof point !== 'object' || point === null || isList(point)) {
    readNumbers(out, offset, point, dimension, name);
    return;
  }
  const fields = point as Record<string, unknown>;
  // Engines such as PixiJS and three.js carry a z of 0 through 2D work; any other z would be lost.
  if (dimension === 2 && fields.z) throw invalid(name, 'a 2D point', point, 'DIMENSION_MISMATCH');
  for (let axis = 0; axis < dimension; axis++) {
    out[offset + axis] = checkNumber(fields[AXES[axis]], `${name}.${AXES[axis]}`);
  }
}

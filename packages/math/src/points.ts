import { checkNumber, isList } from './check.js';
import { invalid } from './error.js';
import { checkLimit, MAX_COORDINATE, MAX_POINTS } from './limits.js';
import { readNumbers } from './read.js';
import type { Dimension } from './types.js';

const AXES = 'xyz';

/** Copies one or more points, flat, nested or as objects, into a new flat array, or throws. */
export function readPoints(points: unknown, dimension: Dimension, name: string): Float64Array {
  if (!isList(points) || points.length === 0) throw invalid(name, 'a list of at least one point', points);
  const isFlat = typeof points[0] !== 'object';
  const count = isFlat ? points.length / dimension : points.length;
  checkLimit(count, MAX_POINTS, 'points');
  if (!Number.isInteger(count)) throw invalid(`${name}.length`, `a multiple of ${dimension}`, points.length);

  const out = new Float64Array(count * dimension);
  for (let i = 0; i < points.length; i++) {
    const item = points[i];
    if (!isFlat) readPoint(out, i * dimension, item, dimension, `${name}[${i}]`);
    else if (typeof item === 'number' && Math.abs(item) <= MAX_COORDINATE) out[i] = item;
    else checkNumber(item, `${name}[${i}]`);
  }
  return out;
}

/** Copies one point, an array or an object, or throws. */
export function readPoint(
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

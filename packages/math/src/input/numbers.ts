// Readers that copy the caller's vectors and boxes into flat arrays, and check them on the way.
import { type CaromError, invalid } from '../error.js';
import type { Dimension } from '../types.js';
import { largestMagnitude, length } from '../vector/vector.js';
import { isList, MAX_COORDINATE } from './check.js';

/**
 * Whether a value is a typed array of this length.
 *
 * Readers load typed and plain arrays at different places in the code. An app that mixes them would otherwise
 * bring one load more kinds of array than V8 keeps inline, and slow it for every caller.
 */
export function isTyped(value: unknown, length: number): value is Float64Array | Float32Array {
  return (
    ArrayBuffer.isView(value) &&
    (value as Float64Array).length === length &&
    typeof (value as Float64Array)[0] === 'number'
  );
}

/** Whether a value is what JSON makes of a typed array of this length: `{ "0": x, "1": y }`. */
function isStoredTyped(value: unknown, length: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return length - 1 in value && !(length in value || 'length' in value);
}

/** Copies exactly `count` numbers, and says whether `source` held that many. What is no number becomes NaN. */
export function copyNumbers(out: Float64Array, offset: number, source: unknown, count: number): boolean {
  if (isTyped(source, count)) {
    for (let i = 0; i < count; i++) out[offset + i] = source[i];
    return true;
  }
  if (!(Array.isArray(source) ? source.length === count : isStoredTyped(source, count))) return false;
  for (let i = 0; i < count; i++) {
    const value = (source as unknown[])[i];
    out[offset + i] = typeof value === 'number' ? value : NaN;
  }
  return true;
}

/** The error for a value that is not `count` finite numbers within the coordinate limit. */
export function invalidNumbers(name: string, value: unknown, count: number): CaromError {
  const expected = `an array of ${count} finite numbers`;
  if (!isList(value)) {
    const isPointObject = (value as { x?: unknown } | undefined)?.x !== undefined;
    const hint = `[${['v.x', 'v.y', 'v.z', 'v.w'].slice(0, count).join(', ')}]`;
    return invalid(name, isPointObject ? `${expected} (pass ${hint})` : expected, value);
  }
  if (count < 4 && value.length === 5 - count) {
    const hint = count === 3 ? 'for 2D, import from /2d' : 'for 3D, drop the /2d';
    return invalid(name, `${expected} (${hint})`, value, 'DIMENSION_MISMATCH');
  }
  return value.length === count && Array.from(value).every(Number.isFinite)
    ? invalid(name, `within ±${MAX_COORDINATE}`, value, 'LIMIT_EXCEEDED')
    : invalid(name, expected, value);
}

/** Copies `count` finite numbers within the coordinate limit, such as a vector or a matrix, or throws. */
export function readNumbers(
  out: Float64Array,
  offset: number,
  source: unknown,
  count: number,
  name: string,
): void {
  let valid = copyNumbers(out, offset, source, count);
  for (let i = 0; valid && i < count; i++) valid = Math.abs(out[offset + i]) <= MAX_COORDINATE;
  if (!valid) throw invalidNumbers(name, source, count);
}

/** Copies a box, whose bounds may be infinite but not NaN or inverted, or throws. */
export function readAabb(
  out: Float64Array,
  offset: number,
  source: unknown,
  dimension: Dimension,
  name: string,
): void {
  let valid = copyNumbers(out, offset, source, 2 * dimension);
  for (let i = offset; valid && i < offset + dimension; i++) valid = out[i] <= out[i + dimension];
  if (!valid) throw invalidAabb(name, source, dimension);
}

/** Checks a nonzero vector, and returns it at unit length, in a new array. */
export function readDirection(source: unknown, dimension: Dimension, name: string): Float64Array {
  const direction = new Float64Array(dimension);
  readNumbers(direction, 0, source, dimension, name);
  const largest = largestMagnitude(direction);
  if (largest === 0) throw invalid(name, 'a nonzero direction', source);
  // Scaled first, so that the squares of a tiny direction do not underflow.
  const scaled = direction.map((x) => x / largest);
  return scaled.map((x) => x / length(scaled));
}

/** The error for a value that is no box. */
export function invalidAabb(name: string, value: unknown, dimension: Dimension): CaromError {
  const layout = dimension === 3 ? '[minX, minY, minZ, maxX, maxY, maxZ]' : '[minX, minY, maxX, maxY]';
  const isOtherDimension = isList(value) && value.length === 10 - 2 * dimension;
  const code = isOtherDimension ? 'DIMENSION_MISMATCH' : 'INVALID_ARGUMENT';
  return invalid(name, `${layout}, with no NaN and each min at most its max`, value, code);
}

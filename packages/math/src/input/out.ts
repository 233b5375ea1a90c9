// The checks of an array that a call writes to. One of too narrow a kind would wrap or truncate the answer.
import { invalid } from '../error.js';
import type { Dimension, WritableNumbers } from '../types.js';
import { isList } from './check.js';

/** A float32 holds this fraction. No integer does, nor a float16. */
const SMALL_FRACTION = 1 / 1073741824;

/** Whether a list's elements can hold a value. It is left as it was. */
function holds(out: WritableNumbers, value: number): boolean {
  if (Array.isArray(out) || out.length === 0) return true;
  const before = out[0];
  if (typeof before !== 'number') return false;
  out[0] = value;
  const isHeld = out[0] === value;
  out[0] = before;
  return isHeld;
}

/** Refuses a list that cannot hold lengths or times. */
export function checkFractions(out: WritableNumbers, name: string): void {
  if (out instanceof Float64Array || holds(out, SMALL_FRACTION)) return;
  throw invalid(name, 'a Float64Array, a Float32Array or a plain array, to hold fractions', out);
}

/** Refuses a list that cannot hold every integer from -1 to `most`. */
export function checkIntegers(out: WritableNumbers, most: number, name: string): void {
  // Floats lose the odd numbers first.
  if (holds(out, -1) && holds(out, most | 1)) return;
  throw invalid(name, `able to hold -1 to ${most}, as an Int32Array is`, out);
}

/** Refuses an `out` that is not an array for `count` lengths. */
export function checkOutArray(out: unknown, count: number, name: string): void {
  if (!isList(out) || out.length !== count) throw invalid(name, `an array of ${count} numbers`, out);
  checkFractions(out as WritableNumbers, name);
}

/** Just over half a step of float32, as a share of the number, and its least step. */
const FLOAT32_NUDGE = 6e-8;
const FLOAT32_LEAST = 1.5e-45;

/** Copies a box to a checked `out` of any kind. One of float32 is rounded outward, so it still holds all that it did. */
export function writeBox(out: WritableNumbers, box: Float64Array): void {
  for (let i = 0; i < box.length; i++) {
    const outward = 2 * i < box.length ? -1 : 1;
    out[i] = box[i];
    if (outward * out[i] < outward * box[i])
      out[i] += outward * (FLOAT32_NUDGE * Math.abs(out[i]) + FLOAT32_LEAST);
  }
}

const WIDE = [new Float64Array(4), new Float64Array(6)];

/** Does a shape's `bounds` for an `out` that is no Float64Array of the right length. */
export function narrowBounds<Out extends WritableNumbers, P>(
  out: Out,
  shape: { readonly dimension: Dimension; bounds(out: Float64Array, pose: P): Float64Array },
  pose: P,
): Out {
  checkOutArray(out, 2 * shape.dimension, 'out');
  writeBox(out, shape.bounds(WIDE[shape.dimension - 2], pose));
  return out;
}

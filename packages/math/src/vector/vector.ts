// Arithmetic on Float64Arrays of any dimension. `out` may be any of the inputs.

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += a[axis] * b[axis];
  return sum;
}

export function length(v: Float64Array): number {
  return Math.sqrt(dot(v, v));
}

export function copy(out: Float64Array, a: Float64Array): void {
  for (let axis = 0; axis < out.length; axis++) out[axis] = a[axis];
}

export function subtract(out: Float64Array, a: Float64Array, b: Float64Array): void {
  for (let axis = 0; axis < out.length; axis++) out[axis] = a[axis] - b[axis];
}

/** Adding 0 turns -0 into 0. */
export function scale(out: Float64Array, a: Float64Array, factor: number): void {
  for (let axis = 0; axis < out.length; axis++) out[axis] = a[axis] * factor + 0;
}

export function addScaled(out: Float64Array, a: Float64Array, b: Float64Array, factor: number): void {
  for (let axis = 0; axis < out.length; axis++) out[axis] = a[axis] + b[axis] * factor;
}

/** Writes what is left of `v` without its part along a unit vector. */
export function reject(out: Float64Array, v: Float64Array, unit: Float64Array): void {
  addScaled(out, v, unit, -dot(v, unit));
}

export function largestMagnitude(a: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i]));
  return largest;
}

/** Writes a vector at unit length. Returns false, and leaves `out`, if it has no length. */
export function tryNormalizeInto(out: Float64Array, a: Float64Array): boolean {
  // What `dot` returns would be boxed, in a caller that has no room left to inline it.
  let squared = 0;
  for (let axis = 0; axis < a.length; axis++) squared += a[axis] * a[axis];
  const length = Math.sqrt(squared);
  if (length === 0) return false;
  for (let axis = 0; axis < out.length; axis++) out[axis] = a[axis] / length;
  return true;
}

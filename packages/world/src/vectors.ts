import { addScaled, dot } from '@carom/queries/internal';

export { addScaled, copy, dot, normalize, scale } from '@carom/queries/internal';

export function length(v: Float64Array): number {
  return Math.sqrt(dot(v, v));
}

/** Writes what is left of `v` without its part along a unit vector. `out` may be either. */
export function reject(out: Float64Array, v: Float64Array, unit: Float64Array): void {
  addScaled(out, v, unit, -dot(v, unit));
}

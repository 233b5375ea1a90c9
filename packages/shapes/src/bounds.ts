/** What turning a point, and a narrow phase's own sums, can be off by, as a share of the shape's size. */
const SIZE_ROUNDING = 8 * Number.EPSILON;

/**
 * Finishes a shape's bounds. `box` holds them relative to the position, with which `pose` starts.
 *
 * They are pushed out by the rounding error, so that shapes which a narrow phase finds touching are never
 * missed. Short numbers, such as 0.5 and 12, sum exactly and stay as they are.
 */
export function placeBounds(
  out: Float64Array,
  box: Float64Array,
  pose: Float64Array,
  dimension: number,
): void {
  let size = 0;
  for (let axis = 0; axis < dimension; axis++) size += Math.abs(box[axis]) + Math.abs(box[dimension + axis]);
  for (let axis = 0; axis < dimension; axis++) {
    const position = pose[axis];
    const low = box[axis];
    const high = box[dimension + axis];
    const isExact =
      Math.fround(high) === high && Math.fround(position) === position && Math.fround(low) === low;
    const margin = isExact ? 0 : SIZE_ROUNDING * size + Number.EPSILON * Math.abs(position);
    out[axis] = position + (low - margin);
    out[dimension + axis] = position + (high + margin);
  }
}

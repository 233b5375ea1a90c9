// Tests on boxes that lie packed in flat arrays: the lowest corner, then the highest.

/** Whether the box at `a[atA]` shares a point with the box at `b[atB]`. */
export function overlaps(
  a: Float64Array,
  atA: number,
  b: Float64Array,
  atB: number,
  dimension: number,
): boolean {
  for (let axis = 0; axis < dimension; axis++) {
    if (a[atA + axis] > b[atB + dimension + axis] || b[atB + axis] > a[atA + dimension + axis]) return false;
  }
  return true;
}

/** Turns a box inside out, so that it meets nothing finite and grows into the first box that it is given. */
export function clearBox(box: Float64Array, dimension: number): void {
  for (let axis = 0; axis < dimension; axis++) {
    box[axis] = Infinity;
    box[dimension + axis] = -Infinity;
  }
}

/** Grows `box` to hold the box at `boxes[at]`. */
export function growBox(box: Float64Array, boxes: Float64Array, at: number, dimension: number): void {
  for (let low = 0, high = dimension; low < dimension; low++, high++) {
    if (boxes[at + low] < box[low]) box[low] = boxes[at + low];
    if (boxes[at + high] > box[high]) box[high] = boxes[at + high];
  }
}

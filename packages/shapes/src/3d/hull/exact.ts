// Exact arithmetic on points of a grid: whole numbers below 2⁵³, whose differences are exact too.

/** Dekker's splitter, 2²⁷ + 1, cuts a double into halves whose products are exact. */
const SPLITTER = 134217729;

/** What rounding took from the product of `a` and `b`. */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aLow * bLow - (a * b - aHigh * bHigh - aLow * bHigh - aHigh * bLow);
}

/** Writes `(b - a) × (c - a)`, good to the last digits however thin the triangle. The points are indices. */
export function writeCross(out: Float64Array, grid: Float64Array, a: number, b: number, c: number): void {
  for (let axis = 0, i = 1, j = 2; axis < 3; i = j, j = axis++) {
    const ui = grid[3 * b + i] - grid[3 * a + i];
    const uj = grid[3 * b + j] - grid[3 * a + j];
    const vi = grid[3 * c + i] - grid[3 * a + i];
    const vj = grid[3 * c + j] - grid[3 * a + j];
    out[axis] = ui * vj - uj * vi + (productError(ui, vj) - productError(uj, vi));
  }
}

/** A sum kept exactly, as parts that do not overlap, smallest first (Shewchuk's expansion). */
const parts = new Float64Array(25);
const terms = new Float64Array(24);

/** Whether the exact sum of the first `length` of `terms` is above zero. */
function isSumPositive(length: number): boolean {
  let count = 0;
  for (let t = 0; t < length; t++) {
    let sum = terms[t];
    if (sum === 0) continue;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const total = sum + parts[i];
      const share = total - sum;
      const error = sum - (total - share) + (parts[i] - share);
      if (error !== 0) parts[kept++] = error;
      sum = total;
    }
    if (sum !== 0) parts[kept++] = sum;
    count = kept;
  }
  return count > 0 && parts[count - 1] > 0;
}

/** Whether point `p` lies strictly on the side of triangle `a b c` from which it looks counter-clockwise. */
export function isAboveExactly(grid: Float64Array, a: number, b: number, c: number, p: number): boolean {
  // The determinant is six products of three factors, and each product is exactly four doubles.
  let length = 0;
  for (let product = 0; product < 6; product++) {
    const i = product >> 1;
    const j = (i + 1 + (product & 1)) % 3;
    const k = 3 - i - j;
    const w = (product & 1 ? -1 : 1) * (grid[3 * p + i] - grid[3 * a + i]);
    const u = grid[3 * b + j] - grid[3 * a + j];
    const v = grid[3 * c + k] - grid[3 * a + k];
    if (u === 0 || v === 0 || w === 0) continue;
    const error = productError(u, v);
    terms[length++] = u * v * w;
    terms[length++] = productError(u * v, w);
    terms[length++] = error * w;
    terms[length++] = productError(error, w);
  }
  return isSumPositive(length);
}

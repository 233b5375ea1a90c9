/** How many items to make room for. The arrays that use this are the bulk of a world, so little is spare. */
export function roomFor(count: number): number {
  return count + (count >> 4) + 16;
}

/** Copies a few numbers, for which a loop is faster than `set` and needs no view. */
export function copyRange(
  out: Float64Array,
  at: number,
  source: Float64Array,
  from: number,
  count: number,
): void {
  for (let i = 0; i < count; i++) out[at + i] = source[from + i];
}

/** Whether two runs of numbers are equal. */
export function rangesEqual(
  a: Float64Array,
  atA: number,
  b: Float64Array,
  atB: number,
  count: number,
): boolean {
  for (let i = 0; i < count; i++) if (a[atA + i] !== b[atB + i]) return false;
  return true;
}

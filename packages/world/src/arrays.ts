/** How many items to make room for. It is for the bulk of a structure, so little is spare. */
export function roomFor(count: number): number {
  return count + (count >> 4) + 16;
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

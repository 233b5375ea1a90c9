/** Makes a short array that lies outside the heap, where compiled code can hold its address. */
export function pinnedNumbers(count: number): Float64Array {
  return new Float64Array(new ArrayBuffer(8 * count));
}

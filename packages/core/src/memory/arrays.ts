type Numbers = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The array itself if it holds `length` numbers, or else a longer copy. */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const Kind = array.constructor as new (length: number) => T;
  // Growing by a quarter keeps appends cheap on average without wasting much memory.
  const grown = new Kind(Math.max(length, array.length + (array.length >> 2) + 16));
  grown.set(array);
  return grown;
}

/** From this length on, making a view costs less than copying number by number. */
const LONG_COPY = 4096;

/** Copies the first `length` numbers of `source` to `target[at]`, and perhaps more, which spares making a view. */
export function copyFront<T extends Numbers>(target: T, at: number, source: T, length: number): void {
  if (2 * length >= source.length && at + source.length <= target.length) target.set(source, at);
  else if (length >= LONG_COPY) target.set(source.subarray(0, length), at);
  else for (let i = 0; i < length; i++) target[at + i] = source[i];
}

/** Doubles an array's length, keeping what it holds. */
export function doubled<T extends Numbers>(array: T): T {
  return withRoom(array, 2 * array.length);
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

/** Copies two or three numbers. Hot code spares the loop of `copyRange` by it. */
export function copyVector(
  out: Float64Array,
  at: number,
  source: Float64Array,
  from: number,
  dimension: number,
): void {
  out[at] = source[from];
  out[at + 1] = source[from + 1];
  if (dimension === 3) out[at + 2] = source[from + 2];
}

/** Makes a short array for scratch that lies outside the heap, where compiled code can hold its address. */
export function pinnedNumbers(count: number): Float64Array {
  return new Float64Array(new ArrayBuffer(8 * count));
}

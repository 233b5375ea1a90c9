/** Sorts four keys from the highest down, by a network with no branch. */
export function sortKeys(given: v128): v128 {
  const swapped = i32x4.shuffle(given, given, 2, 3, 0, 1);
  const high = i32x4.max_s(given, swapped);
  const low = i32x4.min_s(given, swapped);
  const firsts = i32x4.shuffle(high, low, 0, 4, 1, 5);
  const seconds = i32x4.shuffle(firsts, firsts, 2, 3, 0, 1);
  const paired = i32x4.shuffle(i32x4.max_s(firsts, seconds), i32x4.min_s(firsts, seconds), 0, 4, 1, 5);
  const crossed = i32x4.shuffle(paired, paired, 0, 2, 1, 3);
  return i32x4.shuffle(i32x4.max_s(paired, crossed), i32x4.min_s(paired, crossed), 0, 1, 6, 7);
}

/** A seeded source of numbers in [0, 1), so that every run prints the same. */
export function seededRandom(seed: number): () => number {
  const MODULUS = 2147483647;
  let state = seed;
  return () => (state = (state * 48271) % MODULUS) / MODULUS;
}

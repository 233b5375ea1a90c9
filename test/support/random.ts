/** A seeded source of random values. Set CAROM_SEED to run every property test on other draws. */
export function createRandom(seed: number) {
  let state = seed + 7919 * Number(process.env.CAROM_SEED ?? 0);
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let z = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
    return ((z ^ (z >>> 15)) >>> 0) / 2 ** 32;
  };
  const range = (low: number, high: number) => low + (high - low) * next();
  const int = (below: number) => Math.floor(next() * below);
  const gauss = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  const direction = (length: number) => {
    const v = Array.from({ length }, gauss);
    const norm = Math.hypot(...v);
    return v.map((x) => x / norm);
  };
  return {
    next,
    range,
    int,
    gauss,
    /** A unit vector. With 4 numbers it is a 3D rotation, and with 2 a 2D one. */
    direction,
    vector: (length: number, low: number, high: number) => Array.from({ length }, () => range(low, high)),
    pick: <T>(items: readonly T[]) => items[int(items.length)],
  };
}

export type Random = ReturnType<typeof createRandom>;

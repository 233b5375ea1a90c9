/** How many numbers a {@link PairCache} holds. */
export const PAIR_CACHE_SIZE = 8;

/**
 * What a narrow phase remembers about one pair of shapes, so that its next query starts near the answer.
 *
 * Keep one for each pair. The numbers mean what the last phase to write them meant, so a phase must treat
 * them as a guess: a stale or foreign cache costs time, never correctness.
 */
export interface PairCache {
  /** Holds the cache's eight numbers, all 0 at first. Many caches may share one array. */
  data: Float64Array;
  /** The index in `data` of the first of them. */
  offset: number;
}

/** Caches are cut from blocks, which makes each a third the size, and keeps neighbours together in memory. */
const CACHES_PER_BLOCK = 32;

let block: Float64Array | undefined;
let used = 0;

/** Makes an empty cache for one pair of shapes, to pass as `options.cache`. */
export function createPairCache(): PairCache {
  if (block === undefined || used === CACHES_PER_BLOCK) {
    block = new Float64Array(CACHES_PER_BLOCK * PAIR_CACHE_SIZE);
    used = 0;
  }
  return { data: block, offset: PAIR_CACHE_SIZE * used++ };
}

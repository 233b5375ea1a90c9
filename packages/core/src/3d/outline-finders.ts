import type { Polyhedron } from '../polytope.js';

/** How far a bent face's corners may lie off its plane, as a share of their coordinates: a few float32 roundings. */
export const MAX_BEND = 3e-7;

/**
 * For a hull, finds the corners that a manifold should take in place of a face's own, if any: those of the bent
 * face that it is part of, or the two ends of a sliver.
 */
export const outlineFinders = new WeakMap<Polyhedron, (face: number) => number[] | undefined>();

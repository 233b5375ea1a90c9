// A point's id is made of one feature of each shape. All of these stay below 2³⁰, so that no engine boxes
// them.

/** Stands for the inside of a face, and for an edge that a corner of the other face lies on. */
export const NO_FEATURE = 0;

/**
 * A point this near a corner, as a share of the shortest side, is that corner: far above a solver's
 * jitter.
 */
export const CORNER_SHARE = 0.02;

/** Scrambles two numbers into one, so that different pairs almost never agree. */
function mix(first: number, second: number): number {
  const once = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + Math.imul(second, 0x297a2d39);
  return Math.imul(once ^ (once >>> 15), 0x735a2d97) >>> 2;
}

export function cornerFeature(corner: number): number {
  return (corner & 0xfffffff) + 1;
}

/** An edge is named by its ends, in either order, so it is the same from both of its faces. */
export function edgeFeature(tail: number, head: number): number {
  return mix(cornerFeature(Math.min(tail, head)), cornerFeature(Math.max(tail, head)));
}

export function pointId(featureA: number, featureB: number): number {
  return mix(featureA, featureB);
}

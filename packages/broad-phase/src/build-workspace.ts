// The memory that a build works in. assembly/build.ts reads the same layout.
import { LANES, MAX_DEPTH } from './build-layout.js';

/** A box is two groups of four words, as SIMD loads them: its lowest corner, then its highest. 2D has z = 0. */
export const LOW = 0;
export const HIGH = 4;
export const BOX_SIZE = 8;

/** An item is a box, with the caller's index in a spare word. */
export const INDEX = 3;

/** A range of items is their box, the box of their doubled centres, where they start and end, and a size. */
export const CENTERS = 8;
export const START = 16;
export const END = 17;
export const SIZE = 18;
export const RANGE_SIZE = 20;

/** The ranges come first: the whole, then the lanes of the node being built at each depth. Items follow. */
export const WHOLE = 0;
export const FIRST_LANE = RANGE_SIZE;
export const FIRST_ITEM = FIRST_LANE + MAX_DEPTH * LANES * RANGE_SIZE;

/** Words of memory, and the two steps that work on them. Every argument but `dimension` is a word's offset. */
export interface Workspace {
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  /** Fills in a range from its start and end. */
  fit(range: number, dimension: number): void;
  /**
   * Divides a range where the surface area heuristic is least. It keeps one side, and `other` receives the
   * rest. Returns false, changing nothing, if the centres cannot be told apart.
   */
  split(range: number, other: number, dimension: number): boolean | number;
}

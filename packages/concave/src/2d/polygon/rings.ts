import { checkLimit, MAX_POINTS } from '@carom/math/internal';
import { nestPoints } from '@carom/shapes/internal';
import type { Rings } from './arrangement.js';

export function joinRings(lists: readonly Float64Array[]): Rings {
  const starts = [0];
  lists.forEach((list, i) => starts.push(starts[i] + list.length / 2));
  checkLimit(starts[lists.length], MAX_POINTS, 'points');
  const xy = new Float64Array(2 * starts[lists.length]);
  lists.forEach((list, i) => xy.set(list, 2 * starts[i]));
  return { xy, starts };
}

/** Plain arrays, as JSON stores them. */
export function nestRings({ xy, starts }: Rings): number[][][] {
  return starts.slice(1).map((end, i) => nestPoints(xy.subarray(2 * starts[i], 2 * end), 2));
}

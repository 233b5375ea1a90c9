import {
  aFromB,
  CORE_REACH,
  COS,
  GAP,
  NORMAL_X,
  pairBounds,
  POINT_X,
  separation,
  SIN,
} from '@carom/core/internal/2d';
import { BEYOND, IN_FRAME_A, IN_FRAME_B, invertPairFrame, type Outcome } from './frames.js';

/**
 * Compares two rectangles by their four axes. Returns undefined if they are apart but within reach, since the
 * best axis then only bounds the gap.
 */
export function separateBoxes(halfA: Float64Array, halfB: Float64Array): Outcome | undefined {
  const bFromA = invertPairFrame();
  const cos = Math.abs(aFromB[COS]);
  const sin = Math.abs(aFromB[SIN]);
  const gapAX = Math.abs(aFromB[0]) - halfA[0] - (cos * halfB[0] + sin * halfB[1]);
  const gapAY = Math.abs(aFromB[1]) - halfA[1] - (sin * halfB[0] + cos * halfB[1]);
  const gapBX = Math.abs(bFromA[0]) - halfB[0] - (cos * halfA[0] + sin * halfA[1]);
  const gapBY = Math.abs(bFromA[1]) - halfB[1] - (sin * halfA[0] + cos * halfA[1]);
  const gapA = Math.max(gapAX, gapAY);
  const gapB = Math.max(gapBX, gapBY);
  const gap = Math.max(gapA, gapB);
  if (gap > pairBounds[CORE_REACH]) return BEYOND;
  if (gap > 0) return undefined;

  separation[GAP] = gap;
  if (gapA >= gapB) {
    meetFace(halfA, Number(gapAY >= gapAX), halfB, aFromB);
    return IN_FRAME_A;
  }
  meetFace(halfB, Number(gapBY >= gapBX), halfA, bFromA);
  return IN_FRAME_B;
}

/** Writes where the other box's deepest corner meets the reference's face on an axis: 0 for x, 1 for y. */
function meetFace(half: Float64Array, axis: number, otherHalf: Float64Array, pose: Float64Array): void {
  const across = 1 - axis;
  const sign = pose[axis] < 0 ? -1 : 1;

  // The other's own axes, each measured along the normal and across it.
  const xAlong = sign * pose[COS + axis];
  const yAlong = sign * (2 * axis - 1) * pose[COS + across];
  const xAcross = pose[COS + across];
  const yAcross = (1 - 2 * axis) * pose[COS + axis];
  const corner =
    pose[across] +
    (xAlong > 0 ? -1 : 1) * otherHalf[0] * xAcross +
    (yAlong > 0 ? -1 : 1) * otherHalf[1] * yAcross;

  separation[NORMAL_X + axis] = sign;
  separation[NORMAL_X + across] = 0;
  separation[POINT_X + axis] = sign * half[axis];
  // The corner overhangs only if its side lies flat on the face, and then the face's own end is as deep.
  separation[POINT_X + across] = Math.max(-half[across], Math.min(half[across], corner));
}

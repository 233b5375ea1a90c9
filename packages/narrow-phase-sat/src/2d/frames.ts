import {
  aFromB,
  COS,
  GAP,
  NORMAL_X,
  NORMAL_Y,
  POINT_X,
  POINT_Y,
  POSE_SIZE,
  separation,
  SIN,
} from '@carom/core/internal/2d';

// A kernel works in the frame of one core, the reference, which is the first core of its `separation`.

/** Which core was the reference; or that the cores are out of reach, and `separation` holds nothing. */
export const BEYOND = 0;
export const IN_FRAME_A = 1;
export const IN_FRAME_B = 2;
export type Outcome = typeof BEYOND | typeof IN_FRAME_A | typeof IN_FRAME_B;

const bFromA = new Float64Array(POSE_SIZE);

/** Returns the flat pose that carries A's frame into B's, for the pair that is loaded. */
export function invertPairFrame(): Float64Array {
  const cos = aFromB[COS];
  const sin = aFromB[SIN];
  bFromA[0] = -(cos * aFromB[0] + sin * aFromB[1]);
  bFromA[1] = sin * aFromB[0] - cos * aFromB[1];
  bFromA[COS] = cos;
  bFromA[SIN] = -sin;
  return bFromA;
}

/** Rewrites a separation that had B as its reference, to have A. */
export function carryToFrameA(): void {
  const cos = aFromB[COS];
  const sin = aFromB[SIN];
  const normalX = separation[NORMAL_X];
  const normalY = separation[NORMAL_Y];
  const x = separation[POINT_X] + separation[GAP] * normalX;
  const y = separation[POINT_Y] + separation[GAP] * normalY;
  separation[NORMAL_X] = sin * normalY - cos * normalX;
  separation[NORMAL_Y] = 0 - (sin * normalX + cos * normalY);
  separation[POINT_X] = aFromB[0] + cos * x - sin * y;
  separation[POINT_Y] = aFromB[1] + sin * x + cos * y;
}

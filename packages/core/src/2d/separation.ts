import { NO_PART } from '../results.js';
import type { Frame } from './frame.js';
import { pairBounds } from './pair-bounds.js';
import type { Contact } from './types.js';

/**
 * Both narrow phases compare two cores, in the frame of the first, and leave the answer here. The fields start
 * as NaN so that they hold doubles.
 */
export const separation = {
  /** The unit normal from the first core toward the second. */
  normalX: NaN,
  normalY: NaN,
  /** The point of the first core that is nearest to the second, or deepest in it. */
  pointX: NaN,
  pointY: NaN,
  /** The signed distance between the cores. */
  gap: NaN,
};

/** Below this, a squared length has lost bits to underflow, and its vector gives no unit direction. */
export const MIN_SQUARED_LENGTH = 1e-290;

/** Completes `separation` for two corners, when its normal holds the whole offset between them. */
export function separateCorners(): void {
  const { normalX: x, normalY: y } = separation;
  const squared = x * x + y * y;
  const gap = Math.sqrt(squared);
  const hasDirection = squared >= MIN_SQUARED_LENGTH;
  separation.normalX = hasDirection ? x / gap : 0;
  separation.normalY = hasDirection ? y / gap : 1;
  separation.gap = gap;
}

/**
 * Grows the cores in `separation` by their radii, and writes the contact.
 *
 * @param frame - Carries the first core's frame into the one that the contact is wanted in.
 * @param isFirstA - Whether the first core is A's.
 */
export function writeSeparation(out: Contact, frame: Frame, isFirstA: boolean): void {
  const { normal, pointA, pointB } = out;
  const { cos, sin } = frame;
  const { normalX, normalY, pointX, pointY, gap } = separation;
  const { radiusA, radiusB } = pairBounds;
  const sign = isFirstA ? 1 : -1;
  const towardX = sign * (cos * normalX - sin * normalY);
  const towardY = sign * (sin * normalX + cos * normalY);
  const x = cos * pointX - sin * pointY;
  const y = sin * pointX + cos * pointY;
  const toA = isFirstA ? radiusA : radiusA - gap;
  const toB = isFirstA ? gap - radiusB : -radiusB;
  // Adding 0 turns -0 into 0.
  normal[0] = towardX + 0;
  normal[1] = towardY + 0;
  pointA[0] = frame.x + (x + toA * towardX);
  pointA[1] = frame.y + (y + toA * towardY);
  pointB[0] = frame.x + (x + toB * towardX);
  pointB[1] = frame.y + (y + toB * towardY);
  out.distance = gap - (radiusA + radiusB);
  out.partA = NO_PART;
  out.partB = NO_PART;
  out.converged = true;
}

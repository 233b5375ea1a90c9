import { COS, SIN } from '@carom/math/internal/2d';
import { boundingBallOf } from '../support.js';
import { aFromB } from './pair-frame.js';
import type { ConvexShape, Shape } from './types.js';

/** What a query knows of its pair before it starts. These are offsets into `pairBounds`. */
export const MAX_DISTANCE = 0;
/** The most that rounding can add to a gap. */
export const SLACK = 1;
/** The gap between the cores beyond which the answer is a miss. */
export const CORE_REACH = 2;
/** From a point in A's core to one in B's, in A's frame: a first guess at the normal. */
export const HEADING_X = 3;
export const HEADING_Y = 4;

export const pairBounds = new Float64Array(5);

/** A gap takes about eight roundings, each of half an epsilon, of numbers no larger than the pair. */
const RELATIVE_SLACK = 4 * Number.EPSILON;

const spareA = new Float64Array(3);
const spareB = new Float64Array(3);
const noBall = new Float64Array(3);

/** Fills the rest of `pairBounds`, once the pair frame and `MAX_DISTANCE` are loaded. */
export function measurePair(a: Shape, b: Shape): void {
  const ballA = a.kind === 'convex' ? boundingBallOf(a as ConvexShape, spareA) : noBall;
  const ballB = b.kind === 'convex' ? boundingBallOf(b as ConvexShape, spareB) : noBall;
  const radii = ((a as Partial<ConvexShape>).radius ?? 0) + ((b as Partial<ConvexShape>).radius ?? 0);
  const extentA = Math.abs(ballA[0]) + Math.abs(ballA[1]) + ballA[2];
  const extentB = Math.abs(ballB[0]) + Math.abs(ballB[1]) + ballB[2];
  const slack = RELATIVE_SLACK * (extentA + extentB + radii + Math.abs(aFromB[0]) + Math.abs(aFromB[1]));
  pairBounds[SLACK] = slack;
  pairBounds[CORE_REACH] = pairBounds[MAX_DISTANCE] + radii + slack;
  pairBounds[HEADING_X] = aFromB[0] + aFromB[COS] * ballB[0] - aFromB[SIN] * ballB[1] - ballA[0];
  pairBounds[HEADING_Y] = aFromB[1] + aFromB[SIN] * ballB[0] + aFromB[COS] * ballB[1] - ballA[1];
}

/**
 * Says whether a contact lies within `MAX_DISTANCE`. A distance that only rounding keeps from that limit, or
 * from 0, is set to it, so that shapes which touch exactly always intersect.
 */
export function settleDistance(contact: { distance: number }): boolean {
  const { distance } = contact;
  if (distance > pairBounds[MAX_DISTANCE] + pairBounds[SLACK]) return false;
  if (Math.abs(distance) <= pairBounds[SLACK]) contact.distance = 0;
  else if (distance > pairBounds[MAX_DISTANCE]) contact.distance = pairBounds[MAX_DISTANCE];
  return true;
}

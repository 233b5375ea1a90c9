import type { ContactOptions } from '../narrow-phase.js';
import { readContactOptions } from '../options.js';
import type { Frame } from './frame.js';
import type { ConvexShape, Shape } from './types.js';

/** What a query knows of its pair before it starts. The fields start as NaN so that they hold doubles. */
export const pairBounds = {
  /** The most that rounding can add to a gap. */
  slack: NaN,
  maxDistance: NaN,
  /** The rounding around each core; 0 for a half-space. */
  radiusA: NaN,
  radiusB: NaN,
  /** The gap between the cores beyond which the answer is a miss. */
  coreReach: NaN,
  /** From a point in A's core to one in B's, in A's frame: a first guess at the normal. */
  headingX: NaN,
  headingY: NaN,
};

/** Four epsilons: a gap takes about eight roundings of half of one, of numbers no larger than the pair. */
export const RELATIVE_SLACK = 8.881784197001252e-16;

const requested = new Float64Array(1);

/** Checks the options of a contact query, and sets `pairBounds.maxDistance`. */
export function readMaxDistance(options: ContactOptions | undefined): void {
  if (options !== undefined) readContactOptions(requested, 0, options);
  pairBounds.maxDistance = options === undefined ? 0 : requested[0];
}

/** Fills the rest of `pairBounds`, once its `maxDistance` is set, from a ball around each core. */
export function measurePair(a: Shape, ballA: Float64Array, b: Shape, ballB: Float64Array, bInA: Frame): void {
  const radiusA = a.kind === 'convex' ? (a as ConvexShape).radius : 0;
  const radiusB = b.kind === 'convex' ? (b as ConvexShape).radius : 0;
  const { x, y, cos, sin } = bInA;
  const radii = radiusA + radiusB;
  const extentA = Math.abs(ballA[0]) + Math.abs(ballA[1]) + ballA[2];
  const extentB = Math.abs(ballB[0]) + Math.abs(ballB[1]) + ballB[2];
  const slack = RELATIVE_SLACK * (extentA + extentB + radii + Math.abs(x) + Math.abs(y));
  pairBounds.radiusA = radiusA;
  pairBounds.radiusB = radiusB;
  pairBounds.slack = slack;
  pairBounds.coreReach = pairBounds.maxDistance + radii + slack;
  pairBounds.headingX = x + cos * ballB[0] - sin * ballB[1] - ballA[0];
  pairBounds.headingY = y + sin * ballB[0] + cos * ballB[1] - ballA[1];
}

/**
 * Says whether a contact lies within `maxDistance`. A distance that only rounding keeps from that limit, or
 * from 0, is set to it, so that shapes which touch exactly always intersect. After false, it is unspecified.
 */
export function settleDistance(contact: { distance: number }): boolean {
  const { distance } = contact;
  const { maxDistance, slack } = pairBounds;
  if (Math.abs(distance) <= slack) contact.distance = 0;
  else if (distance > maxDistance) contact.distance = maxDistance;
  return distance <= maxDistance + slack;
}

import type { ConvexShape, Dimension, PairFrame, Shape } from '@carom/core';
import { boundingBallOf, createPointShape, type Space, tolerances } from '@carom/core/kit/common';

const { curved, gjkMinLength, gjkRounding, minSizeRatio } = tolerances;

const NO_BALL = new Float64Array(4);

/** Core's tolerances as lengths, for the pair at hand. The fields start as NaN so that they hold doubles. */
export class Limits<D extends Dimension = 3> {
  /** A ball around A's core, in its own frame; all 0 for a half-space. */
  ballA: Float64Array = NO_BALL;
  ballB: Float64Array = NO_BALL;
  /** Whether neither core is curved, so that iteration ends on the exact answer. */
  isFlat = true;
  /** The radius of the smaller shape. */
  size = NaN;
  /** The sum of the roundings around the two cores. */
  radii = NaN;
  /** The most that rounding may have done to a length. */
  rounding = NaN;
  /** How near the bounds on a distance must come. */
  tolerance = NaN;
  /** The widest gap between the cores that counts as a hit. */
  reach = NaN;
  private readonly spareA = new Float64Array(4);
  private readonly spareB = new Float64Array(4);
  private readonly point: ConvexShape<D>;
  private readonly translationAt: number;

  constructor(space: Space<D>) {
    this.point = createPointShape(space.dimension);
    this.translationAt = space.translationAt;
  }

  measure(a: Shape<D>, b: Shape<D>, frame: PairFrame<D>): void {
    const { aFromB } = frame;
    // A half-space is measured as a point. V8 would box a radius that was read from what might be one.
    const convexA = a.kind === 'convex' ? (a as ConvexShape<D>) : this.point;
    const convexB = b.kind === 'convex' ? (b as ConvexShape<D>) : this.point;
    const { dimension, radius: radiusA } = convexA;
    const radiusB = convexB.radius;
    const ballA = convexA.boundingBall ?? boundingBallOf(convexA, this.spareA);
    const ballB = convexB.boundingBall ?? boundingBallOf(convexB, this.spareB);
    const hasHalfSpace = convexA !== a || convexB !== b;
    const isFlat = hasHalfSpace || (convexA.polytope !== undefined && convexB.polytope !== undefined);

    const sizeA = ballA[dimension] + radiusA;
    const sizeB = ballB[dimension] + radiusB;
    const at = this.translationAt;
    let longest = sizeA + sizeB;
    longest += Math.abs(ballA[0]) + Math.abs(ballB[0]) + Math.abs(aFromB[at]);
    longest += Math.abs(ballA[1]) + Math.abs(ballB[1]) + Math.abs(aFromB[at + 1]);
    if (dimension === 3) longest += Math.abs(ballA[2]) + Math.abs(ballB[2]) + Math.abs(aFromB[at + 2]);
    const rounding = gjkRounding * longest + gjkMinLength;
    const size = Math.max(Math.min(sizeA, sizeB), minSizeRatio * (sizeA + sizeB));

    this.ballA = ballA;
    this.ballB = ballB;
    this.isFlat = isFlat;
    this.size = size;
    this.radii = radiusA + radiusB;
    this.rounding = rounding;
    this.tolerance = rounding + (isFlat ? 0 : curved * size);
    this.reach = frame.maxDistance + radiusA + radiusB + rounding;
  }
}

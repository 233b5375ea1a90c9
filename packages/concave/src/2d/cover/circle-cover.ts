import { CaromError, type CompositeShape, createPose, type PointLayout, type Points } from '@carom/core/2d';
import { checkKeys } from '@carom/math/internal';
import { circle } from '@carom/shapes/2d';
import { pickPoints, planarHull } from '@carom/shapes/internal';
import { checkBallCount, coverTriangles } from '../../cover/cover.js';
import { compound } from '../compound/compound.js';
import type { Rings } from '../polygon/arrangement.js';
import { cutOutline, readOutline } from '../polygon/outline.js';

/** What {@link circleCover} takes. */
export interface CircleCoverOptions extends PointLayout {
  /** An outline, convex or not, in the shape's frame. Points in no such order stand for their convex hull. */
  readonly points: Points;
  /** The most circles to use, from 1 to 10,000. More fit more closely. */
  readonly count: number;
}

/** Triangles that fan out over the convex hull of some points. */
function fanOver(xy: Float64Array): number[] {
  const loop = planarHull(xy);
  const fan =
    loop.length < 3
      ? [loop[0], loop[0], loop[loop.length - 1]]
      : loop.slice(2).flatMap((corner, i) => [loop[0], loop[i + 1], corner]);
  return [...pickPoints(xy, fan, 2)];
}

/** Convex pieces that hold all of an outline. */
function piecesOf(outline: Rings): Float64Array[] {
  const cut = cutOutline(outline);
  const pieces = cut instanceof CaromError ? [] : cut.parts.concat(cut.spikes);
  return pieces.length > 0 ? pieces : [outline.xy];
}

/**
 * Makes a compound of circles that holds all of an outline and what it encloses: a cheap stand-in that never
 * misses what the outline would touch.
 *
 * @example
 * ```ts
 * import { circleCover } from '@carom/concave/2d';
 *
 * const car = circleCover({ points: [0, 0, 45, 0, 45, 18, 0, 18], count: 3 });
 * console.log(car.partCount); // 3
 * ```
 */
export function circleCover(options: CircleCoverOptions): CompositeShape {
  checkKeys(options, ['points', 'count', 'stride', 'offset'], 'options');
  const outline = readOutline(options.points, [], options);
  const count = checkBallCount(options.count);
  const balls = coverTriangles(Float64Array.from(piecesOf(outline).flatMap(fanOver)), 2, count);
  return compound({
    children: balls.map((ball) => ({
      shape: circle({ radius: ball.radius }),
      pose: createPose(ball.centre),
    })),
  });
}

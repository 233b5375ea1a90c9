import { type ConvexShape, createPose, type PointLayout, type Points, type Pose } from '@carom/core/2d';
import { checkLayout, readPoints } from '@carom/math/internal';
import { unit } from '../../algebra.js';
import { smallestBall } from '../../fit/ball.js';
import { boxAlong, tightestDirection } from '../../fit/box.js';
import { capsuleDirection, holdingCapsule } from '../../fit/capsule.js';
import { planarHull } from '../../hull/planar-hull.js';
import { directionsAround, pickPoints } from '../../points.js';
import { box, capsule, circle } from '../primitives/primitives.js';

/** A bounding volume: a shape, and where to put it so that it holds every point. */
export interface Fit {
  /** The volume, about its own origin. */
  shape: ConvexShape;
  /** Where it lies, in the frame of the points. */
  pose: Pose;
}

function frameAround([x, y]: Float64Array): Float64Array[] {
  return [Float64Array.of(y, 0 - x), Float64Array.of(x, y)];
}

function poseOf(centre: Float64Array, [xAxis]: Float64Array[]): Pose {
  const pose = createPose(centre);
  pose.rotation.set(xAxis);
  return pose;
}

/**
 * Finds the smallest circle that holds some points.
 *
 * @example
 * ```ts
 * import { fitCircle } from '@carom/shapes/2d';
 *
 * const { shape, pose } = fitCircle([[0, 0], [6, 0], [3, 1]]);
 * console.log(shape.radius, pose.position.join(' ')); // 3 3 0: a radius of 3, at (3, 0)
 * ```
 */
export function fitCircle(points: Points, layout?: PointLayout): Fit {
  const { centre, radius } = smallestBall(readPoints(points, 2, 'points', checkLayout(layout)), 2);
  return { shape: circle({ radius }), pose: createPose(centre) };
}

/**
 * Finds the rectangle of least area that holds some points. It is turned by at most 45 degrees.
 *
 * @example
 * ```ts
 * import { fitBox } from '@carom/shapes/2d';
 *
 * const { shape, pose } = fitBox([[0, 0], [1, -1], [11, 9], [10, 10]]); // a diagonal rod
 * console.log(shape.polytope?.halfExtents, pose.rotation);
 * ```
 */
export function fitBox(points: Points, layout?: PointLayout): Fit {
  const cloud = readPoints(points, 2, 'points', checkLayout(layout));
  const [cos, sin] = tightestDirection(cloud);
  const axes = frameAround(Float64Array.of(-sin, cos));
  const { centre, halfExtents } = boxAlong(cloud, axes);
  return { shape: box({ halfExtents }), pose: poseOf(centre, axes) };
}

/**
 * Finds a tight capsule that holds some points. It is never larger than their smallest circle.
 *
 * @example
 * ```ts
 * import { fitCapsule } from '@carom/shapes/2d';
 *
 * const { shape, pose } = fitCapsule([[0, 0], [5, 1], [10, 0], [5, -1]]);
 * console.log(shape.radius, pose.position);
 * ```
 */
export function fitCapsule(points: Points, layout?: PointLayout): Fit {
  const cloud = readPoints(points, 2, 'points', checkLayout(layout));
  const corners = pickPoints(cloud, planarHull(cloud), 2);
  const [cos, sin] = tightestDirection(corners);
  const halfRound = directionsAround(2, 4).filter(([x, y]) => x + y > 0);
  const guesses = [Float64Array.of(-sin, cos), Float64Array.of(cos, sin), ...halfRound.map(unit)];
  const axes = frameAround(capsuleDirection(corners, guesses, frameAround));
  const { centre, radius, halfHeight } = holdingCapsule(cloud, axes);
  return { shape: capsule({ radius, halfHeight }), pose: poseOf(centre, axes) };
}

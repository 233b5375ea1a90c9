import {
  createPart,
  type PointLayout,
  type Points,
  type Polytope,
  type Shape,
  type WritableNumbers,
} from '@carom/core/2d';
import { atan2 } from '@carom/math/internal';
import { lineBetween, meanOf, type MeasureKit, type Piece, writeCentroid } from '../centroid.js';
import { turnOf } from '../hull/planar-hull.js';
import { pointAt } from '../points.js';
import { hullGeometry } from './polytope/polytope.js';

function piecesOf({ vertices, planes }: Polytope): Piece[] {
  const count = vertices.length / 2;
  const first = pointAt(vertices, 0, 2);
  if (count === 1) return [{ rank: 0, size: Math.PI, centre: first }];
  return Array.from({ length: count }, (_, side) => {
    const next = (side + 1) % count;
    const [tail, head] = [pointAt(vertices, side, 2), pointAt(vertices, next, 2)];
    const [ax, ay, bx, by] = [planes[3 * side], planes[3 * side + 1], planes[3 * next], planes[3 * next + 1]];
    return [
      { rank: 2, size: turnOf(vertices, 0, side, next) / 2, centre: meanOf(first, tail, head) },
      lineBetween(tail, head, 1),
      { rank: 0, size: atan2(Math.abs(ax * by - ay * bx), ax * bx + ay * by) / 2, centre: head },
    ];
  }).flat();
}

const KIT: MeasureKit<2> = {
  dimension: 2,
  hullGeometry,
  piecesOf,
  createPart,
  place(point, { pose: { position, rotation } }) {
    const [x, y] = point;
    point[0] = position[0] + rotation[0] * x - rotation[1] * y;
    point[1] = position[1] + rotation[1] * x + rotation[0] * y;
  },
};

/**
 * Finds the centre of a shape's area, in the shape's frame: the natural pivot to turn it about. A shape with
 * no area gives the centre of its length. `convex` shapes, and curved parts of a composite, are sampled.
 *
 * @param shape - Any bounded shape; or points, which stand for their convex hull.
 * @returns `out`.
 * @example
 * ```ts
 * import { centroid, createPose, polygon } from '@carom/shapes/2d';
 *
 * const points = [[0, 0], [6, 0], [0, 3]];
 * const [x, y] = centroid([0, 0], points); // 2, 1
 * const shape = polygon({ points: points.map((p) => [p[0] - x, p[1] - y]) });
 * const pose = createPose([x, y]); // where it was drawn, but now turning about its centre
 * ```
 */
export function centroid<Out extends WritableNumbers>(
  out: Out,
  shape: Shape | Points,
  layout?: PointLayout,
): Out {
  writeCentroid(out, shape, KIT, layout);
  return out;
}

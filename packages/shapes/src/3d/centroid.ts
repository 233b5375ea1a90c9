import {
  createPart,
  type PointLayout,
  type Points,
  type Polytope,
  type Shape,
  type WritableNumbers,
} from '@carom/core';
import { EDGE_SIZE, space } from '@carom/core/kit';
import { atan2, dot, length } from '@carom/math/internal';
import { readTransform, TRANSFORM_SIZE } from '@carom/math/internal/3d';
import { minus } from '../algebra.js';
import { lineBetween, meanOf, type MeasureKit, type Piece, writeCentroid } from '../centroid.js';
import { pointAt } from '../points.js';
import { crossOf } from './algebra.js';
import { hullGeometry } from './hull/hull.js';

function angleBetween(a: Float64Array, b: Float64Array): number {
  return atan2(length(crossOf(a, b)), dot(a, b));
}

function piecesOf({ vertices, planes, faceStarts, faceVertices, edges }: Polytope): Piece[] {
  const vertex = (index: number): Float64Array => pointAt(vertices, index, 3);
  const normal = (face: number): Float64Array => planes.slice(4 * face, 4 * face + 3);
  const faceCount = planes.length / 4;
  const apex = vertex(0);
  const pieces: Piece[] = [];
  // The solid angle of the rounding at a vertex is what its faces' angles leave of a full turn.
  const solidAngles = new Float64Array(vertices.length / 3).fill((edges.length > 0 ? 2 : 4) * Math.PI);

  for (let face = 0; face < faceCount; face++) {
    const loop = faceVertices.subarray(faceStarts[face], faceStarts[face + 1]);
    const corners = Array.from(loop, vertex);
    const height = faceCount > 2 ? dot(normal(face), minus(corners[0], apex)) : 0;
    corners.forEach((corner, i) => {
      const next = corners[(i + 1) % corners.length];
      const before = corners[(i || corners.length) - 1];
      solidAngles[loop[i]] -= angleBetween(minus(next, corner), minus(before, corner));
      if (i === 0 || i === corners.length - 1) return;
      const area = length(crossOf(minus(corner, corners[0]), minus(next, corners[0]))) / 2;
      pieces.push(
        { rank: 3, size: (area * height) / 3, centre: meanOf(apex, corners[0], corner, next) },
        { rank: 2, size: area, centre: meanOf(corners[0], corner, next) },
      );
    });
  }
  for (let at = 0; at < edges.length; at += EDGE_SIZE) {
    const [tail, head, front, back] = edges.subarray(at, at + EDGE_SIZE);
    const wedge = faceCount > 0 ? angleBetween(normal(front), normal(back)) : 2 * Math.PI;
    pieces.push(lineBetween(vertex(tail), vertex(head), wedge / 2));
  }
  solidAngles.forEach((angle, index) => pieces.push({ rank: 0, size: angle / 3, centre: vertex(index) }));
  return pieces;
}

const transform = new Float64Array(TRANSFORM_SIZE);

const KIT: MeasureKit<3> = {
  dimension: 3,
  hullGeometry,
  piecesOf,
  createPart,
  place(point, { pose }) {
    readTransform(transform, pose, 'pose');
    space.transformPoint(point, transform, point);
  },
};

/**
 * Finds the centre of a shape's volume, in the shape's frame: the natural pivot to turn it about. A shape
 * whose parts have no volume, such as any mesh, gives the centre of their area. `convex` shapes, rounded
 * cones, and curved parts of a composite are sampled.
 *
 * @param shape - Any bounded shape; or points, which stand for their convex hull.
 * @returns `out`.
 * @example
 * ```ts
 * import { centroid, hull } from '@carom/shapes';
 *
 * const rock = hull({ points: [[0, 0, 0], [4, 0, 0], [0, 4, 0], [0, 0, 4]] });
 * console.log(centroid([0, 0, 0], rock).map(Math.round).join(' ')); // 1 1 1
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

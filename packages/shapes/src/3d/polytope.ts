import type { Polytope } from '@carom/core';
import type { Geometry, SupportVertex } from '../convex.js';
import { writeBoundingBall } from '../points.js';
import { boxCorner, farthestVertex, vertexScanner } from './support-vertex.js';

/** The geometry of a polytope grown by a radius. */
export function polytopeGeometry(
  polytope: Polytope,
  radius: number,
  supportVertex: SupportVertex = polytope.halfExtents ? boxCorner : vertexScanner(polytope.vertices),
): Geometry<3> {
  const boundingBall = writeBoundingBall(new Float64Array(4), polytope.vertices);
  return {
    radius,
    polytope,
    boundingBall,
    supportVertex,
    farthest: farthestVertex(polytope.vertices, supportVertex),
  };
}

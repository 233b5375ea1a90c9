import type { Polytope } from '@carom/core';
import type { Geometry, SupportVertex } from '../convex.js';
import { writeBoundingBall } from '../points.js';
import { capsuleClipper, sphereClipper } from './clip/capsule.js';
import { type Clipper, makeClipLine } from './clip/clipper.js';
import { polyhedronClipper } from './clip/polyhedron.js';
import { boxCorner, farthestVertex, vertexScanner } from './support-vertex.js';

function clipperOf(polytope: Polytope, radius: number): Clipper | undefined {
  const { vertices } = polytope;
  if (vertices.length === 3) return sphereClipper(vertices, radius);
  if (vertices.length === 6) return capsuleClipper(vertices, radius);
  return radius === 0 ? polyhedronClipper(polytope) : undefined;
}

/** The geometry of a polytope grown by a radius. */
export function polytopeGeometry(
  polytope: Polytope,
  radius: number,
  supportVertex: SupportVertex = polytope.halfExtents ? boxCorner : vertexScanner(polytope.vertices),
): Geometry<3> {
  const boundingBall = writeBoundingBall(new Float64Array(4), polytope.vertices);
  const clipper = clipperOf(polytope, radius);
  return {
    radius,
    polytope,
    boundingBall,
    supportVertex,
    clipLine: clipper && makeClipLine(boundingBall, radius, clipper),
    farthest: farthestVertex(polytope.vertices, supportVertex),
  };
}

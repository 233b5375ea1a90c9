import type { Polytope } from '@carom/core/2d';
import { clipPolygon } from '@carom/core/internal/2d';
import type { Geometry, SupportVertex } from '../convex.js';
import { planarHull } from '../planar-hull.js';
import { pickPoints, writeBoundingBall } from '../points.js';
import { normalize } from '../vector.js';

const normal = new Float64Array(2);

/** Writes the plane of each side. */
export function writePlanes({ vertices, planes }: Polytope): void {
  for (let side = 0; 3 * side < planes.length; side++) {
    const x = vertices[2 * side];
    const y = vertices[2 * side + 1];
    const next = (2 * side + 2) % vertices.length;
    normal[0] = vertices[next + 1] - y;
    normal[1] = x - vertices[next];
    normalize(normal);
    planes[3 * side] = normal[0];
    planes[3 * side + 1] = normal[1];
    planes[3 * side + 2] = normal[0] * x + normal[1] * y;
  }
}

export function polytopeOf(vertices: Float64Array): Polytope {
  const count = vertices.length / 2;
  const planes = new Float64Array(count > 1 ? 3 * count : 0);
  const isBox = count === 4 && vertices.every((value, i) => Math.abs(value) === vertices[4 + (i & 1)]);
  const polytope = { vertices, planes, halfExtents: isBox ? vertices.slice(4, 6) : undefined };
  writePlanes(polytope);
  return polytope;
}

function scanner(vertices: Float64Array): SupportVertex {
  return (direction) => {
    const x = direction[0];
    const y = direction[1];
    let best = 0;
    let most = x * vertices[0] + y * vertices[1];
    for (let i = 2; i < vertices.length; i += 2) {
      const reach = x * vertices[i] + y * vertices[i + 1];
      if (reach > most) {
        most = reach;
        best = i;
      }
    }
    return best >> 1;
  };
}

/** The geometry of a convex polygon grown by a radius. Its vertices are ordered as `planarHull` gives them. */
export function polygonGeometry(vertices: Float64Array, radius: number): Geometry<2> {
  const supportVertex = scanner(vertices);
  const geometry: Geometry<2> = {
    clipLine: (out, ray) => clipPolygon(out, ray, geometry),
    radius,
    polytope: polytopeOf(vertices),
    boundingBall: writeBoundingBall(new Float64Array(3), vertices),
    supportVertex,
    farthest(vector): void {
      const at = 2 * supportVertex(vector, -1);
      vector[0] = vertices[at];
      vector[1] = vertices[at + 1];
    },
  };
  return geometry;
}

/** The geometry of the hull of any points, grown by a radius. */
export function hullGeometry(points: Float64Array, radius: number): Geometry<2> {
  return polygonGeometry(pickPoints(points, planarHull(points), 2), radius);
}

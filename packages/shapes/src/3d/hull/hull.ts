import type { ConvexShape, Points, Polytope } from '@carom/core';
import type { Geometry } from '../../convex.js';
import { planarHull } from '../../planar-hull.js';
import { nestPoints, pickPoints } from '../../points.js';
import { readCloud } from '../../read.js';
import { polytopeGeometry } from '../polytope.js';
import { Convex3d } from '../shape.js';
import { boxPolytope, flatPolytope, pointPolytope, segmentPolytope } from '../simple-polytopes.js';
import { vertexFinder } from '../support-table.js';
import { trueCorners } from './corners.js';
import { facetsOf, solidPolytope } from './faces.js';
import { type Grid, normalOf, snapToGrid, spanningPoints } from './grid.js';
import { quickhull } from './quickhull.js';

/** The corners of points that share a plane, counter-clockwise about its normal. */
function flatCorners({ points, rounding }: Grid, normal: Float64Array): number[] {
  const sizes = normal.map(Math.abs);
  const dropped = sizes.indexOf(Math.max(...sizes));
  const shadow = new Float64Array((points.length / 3) * 2);
  for (let i = 0; i < shadow.length; i++) shadow[i] = points[3 * (i >> 1) + ((dropped + 1 + (i & 1)) % 3)];
  const loop = planarHull(shadow, rounding);
  return normal[dropped] > 0 ? loop : loop.reverse();
}

/** Half the sides of eight vertices that are the corners of a box about the origin. */
function halfExtentsOf(vertices: Float64Array): Float64Array | undefined {
  const isBox = vertices.length === 24 && vertices.every((x, i) => Math.abs(x) === Math.abs(vertices[i % 3]));
  return isBox ? vertices.slice(0, 3).map(Math.abs) : undefined;
}

/** A convex hull, and its vertices in the order from which it is built again to the bit. */
interface Hull {
  readonly polytope: Polytope;
  readonly corners: Float64Array;
}

/** Hulls the points, then their corners, and so on until every point is a corner. That seldom takes three rounds. */
export function convexHull(cloud: Float64Array): Hull {
  for (let corners = cloud; ;) {
    const count = corners.length / 3;
    const grid = snapToGrid(corners);
    let kept = spanningPoints(grid);
    if (count === 1) return { corners, polytope: pointPolytope(corners) };
    if (count === 2 && kept.length === 2) return { corners, polytope: segmentPolytope(corners) };
    if (kept.length === 3) {
      const normal = normalOf(grid.points, kept[0], kept[1], kept[2]);
      kept = flatCorners(grid, normal);
      if (kept.length === count)
        return { corners, polytope: flatPolytope(pickPoints(corners, kept, 3), normal) };
    } else if (kept.length === 4) {
      const surface = quickhull(grid.points, kept);
      const facets = facetsOf(grid, surface);
      kept = trueCorners(grid, surface, facets.normals);
      if (kept.length === count) {
        const halfExtents = halfExtentsOf(corners);
        const polytope = halfExtents
          ? boxPolytope(halfExtents)
          : solidPolytope(corners, grid, surface, facets);
        return { corners, polytope };
      }
    }
    corners = pickPoints(corners, kept, 3);
  }
}

function geometryOf(polytope: Polytope, radius: number): Geometry<3> {
  return polytopeGeometry(polytope, radius, polytope.halfExtents ? undefined : vertexFinder(polytope));
}

/** The geometry of the hull of any points, grown by a radius. */
export function hullGeometry(points: Float64Array, radius: number): Geometry<3> {
  return geometryOf(convexHull(points).polytope, radius);
}

/**
 * Makes the smallest convex shape that holds some points. Coplanar faces are merged, and points that span no
 * volume give a flat polygon, a segment or a point.
 *
 * @example
 * ```ts
 * import { hull } from '@carom/shapes';
 *
 * const positions = new Float32Array([0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0.5, 0.5, 0.5]);
 * const rock = hull({ points: positions }); // a tetrahedron
 * ```
 */
export function hull(record: {
  /** One or more points in the shape's frame, in any order. They may repeat, or lie inside. */
  readonly points: Points;
}): ConvexShape {
  const { polytope, corners } = convexHull(readCloud(record, 3));
  return new Convex3d('hull', geometryOf(polytope, 0), () => ({ points: nestPoints(corners, 3) }));
}

// The convex hull of any 3D points. They are snapped to a grid, on which `quickhull.ts` is exact; `faces.ts`
// then drops the corners and edges that only rounding made. Points that span no volume give a polygon, a
// segment or a point.
import type { ConvexShape, PointLayout, Points, Polytope } from '@carom/core';
import { checkKeys } from '@carom/math/internal';
import type { Geometry } from '../../convex.js';
import { shadowHull } from '../../hull/planar-hull.js';
import { nestPoints, pickPoints } from '../../points.js';
import { CLOUD_KEYS, readCloud } from '../../read.js';
import { polytopeGeometry } from '../polytope/geometry.js';
import {
  boxPolytope,
  flatPolytope,
  newPolytope,
  pointPolytope,
  segmentPolytope,
} from '../polytope/polytope.js';
import { vertexFinder } from '../polytope/support-table.js';
import { Convex3d } from '../shape.js';
import { facetsOf, solidPolytope, trueCorners } from './faces.js';
import { type Grid, normalOf, snapToGrid, sortByPlace, spanningPoints } from './grid.js';
import { outlineFinder } from './outlines.js';
import { Quickhull } from './quickhull.js';

/** Half the sides of eight vertices that are the corners of a box about the origin. */
function halfExtentsOf(vertices: Float64Array): Float64Array | undefined {
  const isBox = vertices.length === 24 && vertices.every((x, i) => Math.abs(x) === Math.abs(vertices[i % 3]));
  return isBox ? vertices.slice(0, 3).map(Math.abs) : undefined;
}

/** A convex hull, and few points from which it is built again to the bit. */
interface Hull {
  readonly polytope: Polytope;
  readonly source: Float64Array;
}

/** A round with this many corners is not run again just to shed a few points that lie inside. */
const MANY_CORNERS = 4096;

/** Each round gives the hull, or else the points that it needs. */
function flatRound(points: Float64Array, grid: Grid, [a, b, c]: number[]): Polytope | number[] {
  const normal = normalOf(grid.points, a, b, c);
  const corners = shadowHull(grid.points, normal, grid.rounding);
  return 3 * corners.length < points.length ? corners : flatPolytope(pickPoints(points, corners, 3), normal);
}

function solidRound(points: Float64Array, grid: Grid, tetrahedron: number[]): Polytope | number[] {
  const surface = new Quickhull(grid).run(tetrahedron);
  const facets = facetsOf(grid, surface);
  const corners = trueCorners(grid, surface, facets.normals);
  const shed = points.length / 3 - corners.length;
  // By Euler's formula, this many half-edges means that every point on the surface is a corner.
  const isClean = surface.corners.length === 6 * (corners.length - 2);
  if (!isClean || shed > (corners.length < MANY_CORNERS ? 0 : corners.length)) return corners;
  const halfExtents = halfExtentsOf(points);
  if (halfExtents) return boxPolytope(halfExtents);
  return solidPolytope(points, corners, grid, surface, facets);
}

/** Hulls the points, then those that proved needed, and so on. That seldom takes more than two rounds. */
export function convexHull(cloud: Float64Array): Hull {
  for (let source = sortByPlace(cloud); ;) {
    const grid = snapToGrid(source);
    const span = spanningPoints(grid);
    if (source.length === 3) return { source, polytope: pointPolytope(source) };
    if (source.length === 6 && span.length === 2) return { source, polytope: segmentPolytope(source) };
    const outcome = span.length < 3 ? span : (span.length === 3 ? flatRound : solidRound)(source, grid, span);
    if (!Array.isArray(outcome)) return { source, polytope: outcome };
    source = sortByPlace(pickPoints(source, outcome, 3));
  }
}

function geometryOf(polytope: Polytope, radius: number): Geometry<3> {
  if (polytope.halfExtents) return polytopeGeometry(polytope, radius);
  const outlined = newPolytope(
    polytope.vertices,
    polytope.planes,
    polytope,
    undefined,
    outlineFinder(polytope),
  );
  return polytopeGeometry(outlined, radius, vertexFinder(outlined));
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
export function hull(
  record: PointLayout & {
    /** One or more points in the shape's frame, in any order. They may repeat, or lie inside. */
    readonly points: Points;
  },
): ConvexShape {
  checkKeys(record, CLOUD_KEYS, 'record', 'hull');
  const { polytope, source } = convexHull(readCloud(record, 3));
  return new Convex3d('hull', geometryOf(polytope, 0), () => ({ points: nestPoints(source, 3) }));
}

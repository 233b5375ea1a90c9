// The geometry of a convex polygon, which is also the core of a circle, a capsule or a rounded box; and
// polygons that a composite overwrites with one part after another.
import type { ConvexShape, Polytope } from '@carom/core/2d';
import { clipPolygon, polygons } from '@carom/core/kit/2d';
import type { ClipLine, Geometry, SupportVertex } from '../../convex.js';
import { planarHull } from '../../hull/planar-hull.js';
import { normalizeOrX } from '../../normalize.js';
import { nestPoints, pickPoints, writeBoundingBall } from '../../points.js';
import { Convex2d } from '../shape.js';

const { walkToVertex } = polygons;

const normal = new Float64Array(2);

/** Writes the plane of each side. */
function writePlanes({ vertices, planes }: Polytope): void {
  for (let side = 0; 3 * side < planes.length; side++) {
    const x = vertices[2 * side];
    const y = vertices[2 * side + 1];
    const next = (2 * side + 2) % vertices.length;
    normal[0] = vertices[next + 1] - y;
    normal[1] = x - vertices[next];
    normalizeOrX(normal);
    planes[3 * side] = normal[0];
    planes[3 * side + 1] = normal[1];
    planes[3 * side + 2] = normal[0] * x + normal[1] * y;
  }
}

function polytopeOf(vertices: Float64Array, halfExtents?: Float64Array): Polytope {
  const count = vertices.length / 2;
  const polytope = { vertices, planes: new Float64Array(count > 1 ? 3 * count : 0), halfExtents };
  writePlanes(polytope);
  return polytope;
}

/** The geometry of a convex polygon grown by a radius. Its vertices are ordered as `planarHull` gives them. */
export function polygonGeometry(
  vertices: Float64Array,
  radius: number,
  halfExtents?: Float64Array,
): Geometry<2> {
  const polytope = polytopeOf(vertices, halfExtents);
  const supportVertex: SupportVertex = (direction) => walkToVertex(polytope.planes, direction, 0);
  return {
    radius,
    polytope,
    boundingBall: writeBoundingBall(new Float64Array(3), vertices),
    supportVertex,
    farthest(vector): void {
      const at = 2 * supportVertex(vector, -1);
      vector[0] = vertices[at];
      vector[1] = vertices[at + 1];
    },
  };
}

/** The geometry of the hull of any points, grown by a radius. */
export function hullGeometry(points: Float64Array, radius: number): Geometry<2> {
  const vertices = pickPoints(points, planarHull(points), 2);
  const isBox =
    vertices.length === 8 && vertices.every((value, i) => Math.abs(value) === vertices[4 + (i & 1)]);
  return polygonGeometry(vertices, radius, isBox ? vertices.slice(4, 6) : undefined);
}

/** The closed-form clip of any geometry that has one. Core clips polygons, a user's as well as ours. */
export function clipLineOf(geometry: Geometry<2>): ClipLine | undefined {
  const isPolygon = geometry.polytope && geometry.boundingBall;
  return geometry.clipLine ?? (isPolygon && ((out, ray) => clipPolygon(out, ray, geometry)));
}

/** What a scratch polygon may turn out to be. Both view the same vertices. */
interface Forms {
  readonly whole: Polytope;
  readonly point: Polytope;
}

const scratchForms = new WeakMap<ConvexShape, Forms>();

/** Makes a segment or a polygon for `setPolygon` to overwrite, as a composite's part. */
export function createScratchPolygon(cornerCount: number, radius = 0): ConvexShape {
  const vertices = new Float64Array(2 * cornerCount);
  const type = cornerCount === 2 ? 'segment' : 'polygon';
  const core = (): object => ({ points: nestPoints(vertices, 2) });
  const describe = radius > 0 ? (): object => ({ shape: { type, ...core() }, radius }) : core;
  const shape = new Convex2d(radius > 0 ? 'rounded' : type, polygonGeometry(vertices, radius), describe);
  scratchForms.set(shape, { whole: shape.polytope as Polytope, point: polytopeOf(vertices.subarray(0, 2)) });
  return shape;
}

/**
 * Overwrites a scratch polygon with the corners at `corners[at]`, which turn from +x toward +y. Only a
 * segment's may coincide. It allocates nothing.
 */
export function setPolygon(shape: ConvexShape, corners: Float64Array, at: number): void {
  const { whole, point } = scratchForms.get(shape) as Forms;
  const { vertices } = whole;
  for (let i = 0; i < vertices.length; i++) vertices[i] = corners[at + i];
  writePlanes(whole);
  writeBoundingBall(shape.boundingBall as Float64Array, vertices);
  (shape as Convex2d).polytope = vertices[0] === vertices[2] && vertices[1] === vertices[3] ? point : whole;
}

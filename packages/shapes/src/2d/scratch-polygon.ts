import type { ConvexShape, Polytope } from '@carom/core/2d';
import { nestPoints, writeBoundingBall } from '../points.js';
import { polygonGeometry, polytopeOf, writePlanes } from './polytope.js';
import { Convex2d } from './shape.js';

/** What a scratch polygon may turn out to be. Both view the same vertices. */
interface Forms {
  readonly whole: Polytope;
  readonly point: Polytope;
}

const scratchForms = new WeakMap<ConvexShape, Forms>();

/** Makes a segment or a quadrilateral for `setPolygon` to overwrite, as a composite's part. */
export function createScratchPolygon(cornerCount: 2 | 4): ConvexShape {
  const vertices = new Float64Array(2 * cornerCount);
  const type = cornerCount === 2 ? 'segment' : 'polygon';
  const shape = new Convex2d(type, polygonGeometry(vertices, 0), () => ({ points: nestPoints(vertices, 2) }));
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

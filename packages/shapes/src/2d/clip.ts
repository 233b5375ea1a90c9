import { clipPolygon } from '@carom/core/internal/2d';
import type { ClipLine, Geometry } from '../convex.js';

/** The closed-form clip of any geometry that has one. A polygon does not carry its own, to keep bundles small. */
export function clipLineOf(geometry: Geometry<2>): ClipLine | undefined {
  const isPolygon = geometry.polytope && geometry.boundingBall;
  return geometry.clipLine ?? (isPolygon && ((out, ray) => clipPolygon(out, ray, geometry)));
}

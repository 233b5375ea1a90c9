import { planarHull } from '../../planar-hull.js';

/** The corners of points that share a plane, by index, counter-clockwise about its normal. */
export function shadowHull(points: Float64Array, normal: Float64Array, rounding?: number): number[] {
  const sizes = normal.map(Math.abs);
  const dropped = sizes.indexOf(Math.max(...sizes));
  const shadow = new Float64Array((points.length / 3) * 2);
  for (let i = 0; i < shadow.length; i++) shadow[i] = points[3 * (i >> 1) + ((dropped + 1 + (i & 1)) % 3)];
  const loop = planarHull(shadow, rounding);
  return normal[dropped] > 0 ? loop : loop.reverse();
}

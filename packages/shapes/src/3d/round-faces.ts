import type { Face } from '@carom/core';
import type { SupportingFace } from '../convex.js';

/** Below this, a squared length has lost digits to underflow. */
export const MIN_SQUARED = 1e-280;

/** A cap is shown as this many fixed points of its rim, so that a resting patch never shifts. */
const RIM_POINTS = 16;

/** The cosines of 0, 22.5, 45 ... degrees. A quarter turn back gives the sines. */
const NEAR = 0.9238795325112867;
const HALF = 0.7071067811865476;
const FAR = 0.3826834323650898;
const COSINES = [1, NEAR, HALF, FAR, 0, -FAR, -HALF, -NEAR, -1, -NEAR, -HALF, -FAR, 0, FAR, HALF, NEAR];

/** Ids: the lower rim's points, the upper rim's, then the two ends of the line along the side. */
const UPPER_RIM = RIM_POINTS;
const SIDE_LINE = 2 * RIM_POINTS;

/** Finds the cap, or the line up the side, of a solid about y whose radius goes evenly from bottom to top. */
export function frustumFace(bottomRadius: number, topRadius: number, halfHeight: number): SupportingFace {
  const taper = bottomRadius - topRadius;
  const slant = Math.sqrt(4 * halfHeight * halfHeight + taper * taper);

  const writeCap = (out: Face, isTop: boolean): void => {
    const radius = isTop ? topRadius : bottomRadius;
    out.count = RIM_POINTS;
    for (let i = 0; i < RIM_POINTS; i++) {
      out.points[3 * i] = radius * COSINES[i];
      out.points[3 * i + 1] = (isTop ? 1 : -1) * halfHeight;
      out.points[3 * i + 2] = radius * COSINES[(i + (isTop ? 4 : 12)) % RIM_POINTS];
      out.ids[i] = isTop ? UPPER_RIM + i : i;
    }
  };

  return (out, direction) => {
    const y = direction[1];
    const squared = direction[0] * direction[0] + direction[2] * direction[2];
    const radial = squared > MIN_SQUARED ? Math.sqrt(squared) : 0;
    const sideFacing = halfHeight > 0 ? (2 * halfHeight * radial + taper * y) / slant : -1;
    if ((y < 0 || topRadius > 0) && Math.abs(y) >= sideFacing) {
      writeCap(out, y > 0);
      return;
    }
    const x = radial > 0 ? direction[0] / radial : 1;
    const z = radial > 0 ? direction[2] / radial : 0;
    out.count = 2;
    for (let end = 0; end < 2; end++) {
      const radius = end ? topRadius : bottomRadius;
      out.points[3 * end] = radius * x;
      out.points[3 * end + 1] = (2 * end - 1) * halfHeight;
      out.points[3 * end + 2] = radius * z;
      out.ids[end] = SIDE_LINE + end;
    }
  };
}

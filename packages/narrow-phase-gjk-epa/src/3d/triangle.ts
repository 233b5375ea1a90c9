import { workspace } from './difference.js';

const { points } = workspace;

/** Below this squared sine of its corner, a plain cross product loses more than four bits. */
const SLIVER = 1 / 256;

/** Writes a normal, not unit, of the counter-clockwise side of a triangle of vertices. */
export function findNormal(out: Float64Array, at: number, p: number, q: number, r: number): void {
  const ux = points[q] - points[p];
  const uy = points[q + 1] - points[p + 1];
  const uz = points[q + 2] - points[p + 2];
  let vx = points[r] - points[p];
  let vy = points[r + 1] - points[p + 1];
  let vz = points[r + 2] - points[p + 2];
  const uu = ux * ux + uy * uy + uz * uz;
  const uv = ux * vx + uy * vy + uz * vz;
  if (uv * uv > (1 - SLIVER) * uu * (vx * vx + vy * vy + vz * vz)) {
    // With square edges, the normal is right for corners that are off by no more than rounding.
    const along = uv / uu;
    vx -= along * ux;
    vy -= along * uy;
    vz -= along * uz;
  }
  out[at] = uy * vz - uz * vy;
  out[at + 1] = uz * vx - ux * vz;
  out[at + 2] = ux * vy - uy * vx;
}

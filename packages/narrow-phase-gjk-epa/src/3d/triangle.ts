import { workspace } from './workspace.js';

const { points } = workspace;

/**
 * Writes a normal, not unit, of the counter-clockwise side of a triangle of vertices. The edges are first made
 * square to each other, so that even a sliver's corners lie within rounding of the plane.
 */
export function findNormal(out: Float64Array, at: number, p: number, q: number, r: number): void {
  const ux = points[q] - points[p];
  const uy = points[q + 1] - points[p + 1];
  const uz = points[q + 2] - points[p + 2];
  const vx = points[r] - points[p];
  const vy = points[r + 1] - points[p + 1];
  const vz = points[r + 2] - points[p + 2];
  const uu = ux * ux + uy * uy + uz * uz;
  const uv = ux * vx + uy * vy + uz * vz;
  const hx = uu * vx - uv * ux;
  const hy = uu * vy - uv * uy;
  const hz = uu * vz - uv * uz;
  out[at] = uy * hz - uz * hy;
  out[at + 1] = uz * hx - ux * hz;
  out[at + 2] = ux * hy - uy * hx;
}

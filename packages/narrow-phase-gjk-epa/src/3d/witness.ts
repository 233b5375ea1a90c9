import { pinnedNumbers } from '@carom/core/internal';
import { ON_A, workspace } from './workspace.js';

const { points, simplex, state } = workspace;

/** The point of the difference that `findWitness` found, then the point of A's core that it comes from. */
export const witness = pinnedNumbers(6);

/** Finds the point of the simplex that is nearest the origin, or some point of it if that lies off its side. */
export function findWitness(): void {
  let p = simplex[0];
  let q = state.count > 1 ? simplex[1] : p;
  let r = state.count > 2 ? simplex[2] : p;
  let height = 0;
  if (state.count > 2) {
    // Measuring up from the longest edge keeps the point true even in a sliver, whose weights are not.
    for (let turn = 0; turn < 2 && !isLongestEdge(p, q, r); turn++) {
      const first = p;
      p = q;
      q = r;
      r = first;
    }
    const ux = points[q] - points[p];
    const uy = points[q + 1] - points[p + 1];
    const uz = points[q + 2] - points[p + 2];
    let vx = points[r] - points[p];
    let vy = points[r + 1] - points[p + 1];
    let vz = points[r + 2] - points[p + 2];
    const uu = ux * ux + uy * uy + uz * uz;
    const along = (ux * vx + uy * vy + uz * vz) / uu;
    vx -= along * ux;
    vy -= along * uy;
    vz -= along * uz;
    const foot = (ux * points[p] + uy * points[p + 1] + uz * points[p + 2]) / uu;
    const rise =
      vx * (foot * ux - points[p]) + vy * (foot * uy - points[p + 1]) + vz * (foot * uz - points[p + 2]);
    if (rise > 0) height = Math.min(1, rise / (vx * vx + vy * vy + vz * vz));
  }

  // At that height the triangle is a segment parallel to the edge from p to q.
  let run = 0;
  let squaredLength = 0;
  for (let axis = 0; axis < 3; axis++) {
    const edge = points[q + axis] - points[p + axis];
    run -= edge * (points[p + axis] + height * (points[r + axis] - points[p + axis]));
    squaredLength += edge * edge;
  }
  const width = run > 0 ? Math.min(1 - height, run / squaredLength) : 0;
  for (let i = 0; i < ON_A + 3; i++) {
    const start = points[p + i];
    witness[i] = start + width * (points[q + i] - start) + height * (points[r + i] - start);
  }
}

function isLongestEdge(p: number, q: number, r: number): boolean {
  let pq = 0;
  let qr = 0;
  let rp = 0;
  for (let axis = 0; axis < 3; axis++) {
    const u = points[q + axis] - points[p + axis];
    const v = points[r + axis] - points[p + axis];
    pq += u * u;
    qr += (v - u) * (v - u);
    rp += v * v;
  }
  return pq >= qr && pq >= rp;
}

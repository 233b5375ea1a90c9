import type { Contact } from '@carom/core';
import { aFromB } from '@carom/core/internal/3d';
import { query } from './query.js';

// The fifteen axes are numbered: A's three, B's three, then 6 + 3i + j for A's axis i across B's axis j.

/** Stands for an axis that shows a gap beyond reach. */
export const BEYOND_REACH = -1;

/** Far below any squared length, it makes the gap of parallel edges -Infinity where it would be 0 / 0. */
const TINY = 1e-200;

/** The gap on each face axis, and its signed square on each edge axis. */
const gaps = new Float64Array(15);

/** Column j is B's axis j, and the last three numbers are B's centre. A local name lets V8 fold it. */
const m = aFromB;

/** Returns the axis with the widest gap between two boxes, and writes that gap; or returns `BEYOND_REACH`. */
export function findBoxAxis(out: Contact, halfA: Float64Array, halfB: Float64Array): number {
  const { reach, slack } = query;
  measureFaceAxes(halfA, halfB);
  const faceAxis = wider(wider(wider(0, 1), wider(2, 3)), wider(4, 5));
  const faceGap = gaps[faceAxis];
  if (faceGap > reach) return BEYOND_REACH;

  measureEdgeAxes(halfA, halfB);
  const edgeAxis = wider(wider(wider(wider(6, 7), wider(8, 9)), wider(wider(10, 11), wider(12, 13))), 14);
  const edgeGap = (1 - 2 * +(gaps[edgeAxis] < 0)) * Math.sqrt(Math.abs(gaps[edgeAxis]));
  if (edgeGap > reach) return BEYOND_REACH;
  // An edge must win by more than rounding, so that boxes that lie face to face get that face's normal.
  gaps[edgeAxis] = edgeGap;
  const axis = faceAxis + (edgeAxis - faceAxis) * +(edgeGap > faceGap + slack);
  out.distance = gaps[axis];
  return axis;
}

function measureFaceAxes(halfA: Float64Array, halfB: Float64Array): void {
  const a0 = halfA[0];
  const a1 = halfA[1];
  const a2 = halfA[2];
  const b0 = halfB[0];
  const b1 = halfB[1];
  const b2 = halfB[2];
  const x = m[9];
  const y = m[10];
  const z = m[11];
  gaps[0] = Math.abs(x) - a0 - (b0 * Math.abs(m[0]) + b1 * Math.abs(m[1]) + b2 * Math.abs(m[2]));
  gaps[1] = Math.abs(y) - a1 - (b0 * Math.abs(m[3]) + b1 * Math.abs(m[4]) + b2 * Math.abs(m[5]));
  gaps[2] = Math.abs(z) - a2 - (b0 * Math.abs(m[6]) + b1 * Math.abs(m[7]) + b2 * Math.abs(m[8]));
  const extent0 = a0 * Math.abs(m[0]) + a1 * Math.abs(m[3]) + a2 * Math.abs(m[6]);
  const extent1 = a0 * Math.abs(m[1]) + a1 * Math.abs(m[4]) + a2 * Math.abs(m[7]);
  const extent2 = a0 * Math.abs(m[2]) + a1 * Math.abs(m[5]) + a2 * Math.abs(m[8]);
  gaps[3] = Math.abs(x * m[0] + y * m[3] + z * m[6]) - b0 - extent0;
  gaps[4] = Math.abs(x * m[1] + y * m[4] + z * m[7]) - b1 - extent1;
  gaps[5] = Math.abs(x * m[2] + y * m[5] + z * m[8]) - b2 - extent2;
}

/** Picks the axis with the wider gap, or the first if they tie, with no branch to mispredict. */
function wider(first: number, second: number): number {
  return first + (second - first) * +(gaps[second] > gaps[first]);
}

function measureEdgeAxes(halfA: Float64Array, halfB: Float64Array): void {
  const b0 = halfB[0];
  const b1 = halfB[1];
  const b2 = halfB[2];
  for (let i = 0, u = 1, v = 2; i < 3; i++, u = v, v = i - 1) {
    // Seen along A's axis i, with u and v its other two, B's axis j is (uj, vj) and its centre is (cu, cv).
    const u0 = m[3 * u];
    const u1 = m[3 * u + 1];
    const u2 = m[3 * u + 2];
    const v0 = m[3 * v];
    const v1 = m[3 * v + 1];
    const v2 = m[3 * v + 2];
    const cu = m[9 + u];
    const cv = m[9 + v];
    const au = halfA[u];
    const av = halfA[v];
    // These equal entries of the matrix, but only as products do they keep their digits near parallel.
    const s01 = Math.abs(u0 * v1 - v0 * u1);
    const s02 = Math.abs(u0 * v2 - v0 * u2);
    const s12 = Math.abs(u1 * v2 - v1 * u2);
    // Each gap is scaled by the sine between the two edges. Signed squares compare them without a root.
    const gap0 = Math.abs(cv * u0 - cu * v0) - au * Math.abs(v0) - av * Math.abs(u0) - b1 * s01 - b2 * s02;
    const gap1 = Math.abs(cv * u1 - cu * v1) - au * Math.abs(v1) - av * Math.abs(u1) - b0 * s01 - b2 * s12;
    const gap2 = Math.abs(cv * u2 - cu * v2) - au * Math.abs(v2) - av * Math.abs(u2) - b0 * s02 - b1 * s12;
    gaps[6 + 3 * i] = (gap0 * Math.abs(gap0) - TINY) / (u0 * u0 + v0 * v0);
    gaps[7 + 3 * i] = (gap1 * Math.abs(gap1) - TINY) / (u1 * u1 + v1 * v1);
    gaps[8 + 3 * i] = (gap2 * Math.abs(gap2) - TINY) / (u2 * u2 + v2 * v2);
  }
}

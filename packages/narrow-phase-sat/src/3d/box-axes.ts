import type { Contact } from '@carom/core';
import { aFromB, TRANSLATION } from '@carom/core/internal/3d';
import { query } from './query.js';

/** The fifteen axes: A's three, B's three, then `FIRST_EDGE_AXIS + 3i + j` for A's axis i across B's axis j. */
export const FIRST_AXIS_OF_B = 3;
export const FIRST_EDGE_AXIS = 6;
export const BEYOND_REACH = -1;

/** Edges at a smaller sine than this are parallel but for rounding, and a face's axis does as well. */
const PARALLEL = Number.EPSILON;

const m = aFromB;

/** Returns the axis with the widest gap between two boxes, and writes that gap; or returns `BEYOND_REACH`. */
export function findBoxAxis(out: Contact, halfA: Float64Array, halfB: Float64Array): number {
  const { reach } = query;
  const b0 = halfB[0];
  const b1 = halfB[1];
  const b2 = halfB[2];
  let best = -Infinity;
  let bestAxis = 0;

  for (let i = 0; i < 3; i++) {
    const extentB = b0 * Math.abs(m[3 * i]) + b1 * Math.abs(m[3 * i + 1]) + b2 * Math.abs(m[3 * i + 2]);
    const gapA = Math.abs(m[TRANSLATION + i]) - halfA[i] - extentB;
    const x = m[i];
    const y = m[3 + i];
    const z = m[6 + i];
    const extentA = halfA[0] * Math.abs(x) + halfA[1] * Math.abs(y) + halfA[2] * Math.abs(z);
    const offset = x * m[TRANSLATION] + y * m[TRANSLATION + 1] + z * m[TRANSLATION + 2];
    const gapB = Math.abs(offset) - halfB[i] - extentA;
    if (gapA > best) {
      best = gapA;
      bestAxis = i;
    }
    if (gapB > best) {
      best = gapB;
      bestAxis = FIRST_AXIS_OF_B + i;
    }
  }
  if (best > reach) return BEYOND_REACH;

  // An edge must win by more than rounding, so that boxes that lie face to face get that face's normal.
  let toBeat = best + query.slack;
  for (let i = 0, u = 1, v = 2; i < 3; i++, u = v, v = i - 1) {
    // Seen along A's axis i, with u and v its other two, B's axis j is (uj, vj).
    const u0 = m[3 * u];
    const u1 = m[3 * u + 1];
    const u2 = m[3 * u + 2];
    const v0 = m[3 * v];
    const v1 = m[3 * v + 1];
    const v2 = m[3 * v + 2];
    // These equal entries of the matrix, but only as products do they keep their digits near parallel.
    const across01 = Math.abs(u0 * v1 - v0 * u1);
    const across02 = Math.abs(u0 * v2 - v0 * u2);
    const across12 = Math.abs(u1 * v2 - v1 * u2);
    for (let j = 0; j < 3; j++) {
      const uj = j === 0 ? u0 : j === 1 ? u1 : u2;
      const vj = j === 0 ? v0 : j === 1 ? v1 : v2;
      const extentB =
        j === 0
          ? b1 * across01 + b2 * across02
          : j === 1
            ? b0 * across01 + b2 * across12
            : b0 * across02 + b1 * across12;
      const extentA = halfA[u] * Math.abs(vj) + halfA[v] * Math.abs(uj);
      const sine = Math.sqrt(uj * uj + vj * vj);
      const scaledGap = Math.abs(m[TRANSLATION + v] * uj - m[TRANSLATION + u] * vj) - extentA - extentB;
      if (scaledGap > toBeat * sine && sine > PARALLEL) {
        best = toBeat = scaledGap / sine;
        if (best > reach) return BEYOND_REACH;
        bestAxis = FIRST_EDGE_AXIS + 3 * i + j;
      }
    }
  }
  out.distance = best;
  return bestAxis;
}

/** Writes the unit direction of an axis, from A toward B. */
export function loadBoxAxis(normal: Float64Array, axis: number): void {
  if (axis < FIRST_AXIS_OF_B) {
    normal[0] = normal[1] = normal[2] = 0;
    normal[axis] = 1;
  } else if (axis < FIRST_EDGE_AXIS) {
    for (let i = 0; i < 3; i++) normal[i] = m[3 * i + axis - FIRST_AXIS_OF_B];
  } else {
    const i = ((axis - FIRST_EDGE_AXIS) / 3) | 0;
    const u = (i + 1) % 3;
    const v = (i + 2) % 3;
    const uj = m[3 * u + (axis % 3)];
    const vj = m[3 * v + (axis % 3)];
    const sine = Math.sqrt(uj * uj + vj * vj);
    normal[i] = 0;
    normal[u] = (0 - vj) / sine;
    normal[v] = uj / sine;
  }
  const offset = normal[0] * m[TRANSLATION] + normal[1] * m[TRANSLATION + 1] + normal[2] * m[TRANSLATION + 2];
  const sign = 1 - 2 * Number(offset < 0);
  for (let i = 0; i < 3; i++) normal[i] = sign * normal[i] + 0;
}

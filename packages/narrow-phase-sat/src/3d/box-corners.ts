import type { Contact } from '@carom/core';
import { aFromB } from '@carom/core/internal/3d';
import { clampToBox } from './box-segment.js';
import { query } from './query.js';
import { aimNormal } from './segments.js';
import { bFromA, invertTransform, turnAround } from './side.js';

/** The gap along a normal from two points is less exact than their distance, by this many times the slack. */
const NORMAL_ROUNDING = 64;

const CORNERS = 8;

const m = aFromB;
const inverse = bFromA;

/** B's corners in A's frame, then A's in B's: each a place, then a measure of how far it is from that box. */
const corners = new Float64Array(2 * CORNERS * 4);

/**
 * Boxes that are apart, and not nearest across their best axis, are nearest at a corner, unless axes tie.
 * Writes the nearest corner's contact, and returns whether the gap along its normal proves it right.
 */
export function meetAtCorner(out: Contact, halfA: Float64Array, halfB: Float64Array): boolean {
  invertTransform(inverse, m);
  const ofB = findNearestCorner(0, halfA, halfB, m);
  const ofA = findNearestCorner(4 * CORNERS, halfB, halfA, inverse);
  const isOfA = corners[ofA + 3] < corners[ofB + 3];
  const at = isOfA ? ofA : ofB;
  const { pointB } = out;
  pointB[0] = corners[at];
  pointB[1] = corners[at + 1];
  pointB[2] = corners[at + 2];
  clampToBox(out, isOfA ? halfB : halfA);
  if (out.distance <= query.near) return false;
  aimNormal(out);
  if (isOfA) turnAround(out);
  return isGapAlongNormal(out, halfA, halfB);
}

/** Lists the other box's corners from `corners[start]` on, and returns where the nearest to this box is. */
function findNearestCorner(
  start: number,
  half: Float64Array,
  otherHalf: Float64Array,
  t: Float64Array,
): number {
  const hx = half[0];
  const hy = half[1];
  const hz = half[2];
  let nearest = start;
  for (let corner = 0, at = start; corner < CORNERS; corner++, at += 4) {
    const p = otherHalf[0] * (2 * (corner & 1) - 1);
    const q = otherHalf[1] * ((corner & 2) - 1);
    const r = otherHalf[2] * (((corner & 4) >> 1) - 1);
    const x = Math.abs((corners[at] = t[0] * p + t[1] * q + t[2] * r + t[9])) - hx;
    const y = Math.abs((corners[at + 1] = t[3] * p + t[4] * q + t[5] * r + t[10])) - hy;
    const z = Math.abs((corners[at + 2] = t[6] * p + t[7] * q + t[8] * r + t[11])) - hz;
    // Twice the squared distance: each term is 0 inside its slab. Neither line has a branch to mispredict.
    corners[at + 3] = x * (x + Math.abs(x)) + y * (y + Math.abs(y)) + z * (z + Math.abs(z));
    nearest += (at - nearest) * +(corners[at + 3] < corners[nearest + 3]);
  }
  return nearest;
}

function isGapAlongNormal({ normal, distance }: Contact, halfA: Float64Array, halfB: Float64Array): boolean {
  const x = normal[0];
  const y = normal[1];
  const z = normal[2];
  const extentA = halfA[0] * Math.abs(x) + halfA[1] * Math.abs(y) + halfA[2] * Math.abs(z);
  const extentB =
    halfB[0] * Math.abs(m[0] * x + m[3] * y + m[6] * z) +
    halfB[1] * Math.abs(m[1] * x + m[4] * y + m[7] * z) +
    halfB[2] * Math.abs(m[2] * x + m[5] * y + m[8] * z);
  const gap = m[9] * x + m[10] * y + m[11] * z - extentA - extentB;
  return distance - gap <= NORMAL_ROUNDING * query.slack;
}

import type { Contact, ConvexShape } from '@carom/core';
import {
  aFromB,
  copyVector,
  transformPoint,
  TRANSLATION,
  unrotate,
  untransformPoint,
} from '@carom/core/internal/3d';
import { BEYOND_REACH, findBoxAxis, FIRST_AXIS_OF_B, FIRST_EDGE_AXIS, loadBoxAxis } from './box-axes.js';
import { clampToBox } from './box-segment.js';
import { searchFeatures } from './features.js';
import { query } from './query.js';
import { aimNormal } from './segments.js';
import { bFromA, invertTransform, loadSides, sideA, sideB, turnAround } from './side.js';

/** The gap along a normal from two points is less exact than their distance, by this many times the slack. */
const NORMAL_ROUNDING = 64;

const m = aFromB;
const axisInA = new Float64Array(3);
const inB = new Float64Array(3);
const cornerA = new Float64Array(3);
const cornerB = new Float64Array(3);

/** Solves for two boxes. */
export function boxBox(out: Contact, a: ConvexShape, b: ConvexShape): boolean {
  const halfA = a.polytope?.halfExtents as Float64Array;
  const halfB = b.polytope?.halfExtents as Float64Array;
  const axis = findBoxAxis(out, halfA, halfB);
  if (axis === BEYOND_REACH) return false;
  const gap = out.distance;
  if (gap <= 0 && !query.needsPoints) return true;

  loadBoxAxis(out.normal, axis);
  loadCorners(out.normal, halfA, halfB);
  if (meetOnAxis(out, axis, halfA, halfB)) return true;
  if (gap > 0) {
    copyVector(axisInA, out.normal);
    if (meetAtCorner(out, halfA, halfB)) return true;
    copyVector(out.normal, axisInA);
    out.distance = gap;
  }

  // Only ties are left, such as faces that lie flat on each other.
  loadSides(a, b);
  searchFeatures(out, sideA, sideB);
  return true;
}

/** Finds the corner of each box that lies farthest toward the other along a direction, in A's frame. */
function loadCorners(normal: Float64Array, halfA: Float64Array, halfB: Float64Array): void {
  unrotate(inB, m, normal);
  for (let i = 0; i < 3; i++) {
    // Signs by arithmetic, since a branch on them cannot be predicted.
    cornerA[i] = halfA[i] * (1 - 2 * Number(normal[i] < 0));
    cornerB[i] = halfB[i] * (2 * Number(inB[i] < 0) - 1);
  }
  transformPoint(cornerB, m, cornerB);
}

/** Writes the points where the features that gave the axis face each other. Returns false if they do not. */
function meetOnAxis(out: Contact, axis: number, halfA: Float64Array, halfB: Float64Array): boolean {
  const { normal, pointA, pointB, distance } = out;
  for (let i = 0; i < 3; i++) {
    pointA[i] = axis < FIRST_AXIS_OF_B ? cornerB[i] - distance * normal[i] : cornerA[i];
  }
  if (axis >= FIRST_EDGE_AXIS) {
    // Slide along A's edge to where B's passes over it.
    const i = ((axis - FIRST_EDGE_AXIS) / 3) | 0;
    const u = (i + 1) % 3;
    const v = (i + 2) % 3;
    const j = axis % 3;
    const uj = m[3 * u + j];
    const vj = m[3 * v + j];
    const along = ((cornerA[u] - cornerB[u]) * uj + (cornerA[v] - cornerB[v]) * vj) / (uj * uj + vj * vj);
    pointA[i] = cornerB[i] + along * m[3 * i + j];
  }
  for (let i = 0; i < 3; i++) pointB[i] = pointA[i] + distance * normal[i];
  untransformPoint(inB, m, pointB);
  return isInBox(pointA, halfA) && isInBox(inB, halfB);
}

function isInBox(point: Float64Array, half: Float64Array): boolean {
  const { slack } = query;
  return (
    Math.abs(point[0]) - half[0] <= slack &&
    Math.abs(point[1]) - half[1] <= slack &&
    Math.abs(point[2]) - half[2] <= slack
  );
}

/**
 * Boxes that are apart, and not nearest across their best axis, are nearest at a corner, unless axes tie.
 * Writes the nearest corner's contact, and returns whether the gap along its normal proves it right.
 */
function meetAtCorner(out: Contact, halfA: Float64Array, halfB: Float64Array): boolean {
  const { normal, pointA, pointB } = out;
  out.distance = Infinity;
  findNearerCorner(out, halfA, halfB, m);
  invertTransform(bFromA, m);
  if (findNearerCorner(out, halfB, halfA, bFromA)) {
    clampToBox(out, halfB);
    turnAround(out);
  } else {
    clampToBox(out, halfA);
  }
  if (out.distance <= query.near) return false;

  aimNormal(out);
  loadCorners(normal, halfA, halfB);
  let excess = 0;
  for (let i = 0; i < 3; i++) excess += normal[i] * (pointB[i] - cornerB[i] + (cornerA[i] - pointA[i]));
  return excess <= NORMAL_ROUNDING * query.slack;
}

/** If a corner of the other box is nearer to this one than `distance`, writes it to `pointB` and says so. */
function findNearerCorner(
  out: Contact,
  half: Float64Array,
  otherHalf: Float64Array,
  t: Float64Array,
): boolean {
  const hx = half[0];
  const hy = half[1];
  const hz = half[2];
  const before = 4 * out.distance * out.distance;
  let least = before;
  for (let corner = 0; corner < 8; corner++) {
    const p = otherHalf[0] * (2 * (corner & 1) - 1);
    const q = otherHalf[1] * ((corner & 2) - 1);
    const r = otherHalf[2] * (((corner & 4) >> 1) - 1);
    const x = t[0] * p + t[1] * q + t[2] * r + t[TRANSLATION];
    const y = t[3] * p + t[4] * q + t[5] * r + t[TRANSLATION + 1];
    const z = t[6] * p + t[7] * q + t[8] * r + t[TRANSLATION + 2];
    // Twice how far it lies outside each slab, with no branch.
    const dx = Math.abs(x) - hx + Math.abs(Math.abs(x) - hx);
    const dy = Math.abs(y) - hy + Math.abs(Math.abs(y) - hy);
    const dz = Math.abs(z) - hz + Math.abs(Math.abs(z) - hz);
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared < least) {
      least = squared;
      out.pointB[0] = x;
      out.pointB[1] = y;
      out.pointB[2] = z;
    }
  }
  out.distance = 0.5 * Math.sqrt(least);
  return least < before;
}

// Plain geometry on shape records, for judging answers. It shares nothing with the packages.
import { dot, length, rotate, scale, sub, toLocal, unit, type Vector } from './vectors.js';

/** The JSON of a convex shape, with its points nested. */
export interface ShapeRecord {
  type: string;
  radius?: number;
  halfHeight?: number;
  halfExtents?: number[];
  radii?: number[];
  points?: number[][];
}

/** A record at a pose. The rotation is a quaternion, or `[cos, sin]`. */
export interface Placed {
  record: ShapeRecord;
  pose: { position: Vector; rotation: Vector };
}

/** How far a shape reaches from its origin along a local unit direction. */
export function reach(record: ShapeRecord, u: number[]) {
  const { radius = 0, halfHeight = 0 } = record;
  const radial = Math.hypot(u[0], u[2] ?? 0);
  if (record.points) return Math.max(...record.points.map((point) => dot(point, u)));
  if (record.halfExtents) return dot(record.halfExtents, u.map(Math.abs));
  if (record.radii) return length(record.radii.map((r, i) => r * u[i]));
  if (record.type === 'cylinder') return halfHeight * Math.abs(u[1]) + radius * radial;
  if (record.type === 'cone') return Math.max(halfHeight * u[1], radius * radial - halfHeight * u[1]);
  return halfHeight * Math.abs(u[1]) + radius;
}

const worldReach = (body: Placed, n: Vector) => reach(body.record, rotate(body.pose.rotation, n, -1));

/** The signed gap between two bodies along a unit vector. Its maximum over all is their signed distance. */
export function gapAlong(a: Placed, b: Placed, n: Vector) {
  return dot(sub(b.pose.position, a.pose.position), n) - worldReach(a, n) - worldReach(b, scale(n, -1));
}

const STEPS = [-2, -1, 0, 1, 2];
const inPlane = STEPS.flatMap((x) => STEPS.map((y) => [x, y]));
const inSpace = inPlane.flatMap((v) => STEPS.map((z) => [...v, z]));
const DIRECTIONS = [inPlane, inSpace].map((all) => all.filter((v) => length(v) > 0).map(unit));

/** A lower bound on how far a world point lies outside a body. */
export function outside(body: Placed, point: Vector) {
  const local = toLocal(body.pose, point);
  return Math.max(...DIRECTIONS[point.length - 2].map((u) => dot(local, u) - reach(body.record, u)));
}

/** How far a world point lies from the body's supporting plane with this outward normal. */
export function offPlane(body: Placed, point: Vector, n: Vector) {
  return Math.abs(dot(sub(point, body.pose.position), n) - worldReach(body, n));
}

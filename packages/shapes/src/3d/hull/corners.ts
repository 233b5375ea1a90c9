import { writeCross } from './exact.js';
import type { Grid } from './grid.js';
import { nextEdge, type Surface } from './quickhull.js';

const normal = new Float64Array(3);
const part = new Float64Array(3);

/** How far point `p` lies beyond point `q`, along `normal`. */
function leadOver(points: Float64Array, p: number, q: number): number {
  return (
    normal[0] * (points[3 * p] - points[3 * q]) +
    normal[1] * (points[3 * p + 1] - points[3 * q + 1]) +
    normal[2] * (points[3 * p + 2] - points[3 * q + 2])
  );
}

function normalLength(): number {
  return Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
}

function isNearSegment({ points, rounding }: Grid, p: number, a: number, b: number): boolean {
  for (let axis = 0; axis < 3; axis++) normal[axis] = points[3 * b + axis] - points[3 * a + axis];
  const share = Math.min(1, Math.max(0, leadOver(points, p, a) / leadOver(points, b, a)));
  for (let axis = 0; axis < 3; axis++) {
    normal[axis] = points[3 * p + axis] - points[3 * a + axis] - share * normal[axis];
  }
  return normalLength() <= rounding;
}

function isOverTriangle({ points, rounding }: Grid, p: number, triangle: number[]): boolean {
  const [a, b, c] = triangle;
  writeCross(normal, points, a, b, c);
  if (Math.abs(leadOver(points, p, a)) >= rounding * normalLength()) return false;
  return triangle.every((from, i) => {
    writeCross(part, points, from, triangle[(i + 1) % 3], p);
    return part[0] * normal[0] + part[1] * normal[1] + part[2] * normal[2] >= 0;
  });
}

/** Whether a point lies, to within rounding, in the hull of the ring of its neighbours. */
function isAmong(grid: Grid, point: number, ring: number[]): boolean {
  for (let i = 1; i < ring.length; i++) {
    if (i > 1 && isOverTriangle(grid, point, [ring[0], ring[i - 1], ring[i]])) return true;
    for (let j = 0; j < i; j++) if (isNearSegment(grid, point, ring[j], ring[i])) return true;
  }
  return false;
}

/**
 * The points, in order, that are true corners of a surface. Those that only ties or rounding put on it are
 * left out, but never two neighbours at once, since each may be what makes the other needless.
 */
export function trueCorners(grid: Grid, { corners, twins }: Surface, normals: Float64Array): number[] {
  const { points, rounding } = grid;
  const isSeen = new Uint8Array(points.length / 3);
  const isKept = new Uint8Array(points.length / 3);
  const ring: number[] = [];

  for (let first = 0; first < corners.length; first++) {
    const point = corners[first];
    if (isSeen[point]) continue;
    isSeen[point] = 1;
    let size = 0;
    normal[0] = normal[1] = normal[2] = 0;
    for (let edge = first; size === 0 || edge !== first; edge = nextEdge(twins[edge])) {
      ring[size++] = corners[twins[edge]];
      for (let axis = 0; axis < 3; axis++) normal[axis] += normals[edge - (edge % 3) + axis];
    }
    // Nearly every corner stands clear of all its neighbours along the sum of its triangles' normals.
    const needed = rounding * normalLength();
    let isClear = true;
    for (let i = 0; i < size && isClear; i++) isClear = leadOver(points, point, ring[i]) > needed;
    if (isClear || isKept[point] || !isAmong(grid, point, ring.slice(0, size))) isKept[point] = 1;
    else for (let i = 0; i < size; i++) isKept[ring[i]] = 1;
  }

  const kept: number[] = [];
  for (let point = 0; point < isKept.length; point++) if (isKept[point]) kept.push(point);
  return kept;
}

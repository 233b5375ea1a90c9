// Slow, plain geometry that gives the scenes their ground truth. It shares nothing with any contender.
import type { ShapeSpec } from './shapes.js';
import { addScaled, conjugate, dot, rotate, scaled, sub } from './vectors.js';

export interface Placed {
  shape: ShapeSpec;
  position: number[];
  rotation: number[];
}

/** Too short a time for a cast to cross the least gap that a scene starts with. */
const FIRST_STEP = 2e-4;
const TOUCHING = 1e-6;

function farthestPoint(points: Float32Array, stride: number, d: number[]): number[] {
  const dz = stride === 3 ? d[2] : 0;
  let best = -Infinity;
  let at = 0;
  for (let i = 0; i < points.length; i += stride) {
    const reach = points[i] * d[0] + points[i + 1] * d[1] + points[i + stride - 1] * dz;
    if (reach > best) [best, at] = [reach, i];
  }
  return [points[at], points[at + 1], stride === 3 ? points[at + 2] : 0];
}

function localSupport(shape: ShapeSpec, d: number[]): number[] {
  if ('points' in shape) return farthestPoint(shape.points, shape.type === 'hull' ? 3 : 2, d);
  if (shape.type === 'box') return shape.half.map((half, axis) => (d[axis] < 0 ? -half : half));
  const onBall = scaled(d, shape.radius / Math.sqrt(dot(d, d)));
  if (!('halfHeight' in shape)) return onBall;
  const y = d[1] < 0 ? -shape.halfHeight : shape.halfHeight;
  if (shape.type === 'capsule') return addScaled(onBall, [0, 1, 0], y);
  const [x, , z] = scaled(d, shape.radius / (Math.hypot(d[0], d[2]) || 1));
  if (shape.type === 'cylinder') return [x, y, z];
  const rim = [x, -shape.halfHeight, z];
  const apex = [0, shape.halfHeight, 0];
  return dot(rim, d) > dot(apex, d) ? rim : apex;
}

function support({ shape, position, rotation }: Placed, d: number[]): number[] {
  return addScaled(position, rotate(rotation, localSupport(shape, rotate(conjugate(rotation), d))), 1);
}

/** The point of A − B that lies farthest along a direction. */
export function differenceSupport(a: Placed, b: Placed, d: number[]): number[] {
  return sub(support(a, d), support(b, scaled(d, -1)));
}

/** The origin's projection on the simplex `corner` + `edges`, or undefined if it falls outside. */
function projectOrigin(corner: number[], edges: number[][]): number[] | undefined {
  const rows = edges.map((edge) => [...edges.map((other) => dot(edge, other)), -dot(edge, corner)]);
  for (const [i, pivot] of rows.entries()) {
    if (pivot[i] <= 1e-13 * dot(edges[i], edges[i])) return undefined;
    for (const row of rows) {
      if (row === pivot) continue;
      const factor = row[i] / pivot[i];
      for (let k = i; k < row.length; k++) row[k] -= factor * pivot[k];
    }
  }
  const weights = rows.map((row, i) => row[edges.length] / row[i]);
  const isInside = weights.every((weight) => weight > 0) && weights.reduce((sum, x) => sum + x, 0) <= 1;
  return isInside ? edges.reduce((point, edge, i) => addScaled(point, edge, weights[i]), corner) : undefined;
}

/** The distance between two shapes, 0 in overlap: GJK that tries every sub-simplex. */
export function distance(a: Placed, b: Placed): number {
  let nearest = differenceSupport(a, b, sub(b.position, a.position));
  let simplex = [nearest];
  for (let iteration = 0; iteration < 200; iteration++) {
    const squared = dot(nearest, nearest);
    if (squared < 1e-14 || simplex.length === 4) return 0;
    const corner = differenceSupport(a, b, scaled(nearest, -1));
    if (squared - dot(nearest, corner) < 1e-7 * squared) break;
    const previous = simplex;
    for (let subset = 0; subset < 1 << previous.length; subset++) {
      const kept = previous.filter((_, i) => (subset >> i) & 1);
      const point = projectOrigin(
        corner,
        kept.map((vertex) => sub(vertex, corner)),
      );
      if (point && dot(point, point) < dot(nearest, nearest)) [nearest, simplex] = [point, [...kept, corner]];
    }
    if (simplex === previous) break;
  }
  return Math.sqrt(dot(nearest, nearest));
}

/**
 * The share of a translation after which A meets B, or 0 if it never does. The distance is convex in time, so
 * secants drawn from the start approach its first zero and never pass it.
 */
export function castTime(a: Placed, translation: number[], b: Placed): number {
  const gapAt = (time: number): number =>
    distance({ ...a, position: addScaled(a.position, translation, time) }, b);
  let [before, gapBefore] = [0, gapAt(0)];
  for (let time = FIRST_STEP; time <= 1;) {
    const gap = gapAt(time);
    if (gap < TOUCHING) return time;
    if (gap >= gapBefore) break;
    [before, gapBefore, time] = [time, gap, time + (gap * (time - before)) / (gapBefore - gap)];
  }
  return 0;
}

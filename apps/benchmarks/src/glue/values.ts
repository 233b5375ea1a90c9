import type { ShapeSpec } from '../scenes/shapes.js';

export interface Xy {
  x: number;
  y: number;
}

/** The corners of a rectangle or polygon. */
export function outline(shape: ShapeSpec): Xy[] {
  if (!('points' in shape)) throw new Error(`A ${shape.type} has no outline.`);
  const { points } = shape;
  return Array.from({ length: points.length / 2 }, (_, i) => ({ x: points[2 * i], y: points[2 * i + 1] }));
}

export function triples(values: ArrayLike<number>): [number, number, number][] {
  return Array.from({ length: values.length / 3 }, (_, i) => [
    values[3 * i],
    values[3 * i + 1],
    values[3 * i + 2],
  ]);
}

/** Writes the answer at this index: a depth, then a normal. */
export function writeAnswer(
  out: Float64Array,
  index: number,
  depth: number,
  normal: Xy & { z?: number },
): void {
  out[4 * index] = depth;
  out[4 * index + 1] = normal.x;
  out[4 * index + 2] = normal.y;
  out[4 * index + 3] = normal.z ?? 0;
}

/** The depth of the deeper of a Box2D manifold's points. */
export function depthOf(separations: ArrayLike<number>, count: number): number {
  return -(count > 1 ? Math.min(separations[0], separations[1]) : separations[0]);
}

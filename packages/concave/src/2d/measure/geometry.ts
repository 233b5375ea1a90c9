import type { Polytope, Shape } from '@carom/core/2d';
import { type Geometry, pickPoints, plusScaled } from '@carom/shapes/internal';
import { circleOf, type GeometryKit, tessellate } from '../../measure/geometry.js';
import { extremeOf } from '../../measure/pieces.js';
import type { GeometryOptions, ShapeGeometry } from '../../measure/types.js';
import { Area } from '../polygon/area.js';
import { drawBorder } from './border.js';
import { KIT, sidesOf } from './kit.js';
import { ownBorderOf } from './own-border.js';

/** The segments round `count` vertices. Two vertices make one, and one makes none. */
function loopOf(count: number): Uint32Array {
  return new Uint32Array(2 * (count > 2 ? count : count - 1)).map((_, i) => ((i + 1) >> 1) % count);
}

function indicesOf({ vertices }: Polytope): Uint32Array {
  return loopOf(vertices.length / 2);
}

function surfacePoints(geometry: Geometry<2>, detail: number): Float64Array[] {
  const { polytope, radius } = geometry;
  const extremes = circleOf(detail).map((normal) => plusScaled(extremeOf(geometry, normal), normal, radius));
  const ends = (polytope ? sidesOf(polytope) : []).flatMap(({ tail, head, normal }) =>
    [tail, head].map((end) => plusScaled(end, normal, radius)),
  );
  return [...extremes, ...ends];
}

function ownGeometry(shape: Shape, detail: number): ShapeGeometry | undefined {
  if (shape instanceof Area) return shape.outline;
  const border = ownBorderOf(shape);
  return border && drawBorder(border, detail);
}

/** For each vertex, the first that lies at the same place. */
function weld(positions: Float64Array): Uint32Array {
  const columns = new Map<number, Map<number, number>>();
  return new Uint32Array(positions.length / 2).map((_, vertex) => {
    const [x, y] = [positions[2 * vertex], positions[2 * vertex + 1]];
    const column = columns.get(x) ?? new Map<number, number>();
    const first = column.get(y) ?? vertex;
    columns.set(x, column.set(y, first));
    return first;
  });
}

/** Drops the sides that two parts share. A part with no inside has one segment, which stays. */
function trim({ positions, indices }: ShapeGeometry): ShapeGeometry {
  const welded = weld(positions);
  const sides = new Map<number, number>();
  const kept: number[] = [];
  for (let at = 0; at < indices.length; at += 2) {
    const [tail, head] = [welded[indices[at]], welded[indices[at + 1]]];
    const isLone = indices[at - 1] !== indices[at] && indices[at + 2] !== indices[at + 1];
    if (isLone) kept.push(tail, head);
    else if (!sides.delete(head * welded.length + tail)) sides.set(tail * welded.length + head, at);
  }
  for (const at of sides.values()) kept.push(welded[indices[at]], welded[indices[at + 1]]);
  const used = [...new Set(kept)];
  used.forEach((vertex, index) => (welded[vertex] = index));
  return {
    positions: pickPoints(positions, used, 2),
    indices: Uint32Array.from(kept, (vertex) => welded[vertex]),
  };
}

/**
 * Gives segments with which to draw the outline of any bounded shape, in its own frame and in new arrays. Every vertex
 * lies on the outline, which runs from +x toward +y round the inside. A compound gives each child whole.
 *
 * @example
 * ```ts
 * import { toGeometry } from '@carom/concave/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const { indices } = toGeometry(box({ halfExtents: [2, 1] }));
 * console.log(indices.join(' ')); // 0 1 1 2 2 3 3 0
 * ```
 */
export function toGeometry(shape: Shape, options?: GeometryOptions): ShapeGeometry {
  const kit: GeometryKit<2> = { ...KIT, indicesOf, surfacePoints, ownGeometry, trim };
  return tessellate(shape, options, kit);
}

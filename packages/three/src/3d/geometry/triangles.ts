// Which triangles of a geometry are drawn. A corner is a place in the index or, if there is none, a vertex.
import { CaromError } from '@carom/core';
import type { BufferGeometry, GeometryGroup } from 'three';
import { checkInMemory, numbersOf } from './attributes.js';

/** The first corner of a run of triangles, and the corner after its last. */
export type Range = readonly [start: number, end: number];

/** Triangles, with only the vertices that they use. */
export interface Triangles {
  /** Each vertex's number in the geometry, rising. */
  readonly vertices: Uint32Array;
  /** Three places in `vertices` for each triangle. */
  readonly indices: Uint32Array;
}

export function cornerCountOf({ index, attributes }: BufferGeometry): number {
  return attributes.position === undefined ? 0 : (index ?? attributes.position).count;
}

/** The draw range, or what lies within both it and these groups. A triangle in several groups counts once. */
export function drawnRanges({ drawRange }: BufferGeometry, groups?: readonly GeometryGroup[]): Range[] {
  const clipped = (groups ?? [{ start: 0, count: Infinity }]).map(({ start, count }): Range => [
    Math.max(start, drawRange.start),
    Math.min(start + count, drawRange.start + drawRange.count),
  ]);
  const ranges: Range[] = [];
  // Runs that start at different corners of a triangle hold different triangles, so each phase is merged apart.
  const reached = [0, 0, 0];
  for (const [start, end] of clipped.sort((a, b) => a[0] - b[0])) {
    const from = Math.max(start, reached[start % 3]);
    const to = start + 3 * Math.floor((end - start) / 3);
    if (from < to) ranges.push([from, (reached[start % 3] = to)]);
  }
  return ranges;
}

/** Lists the whole triangles in some ranges, in order. A range may run past the geometry's end. */
export function readTriangles(geometry: BufferGeometry, ranges: readonly Range[]): Triangles {
  const { index, attributes } = geometry;
  if (index !== null) checkInMemory(index);
  const cornerCount = cornerCountOf(geometry);
  const lengths = ranges.map(
    ([start, end]) => 3 * Math.floor(Math.max(Math.min(end, cornerCount) - start, 0) / 3),
  );
  const indices = new Uint32Array(lengths.reduce((sum, length) => sum + length, 0));
  let at = 0;
  ranges.forEach(([start], i) => {
    for (let corner = start; corner < start + lengths[i]; corner++) {
      const vertex = index === null ? corner : index.getX(corner);
      if (!(vertex >= 0 && vertex < attributes.position.count)) {
        const problem = `The geometry's index[${corner}] is ${vertex}, but it has ${attributes.position.count} vertices`;
        throw new CaromError('INVALID_ARGUMENT', `${problem}. Mend its index.`);
      }
      indices[at++] = vertex;
    }
  });
  return { vertices: renumber(indices), indices };
}

/** Numbers the vertices in use from 0, in place, and returns their old numbers. */
function renumber(indices: Uint32Array): Uint32Array {
  let [low, high] = [indices[0] ?? 0, -1];
  for (let i = 0; i < indices.length; i++) {
    low = Math.min(low, indices[i]);
    high = Math.max(high, indices[i]);
  }
  const places = new Uint32Array(high - low + 1);
  for (let i = 0; i < indices.length; i++) places[indices[i] - low] = 1;
  const vertices = new Uint32Array(places.length);
  let count = 0;
  for (let i = 0; i < places.length; i++) if (places[i] === 1) vertices[(places[i] = count++)] = low + i;
  for (let i = 0; i < indices.length; i++) indices[i] = places[indices[i] - low];
  return vertices.slice(0, count);
}

/** Writes the positions of some vertices, before morphs and bones, and returns whether that changed `out`. */
export function readPositions(out: Float64Array, geometry: BufferGeometry, vertices: Uint32Array): boolean {
  const numbers = numbersOf(geometry.attributes.position, 3);
  let hasChanged = false;
  for (let i = 0; i < vertices.length; i++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = numbers[3 * vertices[i] + axis];
      hasChanged ||= out[3 * i + axis] !== value;
      out[3 * i + axis] = value;
    }
  }
  return hasChanged;
}

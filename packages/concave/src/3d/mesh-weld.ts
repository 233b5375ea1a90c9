import { TripleTable } from './triple-table.js';

type Positions = Float32Array | Float64Array;

const coordinate = new Float64Array(1);
const coordinateBits = new Int32Array(coordinate.buffer);

/** For each vertex, the first one at exactly the same place. */
export function weldExactly(positions: Positions): Int32Array {
  const welded = new Int32Array(positions.length / 3);
  // A place is numbered one axis at a time: the 64 bits of a coordinate, with the number so far.
  for (let axis = 0; axis < 3; axis++) {
    const places = new TripleTable(welded.length);
    for (let vertex = 0; vertex < welded.length; vertex++) {
      coordinate[0] = positions[3 * vertex + axis] + 0;
      welded[vertex] = places.add(coordinateBits[0], coordinateBits[1], welded[vertex]);
    }
  }
  const firsts = new Int32Array(welded.length).fill(-1);
  return welded.map((place, vertex) => (firsts[place] < 0 ? (firsts[place] = vertex) : firsts[place]));
}

/**
 * Closes the cracks that rounding leaves, as between the angles 0 and 2π around a sphere: moves each `loose`
 * vertex onto an earlier one within `tolerance` on every axis, along with those that are welded to it.
 */
export function closeCracks(
  positions: Positions,
  welded: Int32Array,
  loose: readonly number[],
  tolerance: number,
): void {
  const cells = new TripleTable(loose.length);
  const keptInCell: number[] = [];
  const targets = new Map<number, number>();
  for (const vertex of loose) {
    const [x, y, z] = [0, 1, 2].map((axis) => Math.floor(positions[3 * vertex + axis] / tolerance));
    // All within one cell are within the tolerance of each other, so a cell keeps at most one vertex.
    for (let around = 0; around < 27 && !targets.has(vertex); around++) {
      const cell = cells.find(
        x + (around % 3) - 1,
        y + (Math.floor(around / 3) % 3) - 1,
        z + Math.floor(around / 9) - 1,
      );
      if (cell >= 0 && isNear(positions, vertex, keptInCell[cell], tolerance))
        targets.set(vertex, keptInCell[cell]);
    }
    if (!targets.has(vertex)) keptInCell[cells.add(x, y, z)] = vertex;
  }
  welded.forEach((first, vertex) => {
    const target = targets.get(first);
    if (target !== undefined) positions.copyWithin(3 * vertex, 3 * target, 3 * target + 3);
  });
}

function isNear(positions: Positions, a: number, b: number, tolerance: number): boolean {
  return [0, 1, 2].every((axis) => Math.abs(positions[3 * a + axis] - positions[3 * b + axis]) <= tolerance);
}

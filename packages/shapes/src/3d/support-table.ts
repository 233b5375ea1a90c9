import type { Polytope } from '@carom/core';
import type { SupportVertex } from '../convex.js';
import { spreadOf } from '../points.js';
import { scanVertices, vertexScanner } from './support-vertex.js';
import { neighbourOf } from './topology.js';

/** With this many vertices or fewer, trying them all is as fast as a look-up. */
const MAX_SCANNED = 6;

/** A table costs about as much to build as this many scans, so it is put off until they have been run. */
const SCANS_BEFORE_TABLE = 2000;

/** Cells for each vertex: enough that most cells have no more than two or three candidates. */
const CELLS_PER_VERTEX = 8;
const MAX_RESOLUTION = 512;

/** A vertex is struck off a cell only if another beats it by this share of their coordinates. */
const MARGIN = 32 * Number.EPSILON;

/**
 * Which vertices can be farthest along the directions in each cell of an octahedral map. A direction is
 * scaled to |x| + |y| + |z| = 1; its x and y then place it on one square if z is positive, and else on another.
 */
interface Table {
  readonly resolution: number;
  /** Cell `c` has `candidates[starts[c]]` up to the next cell's start, in rising order. */
  readonly starts: Int32Array;
  readonly candidates: Int32Array;
}

/** Splits squares of the map into four, level by level, and keeps for each the vertices that may still win. */
function buildTable(polytope: Polytope): Table {
  const { vertices, vertexStarts } = polytope;
  const vertexCount = vertices.length / 3;
  const margin = MARGIN * spreadOf(vertices, 3).magnitude;
  let resolution = 2;
  while (resolution * resolution < CELLS_PER_VERTEX * vertexCount && resolution < MAX_RESOLUTION)
    resolution *= 2;
  const cells = new Array<number[]>(2 * resolution * resolution).fill([]);
  const corners = Array.from({ length: 4 }, () => new Float64Array(3));

  /** Whether `rival` beats `vertex` at all four corners of the square, and so all over it. */
  const beats = (rival: number, vertex: number): boolean => {
    const x = vertices[3 * rival] - vertices[3 * vertex];
    const y = vertices[3 * rival + 1] - vertices[3 * vertex + 1];
    const z = vertices[3 * rival + 2] - vertices[3 * vertex + 2];
    for (const corner of corners) if (x * corner[0] + y * corner[1] + z * corner[2] <= margin) return false;
    return true;
  };
  const mayWin = (vertex: number, favourite: number): boolean => {
    if (beats(favourite, vertex)) return false;
    for (let slot = vertexStarts[vertex]; slot < vertexStarts[vertex + 1]; slot++) {
      if (beats(neighbourOf(polytope, vertex, slot), vertex)) return false;
    }
    return true;
  };

  const fill = (half: number, column: number, row: number, size: number, entrants: number[]): void => {
    let isUsed = false;
    corners.forEach((corner, i) => {
      corner[0] = (2 * (column + (i & 1) * size)) / resolution - 1;
      corner[1] = (2 * (row + (i >> 1) * size)) / resolution - 1;
      const height = 1 - Math.abs(corner[0]) - Math.abs(corner[1]);
      corner[2] = half ? -height : height;
      isUsed ||= height >= 0;
    });
    if (!isUsed) return;
    const favourite = entrants.reduce((best, vertex) => (beats(vertex, best) ? vertex : best));
    const survivors = entrants.filter((vertex) => mayWin(vertex, favourite));
    if (size === 1) cells[(half * resolution + row) * resolution + column] = survivors;
    else split(half, column, row, size, survivors);
  };
  const split = (half: number, column: number, row: number, size: number, entrants: number[]): void => {
    const step = size / 2;
    for (let i = 0; i < 4; i++) fill(half, column + (i & 1) * step, row + (i >> 1) * step, step, entrants);
  };

  const everyVertex = Array.from({ length: vertexCount }, (_, vertex) => vertex);
  for (const half of [0, 1]) split(half, 0, 0, resolution, everyVertex);
  const starts = new Int32Array(cells.length + 1);
  cells.forEach((cell, i) => (starts[i + 1] = starts[i] + cell.length));
  return { resolution, starts, candidates: Int32Array.from(cells.flat()) };
}

/** Keeps a coordinate of exactly 1 within the last cell. */
const JUST_UNDER_ONE = 1 - 4 * Number.EPSILON;

function lookUp(
  { resolution, starts, candidates }: Table,
  vertices: Float64Array,
  direction: Float64Array,
): number {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  const middle = resolution >> 1;
  const scale = (JUST_UNDER_ONE * middle) / (Math.abs(x) + Math.abs(y) + Math.abs(z));
  if (!(scale < Infinity)) return scanVertices(vertices, direction);
  const cell = (+(z < 0) * resolution + ((middle + y * scale) | 0)) * resolution + ((middle + x * scale) | 0);
  let best = 0;
  let most = -Infinity;
  for (let i = starts[cell], end = starts[cell + 1]; i < end; i++) {
    const vertex = candidates[i];
    const reach = x * vertices[3 * vertex] + y * vertices[3 * vertex + 1] + z * vertices[3 * vertex + 2];
    if (reach > most) {
      most = reach;
      best = vertex;
    }
  }
  return best;
}

/**
 * Finds a hull's farthest vertex in nearly constant time. The table lists every vertex that could win or tie,
 * so it gives just what a scan gives, and it does not matter when it is built.
 */
export function vertexFinder(polytope: Polytope): SupportVertex {
  const { vertices } = polytope;
  if (vertices.length <= 3 * MAX_SCANNED) return vertexScanner(vertices);
  let table: Table | undefined;
  let scans = 0;
  return (direction) => {
    if (table !== undefined) return lookUp(table, vertices, direction);
    if (++scans === SCANS_BEFORE_TABLE) table = buildTable(polytope);
    return scanVertices(vertices, direction);
  };
}

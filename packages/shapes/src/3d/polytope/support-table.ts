// The support mapping of a hull in nearly constant time. Directions are laid out on an octahedral map, and
// each cell lists the few vertices that can be farthest along any direction in it. It has no SIMD twin: a SIMD scan
// gains too little on small hulls to repay the call, and loses to the table on large ones.
import type { Polytope } from '@carom/core';
import { largestMagnitude } from '@carom/math/internal';
import type { SupportVertex } from '../../convex.js';
import { scanVertices, vertexScanner } from './geometry.js';
import { neighbourOf } from './polytope.js';

/** With this many vertices or fewer, trying them all is as fast as a look-up. */
const MAX_SCANNED = 4;

/** Building a table costs a few times this many scans, so it is put off until they have been run. */
const SCANS_BEFORE_TABLE = 2000;

/** With more hulls than this in use at once, their tables would fall out of the cache and gain nothing. */
const MAX_BUSY_HULLS = 512;

/** Counts the scans of all hulls, wrapping round so that it stays a small integer. */
const CLOCK_MASK = 0x3fffffff;
let clock = 0;

/** The least cells for each vertex: enough that most cells have a single candidate. */
const CELLS_PER_VERTEX = 32;
const MAX_RESOLUTION = 512;

/** A vertex is struck off a cell only if another beats it by this fraction of their coordinates. */
const MARGIN = 32 * Number.EPSILON;

/** Keeps a coordinate of exactly 1 within the last cell. */
const JUST_UNDER_ONE = 1 - 4 * Number.EPSILON;

const END_OF_LIST = -1;
const MAX_INT16 = 0x7fff;

/**
 * Which vertices can be farthest along the directions in each cell of an octahedral map. A direction is
 * scaled to |x| + |y| + |z| = 1; its x and y then place it on one square if z is positive, and else on another.
 */
interface SupportTable {
  readonly vertices: Float64Array;
  readonly resolution: number;
  /** For each cell, its one candidate; or, if it has several, `~` of where they start in `lists`. */
  readonly cells: Int16Array | Int32Array;
  /** Lists of candidates, each in rising order and ended by `END_OF_LIST`. */
  readonly lists: Int32Array;
}

/**
 * Finds a hull's farthest vertex: by a scan at first, and in nearly constant time once the hull proves busy.
 * Both give the same vertex, so answers never depend on when, or whether, the table is built.
 */
export function vertexFinder(polytope: Polytope): SupportVertex {
  const { vertices } = polytope;
  if (vertices.length <= 3 * MAX_SCANNED) return vertexScanner(vertices);
  let table: SupportTable | undefined;
  let scans = 0;
  let started = 0;

  const scan = (direction: Float64Array): number => {
    clock = (clock + 1) & CLOCK_MASK;
    if (scans++ === 0) started = clock;
    else if (scans === SCANS_BEFORE_TABLE) {
      scans = 0;
      const isBusy = ((clock - started) & CLOCK_MASK) < MAX_BUSY_HULLS * SCANS_BEFORE_TABLE;
      if (isBusy) table = buildTable(polytope);
    }
    return scanVertices(vertices, direction);
  };
  return (direction) => (table === undefined ? scan(direction) : lookUpVertex(table, direction));
}

/** Splits squares of the map into four, level by level, and keeps for each the vertices that may still win. */
function buildTable(polytope: Polytope): SupportTable {
  const { vertices } = polytope;
  const vertexCount = vertices.length / 3;
  let resolution = 2;
  while (resolution * resolution < CELLS_PER_VERTEX * vertexCount && resolution < MAX_RESOLUTION)
    resolution *= 2;
  const margin = MARGIN * largestMagnitude(vertices);
  const cells = new Int32Array(2 * resolution * resolution);
  const lists: number[] = [];
  const listStarts = new Map<string, number>();
  /** The directions at the four corners of the square in hand. */
  const corners = new Float64Array(12);

  const everyVertex = Array.from({ length: vertexCount }, (_, vertex) => vertex);
  // The square for negative z takes the rows after the first's.
  for (const row of [0, resolution]) split(0, row, resolution, everyVertex);
  // Look-ups mostly wait for the cache, so half the size is worth having.
  const isShort = Math.max(lists.length, vertexCount) <= MAX_INT16;
  return {
    vertices,
    resolution,
    cells: isShort ? Int16Array.from(cells) : cells,
    lists: Int32Array.from(lists),
  };

  function split(column: number, row: number, size: number, entrants: number[]): void {
    const step = size >> 1;
    for (let i = 0; i < 4; i++) fill(column + (i & 1) * step, row + (i >> 1) * step, step, entrants);
  }

  function fill(column: number, row: number, size: number, entrants: number[]): void {
    if (!loadCorners(column, row, size)) return;
    const favourite = entrants.reduce((best, vertex) => (beats(vertex, best) ? vertex : best));
    const survivors = entrants.filter((vertex) => mayWin(vertex, favourite));
    if (size > 1 && survivors.length > 1) {
      split(column, row, size, survivors);
      return;
    }
    const entry = survivors.length > 1 ? ~listOf(survivors) : survivors[0];
    for (let y = row; y < row + size; y++) {
      for (let x = column; x < column + size; x++) cells[y * resolution + x] = entry;
    }
  }

  /** Returns whether any direction falls in the square, since the octahedron covers only a diamond. */
  function loadCorners(column: number, row: number, size: number): boolean {
    let isUsed = false;
    for (let i = 0; i < 4; i++) {
      const x = (corners[3 * i] = (2 * (column + (i & 1) * size)) / resolution - 1);
      const y = (corners[3 * i + 1] = (2 * ((row % resolution) + (i >> 1) * size)) / resolution - 1);
      const height = 1 - Math.abs(x) - Math.abs(y);
      corners[3 * i + 2] = row < resolution ? height : -height;
      isUsed ||= height >= 0;
    }
    return isUsed;
  }

  /** Whether `rival` beats `vertex` at all four corners of the square, and so all over it. */
  function beats(rival: number, vertex: number): boolean {
    const x = vertices[3 * rival] - vertices[3 * vertex];
    const y = vertices[3 * rival + 1] - vertices[3 * vertex + 1];
    const z = vertices[3 * rival + 2] - vertices[3 * vertex + 2];
    for (let at = 0; at < 12; at += 3) {
      if (x * corners[at] + y * corners[at + 1] + z * corners[at + 2] <= margin) return false;
    }
    return true;
  }

  function mayWin(vertex: number, favourite: number): boolean {
    if (beats(favourite, vertex)) return false;
    for (let slot = polytope.vertexStarts[vertex]; slot < polytope.vertexStarts[vertex + 1]; slot++) {
      if (beats(neighbourOf(polytope, vertex, slot), vertex)) return false;
    }
    return true;
  }

  /** Where a list starts. The cells along one edge of the hull share theirs. */
  function listOf(candidates: number[]): number {
    const key = candidates.join();
    const start = listStarts.get(key) ?? lists.length;
    if (start < lists.length) return start;
    listStarts.set(key, start);
    for (const vertex of candidates) lists.push(vertex);
    lists.push(END_OF_LIST);
    return start;
  }
}

/** The table lists every vertex that could win or tie, so this gives just what `scanVertices` gives. */
function lookUpVertex(table: SupportTable, direction: Float64Array): number {
  const { resolution } = table;
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  const middle = resolution >> 1;
  const scale = (JUST_UNDER_ONE * middle) / (Math.abs(x) + Math.abs(y) + Math.abs(z));
  if (!(scale < Infinity)) return scanVertices(table.vertices, direction);
  const row = Math.imul(+(z < 0), resolution) + ((middle + y * scale) | 0);
  const entry = table.cells[Math.imul(row, resolution) + ((middle + x * scale) | 0)];
  if (entry >= 0) return entry;

  const { vertices, lists } = table;
  let best = 0;
  let most = -Infinity;
  for (let i = ~entry, vertex = lists[i]; vertex !== END_OF_LIST; vertex = lists[++i]) {
    const reach = x * vertices[3 * vertex] + y * vertices[3 * vertex + 1] + z * vertices[3 * vertex + 2];
    if (reach > most) {
      most = reach;
      best = vertex;
    }
  }
  return best;
}

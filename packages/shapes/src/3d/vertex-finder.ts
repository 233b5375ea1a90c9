import type { Polytope } from '@carom/core';
import type { SupportVertex } from '../convex.js';
import { buildSupportTable, lookUpVertex, type SupportTable } from './support-table.js';
import { scanVertices, vertexScanner } from './support-vertex.js';

/** With this many vertices or fewer, trying them all is as fast as a look-up. */
const MAX_SCANNED = 4;

/** Building a table costs a few times this many scans, so it is put off until they have been run. */
const SCANS_BEFORE_TABLE = 2000;

/** With more hulls than this in use at once, their tables would fall out of the cache and gain nothing. */
const MAX_BUSY_HULLS = 512;

/** Counts the scans of all hulls, wrapping round so that it stays a small integer. */
const CLOCK_MASK = 0x3fffffff;
let clock = 0;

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
      if (isBusy) table = buildSupportTable(polytope);
    }
    return scanVertices(vertices, direction);
  };
  return (direction) => (table === undefined ? scan(direction) : lookUpVertex(table, direction));
}

import type { ConvexShape, PairCache } from '@carom/core/2d';
import { separation } from '@carom/core/internal/2d';
import { hints } from './difference.js';

/** A cache holds the last normal in A's frame, then the `hints`. */
const CACHED_X = 0;
const CACHED_Y = 1;
const CACHED_A = 2;
const CACHED_B = 3;
const CACHED_ON_EDGE = 4;

/** A cached normal whose squared length is farther than this from 1 was not written here. */
const UNIT_TOLERANCE = 1e-9;

/** Starts from a cache, which may hold anything, and says whether it was of use. */
export function recall({ data, offset }: PairCache, a: ConvexShape, b: ConvexShape): boolean {
  const x = data[offset + CACHED_X];
  const y = data[offset + CACHED_Y];
  const squared = x * x + y * y;
  if (!(Math.abs(squared - 1) <= UNIT_TOLERANCE)) return false;
  const length = Math.sqrt(squared);
  separation.normalX = x / length;
  separation.normalY = y / length;
  hints.vertexA = toVertex(data[offset + CACHED_A] | 0, a);
  hints.vertexB = toVertex(data[offset + CACHED_B] | 0, b);
  hints.isOnEdge = data[offset + CACHED_ON_EDGE] === 1;
  return true;
}

function toVertex(hint: number, { polytope }: ConvexShape): number {
  return polytope !== undefined && hint >= 0 && hint < polytope.vertices.length >> 1 ? hint : 0;
}

/** Keeps where the search ended, for the next one. */
export function remember(cache: PairCache | undefined): void {
  if (cache === undefined) return;
  const { data, offset } = cache;
  data[offset + CACHED_X] = separation.normalX;
  data[offset + CACHED_Y] = separation.normalY;
  data[offset + CACHED_A] = hints.vertexA;
  data[offset + CACHED_B] = hints.vertexB;
  data[offset + CACHED_ON_EDGE] = Number(hints.isOnEdge);
}

import type { PairCache, Polytope } from '@carom/core/2d';
import {
  aFromB,
  CORE_REACH,
  COS,
  GAP,
  HEADING_X,
  HEADING_Y,
  nextIndex,
  pairBounds,
  PLANE_OFFSET,
  PLANE_SIZE,
  previousIndex,
  separation,
  SIN,
  walkToVertex,
} from '@carom/core/internal/2d';
import { findClosestFeatures } from './closest-features.js';
import { BEYOND, IN_FRAME_A, IN_FRAME_B, invertPairFrame, type Outcome } from './frames.js';

/** With fewer vertices than this between them, two polygons are walked faster than a cache is fetched. */
const MIN_CACHED_VERTICES = 32;

const direction = new Float64Array(2);

/** The best axis so far: a face of the reference, and the other's vertex that lies deepest behind it. */
const best = { face: 0, vertex: 0 };

/** Compares two cores of two or more vertices by the normals of all their sides, in linear time. */
export function separatePolygons(a: Polytope, b: Polytope, cache: PairCache | undefined): Outcome {
  const countA = a.vertices.length >> 1;
  const countB = b.vertices.length >> 1;
  const memory = countA + countB < MIN_CACHED_VERTICES ? undefined : cache;
  direction[0] = pairBounds[HEADING_X];
  direction[1] = pairBounds[HEADING_Y];
  best.face = walkToVertex(a.planes, direction, recall(memory, 0, countA));
  best.vertex = recall(memory, 1, countB);
  separation[GAP] = -Infinity;

  improveAxis(a, b, aFromB);
  const { face, vertex } = best;
  if (memory !== undefined) {
    memory.data[memory.offset] = face;
    memory.data[memory.offset + 1] = vertex;
  }
  if (separation[GAP] > pairBounds[CORE_REACH]) return BEYOND;

  // B's best face is most likely beside its deepest vertex, and will be met by an end of A's best face.
  best.face = previousIndex(vertex, countB);
  best.vertex = face;
  const bFromA = invertPairFrame();
  const isFaceOfB = improveAxis(b, a, bFromA);
  if (separation[GAP] > pairBounds[CORE_REACH]) return BEYOND;

  if (isFaceOfB) findClosestFeatures(b, best.face, a, best.vertex, bFromA);
  else findClosestFeatures(a, face, b, vertex, aFromB);
  return isFaceOfB ? IN_FRAME_B : IN_FRAME_A;
}

/** A vertex from a cache that may hold anything. */
function recall(cache: PairCache | undefined, slot: number, count: number): number {
  const vertex = cache === undefined ? 0 : cache.data[cache.offset + slot] | 0;
  return vertex >= 0 && vertex < count ? vertex : 0;
}

/**
 * Tries each face of the reference as the axis, starting from `best`, and says whether one widened the gap.
 *
 * A face's gap is no wider than its distance to any one vertex of the other core, so the vertex that was last
 * deepest rules out most faces. For the rest it moves on round the outline, as the faces do.
 */
function improveAxis(reference: Polytope, other: Polytope, pose: Float64Array): boolean {
  const { planes } = reference;
  const { vertices } = other;
  const count = reference.vertices.length >> 1;
  const cos = pose[COS];
  const sin = pose[SIN];
  let { face, vertex } = best;
  let x = pose[0] + cos * vertices[2 * vertex] - sin * vertices[2 * vertex + 1];
  let y = pose[1] + sin * vertices[2 * vertex] + cos * vertices[2 * vertex + 1];
  let widest = separation[GAP];
  let isImproved = false;

  for (let tried = 0; tried < count; tried++, face = nextIndex(face, count)) {
    const normalX = planes[PLANE_SIZE * face];
    const normalY = planes[PLANE_SIZE * face + 1];
    const offset = planes[PLANE_SIZE * face + PLANE_OFFSET];
    if (normalX * x + normalY * y - offset <= widest) continue;

    direction[0] = -(cos * normalX + sin * normalY);
    direction[1] = sin * normalX - cos * normalY;
    vertex = walkToVertex(other.planes, direction, vertex);
    x = pose[0] + cos * vertices[2 * vertex] - sin * vertices[2 * vertex + 1];
    y = pose[1] + sin * vertices[2 * vertex] + cos * vertices[2 * vertex + 1];
    const gap = normalX * x + normalY * y - offset;
    if (gap <= widest) continue;

    widest = gap;
    best.face = face;
    best.vertex = vertex;
    isImproved = true;
    if (gap > pairBounds[CORE_REACH]) break;
  }
  separation[GAP] = widest;
  return isImproved;
}

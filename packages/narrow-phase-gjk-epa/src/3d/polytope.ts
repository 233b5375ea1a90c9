import { limits } from '../limits.js';
import { MAX_VERTICES, workspace } from './difference.js';
import { findNormal } from './triangle.js';

// The closed surface of triangles that EPA grows around the origin. A face is an offset into the three arrays
// below, and its edges are that offset plus 0, 1 and 2.
const FACE_STRIDE = 4;
export const DEPTH = 3;
export const NO_FACE = -1;

/** A new vertex makes five or six faces on average, and those that it replaces are not reused. */
const MAX_FACES = 8 * MAX_VERTICES;

export const surface = {
  /** Each face's outward unit normal, then its plane's distance from the origin: Infinity once it is gone. */
  planes: new Float64Array(MAX_FACES * FACE_STRIDE),
  /** The vertex at which each edge starts. */
  corners: new Int32Array(MAX_FACES * FACE_STRIDE),
  /** The faces that may yet be the nearest. */
  candidates: new Int32Array(MAX_FACES),
  progress: {
    /** The next free face. */
    end: 0,
    candidateCount: 0,
    /** No face that lies deeper than this can be the nearest. */
    maxDepth: NaN,
  },
};
const { planes, corners, candidates, progress } = surface;
const { points, simplex } = workspace;

/** For each edge, the same edge as the face beside it has it. */
const twins = new Int32Array(MAX_FACES * FACE_STRIDE);
const pending = new Int32Array(MAX_FACES);

const faceOf = (edge: number): number => edge & ~3;
const nextEdge = (edge: number): number => ((edge & 3) === 2 ? edge - 2 : edge + 1);

function join(edge: number, twin: number): void {
  twins[edge] = twin;
  twins[twin] = edge;
}

/** Returns NO_FACE if the triangle has no area, or there is no room for it. */
function addFace(p: number, q: number, r: number): number {
  const face = progress.end;
  if (face === planes.length) return NO_FACE;
  findNormal(planes, face, p, q, r);
  const x = planes[face];
  const y = planes[face + 1];
  const z = planes[face + 2];
  const inverse = 1 / Math.sqrt(x * x + y * y + z * z);
  if (inverse === Infinity) return NO_FACE;
  const depth = (points[p] * x + points[p + 1] * y + points[p + 2] * z) * inverse;
  planes[face] = x * inverse;
  planes[face + 1] = y * inverse;
  planes[face + 2] = z * inverse;
  planes[face + DEPTH] = depth;
  corners[face] = p;
  corners[face + 1] = q;
  corners[face + 2] = r;
  progress.end = face + FACE_STRIDE;
  if (depth <= progress.maxDepth) candidates[progress.candidateCount++] = face;
  return face;
}

/** Starts the surface as the simplex, which is a tetrahedron. Returns false if it is degenerate. */
export function startSurface(): boolean {
  progress.end = 0;
  progress.candidateCount = 0;
  progress.maxDepth = Number.MAX_VALUE;
  const base = addFace(simplex[0], simplex[2], simplex[1]);
  const first = addFace(simplex[0], simplex[1], simplex[3]);
  const second = addFace(simplex[1], simplex[2], simplex[3]);
  const third = addFace(simplex[2], simplex[0], simplex[3]);
  if (progress.end < 4 * FACE_STRIDE) return false;
  join(first, base + 2);
  join(second, base + 1);
  join(third, base);
  join(first + 1, second + 2);
  join(second + 1, third + 2);
  join(third + 1, first + 2);
  return true;
}

/** Returns the face whose plane is nearest the origin, and drops the candidates that no longer can be. */
export function findNearestFace(): number {
  const { candidateCount, maxDepth } = progress;
  let nearest = NO_FACE;
  let least = Infinity;
  let kept = 0;
  for (let i = 0; i < candidateCount; i++) {
    const face = candidates[i];
    const depth = planes[face + DEPTH];
    candidates[kept] = face;
    kept += Number(depth <= maxDepth);
    if (depth < least) {
      least = depth;
      nearest = face;
    }
  }
  progress.candidateCount = kept;
  return nearest;
}

/**
 * Replaces a face, and all joined to it that a vertex sees, with a fan from that vertex.
 *
 * @returns False if they did not form a disc. The surface is then spoilt.
 */
export function raiseVertex(vertex: number, seenFace: number): boolean {
  const x = points[vertex];
  const y = points[vertex + 1];
  const z = points[vertex + 2];
  const minHeight = limits.rounding / 4;
  planes[seenFace + DEPTH] = Infinity;
  pending[0] = twins[seenFace + 2];
  pending[1] = twins[seenFace + 1];
  pending[2] = twins[seenFace];

  // Going depth first, and round each face in its winding, meets the horizon's edges in order.
  const first = progress.end;
  let last = NO_FACE;
  for (let count = 3; count > 0;) {
    const edge = pending[--count];
    const face = faceOf(edge);
    const depth = planes[face + DEPTH];
    if (depth === Infinity) continue;
    const next = nextEdge(edge);
    if (planes[face] * x + planes[face + 1] * y + planes[face + 2] * z - depth > minHeight) {
      planes[face + DEPTH] = Infinity;
      pending[count++] = twins[nextEdge(next)];
      pending[count++] = twins[next];
      continue;
    }
    const added = addFace(corners[next], corners[edge], vertex);
    if (added === NO_FACE || (last !== NO_FACE && corners[last + 1] !== corners[added])) return false;
    join(added, edge);
    if (last !== NO_FACE) join(last + 1, added + 2);
    last = added;
  }
  if (last === NO_FACE || corners[last + 1] !== corners[first]) return false;
  join(last + 1, first + 2);
  return true;
}

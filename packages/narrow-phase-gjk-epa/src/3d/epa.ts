import { limits } from '../limits.js';
import { addSupport, MAX_VERTICES, VERTEX_STRIDE, workspace } from './difference.js';
import { MAX_ITERATIONS } from './gjk.js';
import { DEPTH, findNearestFace, NO_FACE, raiseVertex, startSurface, surface } from './polytope.js';
import { keepIfShallowest, shallowest, searchDirections } from './refine.js';
import { findNormal } from './triangle.js';

const { points, direction, simplex, state } = workspace;
const { planes, corners, progress } = surface;

/** A curved pair that needs more is about as deep in many directions, which EPA is slow to tell apart. */
const MAX_CURVED_VERTICES = 384;

/** Leaves room for the GJK that finds the witness points. */
const MAX_FLAT_VERTICES = MAX_VERTICES - 2 * MAX_ITERATIONS;

/**
 * Finds the shortest way out for a simplex that holds the origin: `direction`, for a length of `state.extent`.
 * The simplex ends on the surface there, or near it.
 */
export function runEpa(): void {
  if (!inflateSimplex()) return;
  const { tolerance } = limits;
  const end = (limits.isFlat ? MAX_FLAT_VERTICES : MAX_CURVED_VERTICES) * VERTEX_STRIDE;
  shallowest.depth = Infinity;
  let isSound = startSurface();
  while (isSound && state.end < end) {
    const face = findNearestFace();
    if (face === NO_FACE) break;
    direction[0] = planes[face];
    direction[1] = planes[face + 1];
    direction[2] = planes[face + 2];
    const vertex = addSupport();
    if (state.extent - planes[face + DEPTH] <= tolerance) {
      for (let i = 0; i < 3; i++) simplex[i] = corners[face + i];
      state.count = 3;
      return;
    }
    keepIfShallowest();
    progress.maxDepth = shallowest.depth + tolerance;
    isSound = raiseVertex(vertex, face);
  }
  state.converged = isSound && !limits.isFlat;
  state.count = 1;
  searchDirections();
}

/**
 * Grows the simplex into a tetrahedron. Returns false if the difference does not reach past the simplex in some
 * direction: the origin then lies on its surface, and that direction is the normal.
 */
function inflateSimplex(): boolean {
  while (state.count < 4) {
    const p = simplex[0];
    if (state.count === 2) aimAcross(p, simplex[1]);
    if (state.count === 3) findNormal(direction, 0, p, simplex[1], simplex[2]);
    const length = Math.sqrt(
      direction[0] * direction[0] + direction[1] * direction[1] + direction[2] * direction[2],
    );
    if (length === 0) {
      // A triangle with no area serves as well without its last corner.
      state.count--;
      continue;
    }
    for (let axis = 0; axis < 3; axis++) direction[axis] /= length;

    const vertex = addSupport();
    const base = points[p] * direction[0] + points[p + 1] * direction[1] + points[p + 2] * direction[2];
    if (state.extent - base <= limits.rounding) return false;
    simplex[state.count++] = vertex;
  }
  return true;
}

/** Aims square to an edge, by crossing it with the axis that it follows least. */
function aimAcross(p: number, q: number): void {
  const x = points[q] - points[p];
  const y = points[q + 1] - points[p + 1];
  const z = points[q + 2] - points[p + 2];
  const followsX = Math.abs(x) > Math.abs(z);
  direction[0] = followsX ? -y : 0;
  direction[1] = followsX ? x : z;
  direction[2] = followsX ? 0 : -y;
}

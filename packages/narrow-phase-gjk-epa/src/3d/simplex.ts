import { workspace } from './difference.js';
import { findNormal } from './triangle.js';

// A vertex joins the simplex only if it lies nearer the origin along `direction`, so it is always part of the
// next nearest feature, and only the features that have it are tried. Directions come from cross products, which
// stay square to their feature however near the origin is; a nearest point would be mostly rounding by then.

const { points, direction, simplex, state } = workspace;

/** From the nearest feature toward the origin; not unit. */
const toward = new Float64Array(3);

/** Adds a vertex, keeps the feature nearest the origin, and sets `direction` and `state.distance` from it. */
export function growSimplex(vertex: number): void {
  const { count } = state;
  if (count === 0) keepVertex(vertex);
  else if (count === 1) {
    if (!tryEdge(vertex, simplex[0], vertex)) keepVertex(vertex);
  } else if (count === 2) reduceTriangle(vertex, simplex[0], simplex[1]);
  else if (!reduceTetrahedron(vertex)) {
    state.distance = 0;
    return;
  }

  const length = Math.sqrt(toward[0] * toward[0] + toward[1] * toward[1] + toward[2] * toward[2]);
  if (length === 0) {
    state.distance = 0;
    return;
  }
  const inverse = 1 / length;
  const x = toward[0] * inverse;
  const y = toward[1] * inverse;
  const z = toward[2] * inverse;
  direction[0] = x;
  direction[1] = y;
  direction[2] = z;
  state.distance = -(points[vertex] * x + points[vertex + 1] * y + points[vertex + 2] * z);
}

function keepVertex(p: number): void {
  toward[0] = -points[p];
  toward[1] = -points[p + 1];
  toward[2] = -points[p + 2];
  simplex[0] = p;
  state.count = 1;
}

/** Keeps the edge from `p` to `q` if the origin lies beside it, on the side away from `other`. */
function tryEdge(p: number, q: number, other: number): boolean {
  const px = points[p];
  const py = points[p + 1];
  const pz = points[p + 2];
  const ex = points[q] - px;
  const ey = points[q + 1] - py;
  const ez = points[q + 2] - pz;
  if (px * ex + py * ey + pz * ez >= 0) return false;
  const cx = py * ez - pz * ey;
  const cy = pz * ex - px * ez;
  const cz = px * ey - py * ex;
  const x = cy * ez - cz * ey;
  const y = cz * ex - cx * ez;
  const z = cx * ey - cy * ex;
  if (x * (points[other] - px) + y * (points[other + 1] - py) + z * (points[other + 2] - pz) > 0)
    return false;
  toward[0] = x;
  toward[1] = y;
  toward[2] = z;
  simplex[0] = p;
  simplex[1] = q;
  state.count = 2;
  return true;
}

/** Whether `q` lies farther along `toward` than `p` does. */
function isAhead(q: number, p: number): boolean {
  const x = points[q] - points[p];
  const y = points[q + 1] - points[p + 1];
  const z = points[q + 2] - points[p + 2];
  return x * toward[0] + y * toward[1] + z * toward[2] > 0;
}

/** Sets `toward` to a triangle's normal, and says whether the origin lies on that side. */
function facesOrigin(p: number, q: number, r: number): boolean {
  findNormal(toward, 0, p, q, r);
  return points[p] * toward[0] + points[p + 1] * toward[1] + points[p + 2] * toward[2] < 0;
}

function reduceTriangle(p: number, q: number, r: number): void {
  if (tryEdge(p, q, r) || tryEdge(p, r, q)) return;
  keepVertex(p);
  if (!isAhead(q, p) && !isAhead(r, p)) return;

  const isFacing = facesOrigin(p, q, r);
  if (!isFacing) for (let axis = 0; axis < 3; axis++) toward[axis] = -toward[axis];
  simplex[1] = isFacing ? q : r;
  simplex[2] = isFacing ? r : q;
  state.count = 3;
}

/** Returns false, and keeps all four vertices, if they enclose the origin. */
function reduceTetrahedron(p: number): boolean {
  let q = simplex[0];
  let r = simplex[1];
  let s = simplex[2];
  let isOutside = false;
  for (let face = 0; face < 3; face++) {
    if (facesOrigin(p, q, r)) {
      reduceTriangle(p, q, r);
      if (state.count === 3 || !isAhead(s, p)) return true;
      isOutside = true;
    }
    const first = q;
    q = r;
    r = s;
    s = first;
  }
  if (isOutside) {
    // Rounding refused every feature. The last one tried is within rounding of the best.
    if (state.count === 1 || !tryEdge(p, simplex[1], p)) keepVertex(p);
    return true;
  }
  simplex[3] = p;
  state.count = 4;
  return false;
}

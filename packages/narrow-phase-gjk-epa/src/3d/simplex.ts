import { pinnedNumbers } from '@carom/core/internal';
import { workspace } from './workspace.js';

// A vertex joins the simplex only if it lies nearer the origin along `direction`, so it is always part of the
// next nearest feature, and only the features that have it are tried. Directions come from cross products, which
// stay square to their feature however near the origin is; a nearest point would be mostly rounding by then.

const { points, direction, simplex, state } = workspace;

/** From the nearest feature toward the origin; not unit. */
const toward = pinnedNumbers(3);

/** Adds a vertex, keeps the feature nearest the origin, and sets `direction` and `state.distance` from it. */
export function growSimplex(vertex: number): void {
  const { count } = state;
  if (count === 3) reduceTetrahedron(vertex);
  else if (count === 2) reduceTriangle(vertex, simplex[0], simplex[1], false);
  else if (count === 0 || !tryEdge(vertex, simplex[0], vertex)) keepVertex(vertex);

  const length = Math.sqrt(toward[0] * toward[0] + toward[1] * toward[1] + toward[2] * toward[2]);
  if (length === 0 || state.count === 4) {
    state.distance = 0;
    return;
  }
  const x = toward[0] / length;
  const y = toward[1] / length;
  const z = toward[2] / length;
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

/**
 * Keeps the feature of a triangle that is nearest the origin. A one-sided triangle keeps nothing, and returns
 * false, if the origin lies behind it.
 */
function reduceTriangle(p: number, q: number, r: number, isOneSided: boolean): boolean {
  const px = points[p];
  const py = points[p + 1];
  const pz = points[p + 2];
  const ux = points[q] - px;
  const uy = points[q + 1] - py;
  const uz = points[q + 2] - pz;
  const vx = points[r] - px;
  const vy = points[r + 1] - py;
  const vz = points[r + 2] - pz;

  // The normal of `findNormal`, from the edges at hand.
  const uu = ux * ux + uy * uy + uz * uz;
  const uv = ux * vx + uy * vy + uz * vz;
  const hx = uu * vx - uv * ux;
  const hy = uu * vy - uv * uy;
  const hz = uu * vz - uv * uz;
  const nx = uy * hz - uz * hy;
  const ny = uz * hx - ux * hz;
  const nz = ux * hy - uy * hx;
  const isFacing = px * nx + py * ny + pz * nz < 0;
  if (isOneSided && !isFacing) return false;

  // Square to the origin's shadow on the plane, so that its product with an edge says which side that is on.
  const sx = ny * pz - nz * py;
  const sy = nz * px - nx * pz;
  const sz = nx * py - ny * px;
  const isPastU = ux * sx + uy * sy + uz * sz <= 0;
  const isPastV = vx * sx + vy * sy + vz * sz >= 0;
  if (isPastU || isPastV) {
    if ((isPastU && tryEdge(p, q, r)) || (isPastV && tryEdge(p, r, q))) return true;
    keepVertex(p);
    if (px * ux + py * uy + pz * uz >= 0 && px * vx + py * vy + pz * vz >= 0) return true;
  }
  const sign = isFacing ? 1 : -1;
  toward[0] = sign * nx;
  toward[1] = sign * ny;
  toward[2] = sign * nz;
  simplex[0] = p;
  simplex[1] = isFacing ? q : r;
  simplex[2] = isFacing ? r : q;
  state.count = 3;
  return true;
}

/** Whether `q` lies farther along `toward` than `p` does. */
function isAhead(q: number, p: number): boolean {
  const x = points[q] - points[p];
  const y = points[q + 1] - points[p + 1];
  const z = points[q + 2] - points[p + 2];
  return x * toward[0] + y * toward[1] + z * toward[2] > 0;
}

/** The edge of the triangle whose face with `p` lies over the origin's shadow. It is most often the nearest. */
function findLikelyEdge(p: number): number {
  const x = direction[1] * points[p + 2] - direction[2] * points[p + 1];
  const y = direction[2] * points[p] - direction[0] * points[p + 2];
  const z = direction[0] * points[p + 1] - direction[1] * points[p];
  const q = simplex[0];
  const r = simplex[1];
  const s = simplex[2];
  const isLeftOfQ = +(points[q] * x + points[q + 1] * y + points[q + 2] * z > 0);
  const isLeftOfR = +(points[r] * x + points[r + 1] * y + points[r + 2] * z > 0);
  const isLeftOfS = +(points[s] * x + points[s + 1] * y + points[s + 2] * z > 0);
  return (isLeftOfR & ~isLeftOfS) + 2 * (isLeftOfS & ~isLeftOfQ);
}

/** Keeps all four vertices if they enclose the origin. */
function reduceTetrahedron(p: number): void {
  const edge = findLikelyEdge(p);
  let q = simplex[edge];
  let r = simplex[(edge + 1) % 3];
  let s = simplex[(edge + 2) % 3];
  let isOutside = false;
  for (let face = 0; face < 3; face++) {
    if (reduceTriangle(p, q, r, true)) {
      if (state.count === 3 || !isAhead(s, p)) return;
      isOutside = true;
    }
    const first = q;
    q = r;
    r = s;
    s = first;
  }
  // If rounding refused every feature, the last one tried is within rounding of the best.
  if (isOutside) return;
  simplex[3] = p;
  state.count = 4;
}

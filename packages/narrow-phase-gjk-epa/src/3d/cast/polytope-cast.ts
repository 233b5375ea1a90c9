/**
 * The cast of one polytope at another from beyond their bounding balls, where radii or a margin round them.
 *
 * It is that of a ball at the Minkowski difference of their cores, B − A, whose supports go to the `Front` until none
 * lies beyond its plane. Unlike the GJK ray cast it moves nothing and measures no distance, so it is about a fifth
 * quicker. But it cannot judge shapes that start in touch, or graze.
 */
import type { ConvexShape, Polytope } from '@carom/core';
import { pinnedNumbers, space, vectors } from '@carom/core/kit';
import { type Cast, GLANCING, HIT, MISS, NO_GAP, type Outcome } from '../../cast/cast.js';
import { farthestVertex } from '../gjk/difference.js';
import { front, MAX_POINTS } from './front.js';

const { copy, tryNormalize } = vectors;
const { points, normal, feature, weights } = front;

/** Transforms into the path's frame, whose origin is A's and whose z is the way that A moves. */
const fromA = pinnedNumbers(12);
const fromB = pinnedNumbers(12);
const TRANSLATION = 9;
/** The vertex of A that each point comes from. */
const sources = new Int32Array(3 * MAX_POINTS);
const vector = pinnedNumbers(3);

/** Does as `runGjkRayCast` for two polytopes if the cast `isRounded`, or gives `NO_GAP` where it cannot. */
export function castPolytopes(cast: Cast<3>, a: ConvexShape, b: ConvexShape): Outcome {
  const { band, touch, limits } = cast;
  const { ballA, ballB } = limits;
  const radius = limits.radii + cast.margin;
  if (!loadPath(cast)) return NO_GAP;

  loadPointOfB(0, ballB, 0);
  subtractPointOfA(0, ballA, 0);
  const bound = ballA[3] + ballB[3] + radius + 2 * band;
  const squaredAside = points[0] * points[0] + points[1] * points[1];
  if (squaredAside + points[2] * points[2] <= bound * bound) return NO_GAP;
  if (squaredAside > bound * bound || points[2] <= 0) return MISS;
  // The first support is sought where the bounding balls meet.
  front.count = 0;
  front.radius = bound;
  front.add(0);
  front.count = 0;
  front.radius = radius + touch / 2;
  front.tolerance = touch / 4;

  const { velocity } = cast;
  const pace = velocity[0] * fromA[6] + velocity[1] * fromA[7] + velocity[2] * fromA[8];
  const way = Math.min(pace * cast.deadline, points[2] + bound);
  const verticesA = (a.polytope as Polytope).vertices;
  const verticesB = (b.polytope as Polytope).vertices;
  const isBall = verticesA.length === 3;
  for (let p = 0, ofA = isBall ? 0 : -1, ofB = -1; p < points.length; p += 3) {
    // B's support need not wait for the normal to be made unit.
    space.unrotate(vector, fromB, normal);
    if (!tryNormalize(normal)) break;
    ofB = farthestVertex(b, verticesB, vector, ofB);
    loadPointOfB(p, verticesB, 3 * ofB);
    if (!isBall) ofA = farthestVertex(a, verticesA, aimAtB(), ofA);
    subtractPointOfA(p, verticesA, (sources[p] = 3 * ofA));

    const gap = -(points[p] * normal[0] + points[p + 1] * normal[1] + points[p + 2] * normal[2]) - radius;
    if (gap + way * normal[2] > band) return MISS;
    if (front.isPassedBy(p)) {
      front.add(p);
      continue;
    }
    cast.gap = gap;
    return gap > band && normal[2] < -GLANCING && front.weigh() ? land(cast, a, verticesA) : NO_GAP;
  }
  return NO_GAP;
}

/** Fills the transforms, unless A is at rest. The path's x and y are as in Duff and others 2017. */
function loadPath({ frame, velocity }: Cast<3>): boolean {
  copy(vector, velocity);
  if (!tryNormalize(vector)) return false;
  const x = (fromA[6] = vector[0]);
  const y = (fromA[7] = vector[1]);
  const z = (fromA[8] = vector[2]);
  const sign = 1 - 2 * +(z < 0);
  const scale = -1 / (sign + z);
  fromA[0] = 1 + sign * x * x * scale;
  fromA[1] = sign * x * y * scale;
  fromA[2] = -sign * x;
  fromA[3] = x * y * scale;
  fromA[4] = sign + y * y * scale;
  fromA[5] = -y;

  const m = frame.aFromB;
  for (let row = 0, at = 0; row < 3; row++, at += 3) {
    const u = fromA[at];
    const v = fromA[at + 1];
    const w = fromA[at + 2];
    fromB[at] = u * m[0] + v * m[3] + w * m[6];
    fromB[at + 1] = u * m[1] + v * m[4] + w * m[7];
    fromB[at + 2] = u * m[2] + v * m[5] + w * m[8];
    fromB[TRANSLATION + row] = u * m[TRANSLATION] + v * m[TRANSLATION + 1] + w * m[TRANSLATION + 2];
  }
  return true;
}

/** The front's normal in A's frame, turned to face B. */
function aimAtB(): Float64Array {
  const x = -normal[0];
  const y = -normal[1];
  const z = -normal[2];
  vector[0] = fromA[0] * x + fromA[3] * y + fromA[6] * z;
  vector[1] = fromA[1] * x + fromA[4] * y + fromA[7] * z;
  vector[2] = fromA[2] * x + fromA[5] * y + fromA[8] * z;
  return vector;
}

function loadPointOfB(p: number, source: Float64Array, from: number): void {
  const x = source[from];
  const y = source[from + 1];
  const z = source[from + 2];
  points[p] = fromB[0] * x + fromB[1] * y + fromB[2] * z + fromB[TRANSLATION];
  points[p + 1] = fromB[3] * x + fromB[4] * y + fromB[5] * z + fromB[TRANSLATION + 1];
  points[p + 2] = fromB[6] * x + fromB[7] * y + fromB[8] * z + fromB[TRANSLATION + 2];
}

function subtractPointOfA(p: number, source: Float64Array, from: number): void {
  const x = source[from];
  const y = source[from + 1];
  const z = source[from + 2];
  points[p] -= fromA[0] * x + fromA[1] * y + fromA[2] * z;
  points[p + 1] -= fromA[3] * x + fromA[4] * y + fromA[5] * z;
  points[p + 2] -= fromA[6] * x + fromA[7] * y + fromA[8] * z;
}

/** Advances to the front's plane, and writes the contact there. */
function land(cast: Cast<3>, a: ConvexShape, verticesA: Float64Array): Outcome {
  const { found, margin } = cast;
  if (!cast.reachPlane(aimAtB())) return MISS;
  const toSurface = a.radius + margin + cast.touch / 2;
  for (let axis = 0; axis < 3; axis++) {
    let onA = 0;
    for (let i = 0; i < front.count; i++) onA += weights[i] * verticesA[sources[feature[i]] + axis];
    found.normal[axis] = vector[axis];
    found.pointB[axis] = onA + vector[axis] * toSurface;
  }
  found.distance = margin;
  found.converged = true;
  return HIT;
}

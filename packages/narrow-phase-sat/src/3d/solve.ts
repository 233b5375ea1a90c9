import type { Contact, ConvexShape, PairCache, Polytope, Shape } from '@carom/core';
import { isHalfSpace } from '@carom/core/internal';
import { aFromB, halfSpaceContact } from '@carom/core/internal/3d';
import { boxBox } from './box-box.js';
import { boxPoint, boxSegment } from './box-segment.js';
import { hullHull } from './hull-hull.js';
import { hullPoint } from './hull-point.js';
import * as layout from './layout.js';
import { loadQuery, maxDistance, query } from './query.js';
import { carryVertex, loadSegment, segmentSegment } from './segments.js';
import { bFromA, invertTransform, loadSides, sideA, sideB, turnAround } from './side.js';

const { END, SEGMENT_SIZE } = layout;

/** How many numbers the vertices of a point take, and those of a segment. */
const POINT = 3;
const SEGMENT = 6;

const segment = new Float64Array(SEGMENT_SIZE);
const otherSegment = new Float64Array(SEGMENT_SIZE);

/** Fills a contact in A's frame for a supported pair, and returns whether it lies within `maxDistance`. */
export function solve(out: Contact, a: Shape, b: Shape, cache: PairCache | undefined): boolean {
  if (isHalfSpace(a) || isHalfSpace(b)) {
    halfSpaceContact(out, a, b);
    return out.distance <= maxDistance[0];
  }
  return solveConvex(out, a as ConvexShape, b as ConvexShape, cache);
}

function solveConvex(out: Contact, a: ConvexShape, b: ConvexShape, cache: PairCache | undefined): boolean {
  loadQuery(a, b);
  if (!solveCores(out, a, b, cache)) return false;

  const radii = a.radius + b.radius;
  if (radii > 0 && query.needsPoints) addRadii(out, a, b);
  // Shapes that touch exactly must intersect, whichever way their normal was rounded.
  const distance = out.distance - radii;
  out.distance = distance > 0 && distance <= query.slack ? 0 : distance;
  out.converged = true;
  return out.distance <= maxDistance[0];
}

/** Moves the points from the cores to the surfaces. */
function addRadii({ normal, pointA, pointB }: Contact, a: ConvexShape, b: ConvexShape): void {
  pointA[0] += a.radius * normal[0];
  pointA[1] += a.radius * normal[1];
  pointA[2] += a.radius * normal[2];
  pointB[0] -= b.radius * normal[0];
  pointB[1] -= b.radius * normal[1];
  pointB[2] -= b.radius * normal[2];
}

/** Picks the method for the two cores. */
function solveCores(out: Contact, a: ConvexShape, b: ConvexShape, cache: PairCache | undefined): boolean {
  const coreA = a.polytope as Polytope;
  const coreB = b.polytope as Polytope;
  const sizeA = coreA.vertices.length;
  const sizeB = coreB.vertices.length;
  if (sizeA <= SEGMENT && sizeB <= SEGMENT) {
    loadSegment(segment, coreA.vertices, 0, sizeA === POINT ? 0 : 1);
    return segmentSegment(out, segment, carryCore(coreB, aFromB));
  }
  if (coreA.halfExtents !== undefined) {
    if (coreB.halfExtents !== undefined) return boxBox(out, a, b);
    if (sizeB <= SEGMENT) return boxCore(out, coreA.halfExtents, coreB, aFromB);
  }

  // What is left of the closed forms is solved in B's frame, but for a hull against a point.
  let isInReach: boolean;
  if (coreB.halfExtents !== undefined && sizeA <= SEGMENT) {
    invertTransform(bFromA, aFromB);
    isInReach = boxCore(out, coreB.halfExtents, coreA, bFromA);
  } else {
    loadSides(a, b);
    if (sizeB === POINT) return hullPoint(out, sideA, carryCore(coreB, aFromB));
    if (sizeA !== POINT) return hullHull(out, cache);
    isInReach = hullPoint(out, sideB, carryCore(coreA, bFromA));
  }
  if (isInReach) turnAround(out);
  return isInReach;
}

function boxCore(out: Contact, half: Float64Array, core: Polytope, transform: Float64Array): boolean {
  const ends = carryCore(core, transform);
  return core.vertices.length === POINT ? boxPoint(out, half, ends) : boxSegment(out, half, ends);
}

/** Returns a core that is a point or a segment, carried into the other shape's frame. */
function carryCore({ vertices }: Polytope, transform: Float64Array): Float64Array {
  carryVertex(otherSegment, 0, transform, vertices, 0);
  carryVertex(otherSegment, END, transform, vertices, vertices.length === POINT ? 0 : 1);
  return otherSegment;
}

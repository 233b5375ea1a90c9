import type {
  Contact,
  ContactOptions,
  ConvexShape,
  PairCache,
  Polytope,
  ReadonlyPose,
  Shape,
} from '@carom/core/2d';
import { readContactOptions } from '@carom/core/internal';
import {
  aFromB,
  halfSpaceContact,
  loadPairFrame,
  MAX_DISTANCE,
  measurePair,
  pairBounds,
  settleDistance,
  writeSeparation,
} from '@carom/core/internal/2d';
import { checkPair } from '../pair.js';
import { separateBoxes } from './boxes.js';
import { separateCircle } from './circles.js';
import { BEYOND, carryToFrameA, IN_FRAME_A, IN_FRAME_B, invertPairFrame, type Outcome } from './frames.js';
import { separatePolygons } from './polygons.js';

/** Checks a query's arguments, and finds its contact in A's frame if the shapes are within reach. */
export function solvePair(
  out: Contact,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options: ContactOptions | undefined,
): boolean {
  checkPair(a, b, 2);
  readContactOptions(pairBounds, MAX_DISTANCE, options);
  loadPairFrame(poseA, poseB);
  measurePair(a, b);
  if (a.kind === 'convex' && b.kind === 'convex') {
    const convexA = a as ConvexShape;
    const convexB = b as ConvexShape;
    const outcome = separateCores(convexA.polytope as Polytope, convexB.polytope as Polytope, options?.cache);
    if (outcome === BEYOND) return false;
    if (outcome === IN_FRAME_B) carryToFrameA();
    writeSeparation(out, convexA, convexB);
  } else {
    halfSpaceContact(out, a, b);
  }
  return settleDistance(out);
}

/** Runs the most direct kernel that fits the two cores. */
function separateCores(a: Polytope, b: Polytope, cache: PairCache | undefined): Outcome {
  if (b.vertices.length === 2) return separateCircle(a, b, aFromB) ? IN_FRAME_A : BEYOND;
  if (a.vertices.length === 2) return separateCircle(b, a, invertPairFrame()) ? IN_FRAME_B : BEYOND;
  if (a.halfExtents === undefined || b.halfExtents === undefined) return separatePolygons(a, b, cache);
  return separateBoxes(a.halfExtents, b.halfExtents) ?? separatePolygons(a, b, cache);
}

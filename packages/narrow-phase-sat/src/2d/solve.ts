import type { Contact, ConvexShape, HalfSpace, PairCache, Polytope, Shape } from '@carom/core/2d';
import {
  type Frame,
  measurePair,
  separation,
  settleDistance,
  writeSeparation,
} from '@carom/core/internal/2d';
import { separateBoxes } from './boxes.js';
import { touchCircle } from './circles.js';
import { aInB, bInA, type Reference } from './frames.js';
import { separatePolygons } from './polygons.js';
import { separateFromWall } from './walls.js';

const spareA = new Float64Array(3);
const spareB = new Float64Array(3);

/**
 * Says whether a checked pair lies within `pairBounds.maxDistance`, by the most direct kernel that fits it. If
 * so, writes the contact in the frame that `frameA` and `frameB` lie in.
 */
export function solvePair(
  out: Contact,
  a: Shape,
  frameA: Frame,
  b: Shape,
  frameB: Frame,
  cache: PairCache | undefined,
): boolean {
  const coreA = (a as ConvexShape).polytope;
  const coreB = (b as ConvexShape).polytope;
  if (coreA !== undefined && coreB !== undefined) {
    if (coreB.vertices.length === 2)
      return touchCircle(out, a as ConvexShape, frameA, b as ConvexShape, frameB, 1);
    if (coreA.vertices.length === 2)
      return touchCircle(out, b as ConvexShape, frameB, a as ConvexShape, frameA, -1);
  }
  return touchOutlines(out, a, frameA, b, frameB, cache);
}

function touchOutlines(
  out: Contact,
  a: Shape,
  frameA: Frame,
  b: Shape,
  frameB: Frame,
  cache: PairCache | undefined,
): boolean {
  bInA.relate(frameA, frameB);
  aInB.relate(frameB, frameA);
  measurePair(a, ballOf(a, spareA), b, ballOf(b, spareB), bInA);
  const reference = separateCores(a, b, cache);
  if (reference === 'none') return false;
  writeSeparation(out, reference === 'a' ? frameA : frameB, reference === 'a');
  return settleDistance(out);
}

function separateCores(a: Shape, b: Shape, cache: PairCache | undefined): Reference {
  const coreA = (a as ConvexShape).polytope;
  const coreB = (b as ConvexShape).polytope;
  if (coreA === undefined) {
    separateFromWall(a as HalfSpace, coreB as Polytope, bInA);
    return 'a';
  }
  if (coreB === undefined) {
    separateFromWall(b as HalfSpace, coreA, aInB);
    return 'b';
  }
  if (coreA.halfExtents !== undefined && coreB.halfExtents !== undefined) {
    const reference = separateBoxes(coreA.halfExtents, coreB.halfExtents);
    // Between boxes that are apart but within reach, the best axis only bounds the gap.
    if (reference === 'none' || separation.gap <= 0) return reference;
  }
  return separatePolygons(coreA, coreB, cache);
}

/** The shape's `boundingBall`, or else one about its origin, which takes less code than `boundingBallOf`. */
function ballOf(shape: Shape, spare: Float64Array): Float64Array {
  const { boundingBall, polytope } = shape as ConvexShape;
  if (boundingBall !== undefined) return boundingBall;
  spare[2] = 0;
  if (polytope === undefined) return spare;
  for (let i = 0; i < polytope.vertices.length; i++)
    spare[2] = Math.max(spare[2], 2 * Math.abs(polytope.vertices[i]));
  return spare;
}

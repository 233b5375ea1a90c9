import type { Contact, ConvexShape, PairCache, Polytope, Shape } from '@carom/core/2d';
import {
  aFromB,
  Frame,
  halfSpaceContact,
  IDENTITY,
  measurePair,
  separation,
  settleDistance,
  writeSeparation,
} from '@carom/core/internal/2d';
import { separateBoxes } from './boxes.js';
import { touchCircle } from './circles.js';
import { aInB, bInA, type Reference } from './frames.js';
import { separatePolygons } from './polygons.js';

// These say whether a pair lies within `pairBounds.maxDistance`, and if so write its contact.

const placedB = new Frame();

/** Whether something, which may be anything at all, is a 2D shape with a polytope. */
export function hasCore(shape: Shape | undefined): shape is ConvexShape {
  return (shape as ConvexShape | undefined)?.polytope !== undefined && shape?.dimension === 2;
}

/** Runs the most direct kernel that fits two cores. The contact is in the frame that their own lie in. */
export function touchCores(
  out: Contact,
  a: ConvexShape,
  frameA: Frame,
  b: ConvexShape,
  frameB: Frame,
  cache: PairCache | undefined,
): boolean {
  if ((b.polytope as Polytope).vertices.length === 2) return touchCircle(out, a, frameA, b, frameB, 1);
  if ((a.polytope as Polytope).vertices.length === 2) return touchCircle(out, b, frameB, a, frameA, -1);
  bInA.relate(frameA, frameB);
  aInB.relate(frameB, frameA);
  measurePair(a, b, bInA);
  const reference = separateOutlines(a.polytope as Polytope, b.polytope as Polytope, cache);
  if (reference === 'none') return false;
  writeSeparation(out, a, b, reference === 'a' ? frameA : frameB, reference === 'a');
  return settleDistance(out);
}

function separateOutlines(a: Polytope, b: Polytope, cache: PairCache | undefined): Reference {
  if (a.halfExtents !== undefined && b.halfExtents !== undefined) {
    const reference = separateBoxes(a.halfExtents, b.halfExtents);
    // Between boxes that are apart but within reach, the best axis only bounds the gap.
    if (reference === 'none' || separation.gap <= 0) return reference;
  }
  return separatePolygons(a, b, cache);
}

/** Takes any pair that SAT supports, in the loaded pair frame. The contact is in A's frame. */
export function touchInPairFrame(out: Contact, a: Shape, b: Shape, cache: PairCache | undefined): boolean {
  measurePair(a, b, placedB.load(aFromB));
  if (hasCore(a) && hasCore(b)) return touchCores(out, a, IDENTITY, b, placedB, cache);
  halfSpaceContact(out, a, b);
  return settleDistance(out);
}

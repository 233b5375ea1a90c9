/** The 3D contact of one pair: GJK on the two cores, EPA if they overlap, and then the radii. */
import type { Contact, ConvexShape, PairCache, Shape } from '@carom/core';
import { createContact, createPose } from '@carom/core';
import { createPointShape, isConvex, pinnedNumbers, space } from '@carom/core/kit';
import { Solver } from '../solver.js';
import { findPenetration } from './epa/epa.js';
import { difference, ON_A } from './gjk/difference.js';
import { APART, BEYOND, CONTACT, runGjk, startGjk, VERDICT, WITNESS, writeCache } from './gjk/gjk.js';
import { simplex } from './gjk/simplex.js';

/** How far, for the shapes' size, the witness points may lie to the side of the normal. */
const WITNESS_TOLERANCE = 1e-10;

const translation = new Float64Array(3);
const witness = pinnedNumbers(6);
const { direction, frame, limits } = difference;

class Solver3d extends Solver<3> {
  readonly frame = frame;
  readonly limits = limits;
  readonly found = createContact();
  readonly point = createPointShape(3);
  readonly pointPose = createPose();

  isWithinReach(a: Shape, b: Shape, cache?: PairCache): boolean {
    limits.measure(a, b, frame);
    if (!isConvex(a) || !isConvex(b)) return findHalfSpaceContact(this.found, a, b);
    if (!startSearch(a, b, cache)) return false;
    const outcome = runGjk(VERDICT);
    if (cache !== undefined) writeCache(cache, outcome === BEYOND);
    return outcome !== BEYOND;
  }

  findContact(out: Contact, a: Shape, b: Shape, cache?: PairCache): boolean {
    limits.measure(a, b, frame);
    if (this.tolerance >= 0) limits.tolerance = limits.rounding + this.tolerance;
    if (!isConvex(a) || !isConvex(b)) return findHalfSpaceContact(out, a, b);
    if (!startSearch(a, b, cache)) return false;
    const outcome = runGjk(CONTACT);
    if (outcome !== BEYOND) writeContact(out, a, outcome === APART);
    if (cache !== undefined) writeCache(cache, outcome === BEYOND);
    return outcome !== BEYOND;
  }
}

export const solver: Solver<3> = new Solver3d(space);

/** Returns false if the pair is plainly out of reach. */
function startSearch(a: ConvexShape, b: ConvexShape, cache?: PairCache): boolean {
  if (!difference.load(a, b)) return false;
  startGjk(cache);
  return true;
}

function findHalfSpaceContact(out: Contact, a: Shape, b: Shape): boolean {
  frame.halfSpaceContact(out, a, b);
  if (out.distance > frame.maxDistance + limits.rounding) return false;
  snapDistance(out);
  return true;
}

/** Makes the distance of a contact that counts as a hit agree with that verdict, whatever rounding did. */
function snapDistance(contact: Contact): void {
  const isTouching = Math.abs(contact.distance) <= 2 * limits.rounding;
  contact.distance = isTouching ? 0 : Math.min(contact.distance, frame.maxDistance);
}

function writeContact(out: Contact, a: ConvexShape, isApart: boolean): void {
  // Cores that are apart give the exact answer; only overlapping cores need EPA.
  if (!isApart) findPenetration();
  const { normal, pointA, pointB } = out;
  out.converged = simplex.converged;
  out.distance = simplex.distance - limits.radii;
  snapDistance(out);
  const x = (normal[0] = direction[0]);
  const y = (normal[1] = direction[1]);
  const z = (normal[2] = direction[2]);

  simplex.findWitness(witness);
  if (!isApart && isWitnessAside()) findWitnessOnceClear();
  const { radius } = a;
  const { distance } = out;
  pointB[0] = (pointA[0] = witness[ON_A] + x * radius) + x * distance;
  pointB[1] = (pointA[1] = witness[ON_A + 1] + y * radius) + y * distance;
  pointB[2] = (pointA[2] = witness[ON_A + 2] + z * radius) + z * distance;
}

function isWitnessAside(): boolean {
  let squaredMiss = 0;
  for (let axis = 0; axis < 3; axis++) {
    const miss = witness[axis] + direction[axis] * simplex.distance;
    squaredMiss += miss * miss;
  }
  const allowed = 2 * limits.tolerance + WITNESS_TOLERANCE * limits.size;
  return squaredMiss > allowed * allowed;
}

/**
 * When EPA ends on another triangle of the right facet, or on no face at all, moves B just clear of A along the
 * normal. The nearest points are then the deepest ones.
 */
function findWitnessOnceClear(): void {
  const { aFromB } = frame;
  const clearance = difference.extent + 2 * limits.rounding;
  for (let axis = 0; axis < 3; axis++) {
    translation[axis] = aFromB[space.translationAt + axis];
    aFromB[space.translationAt + axis] += direction[axis] * clearance;
  }
  simplex.count = 0;
  runGjk(WITNESS);
  simplex.findWitness(witness);
  aFromB.set(translation, space.translationAt);
}

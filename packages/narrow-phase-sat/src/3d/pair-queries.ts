import {
  type Contact,
  type ContactOptions,
  createContact,
  type Manifold,
  type NarrowPhase,
  type ReadonlyPose,
  type Shape,
} from '@carom/core';
import { checkContact, checkManifold, readContactOptions } from '@carom/core/internal';
import { contactToWorld, fillManifold, loadPairFrame } from '@carom/core/internal/3d';
import { checkPair } from '../pair.js';
import { solveClosedForm } from './closed-forms.js';
import { maxDistance, query } from './query.js';
import { solve, type SolveCores } from './solve.js';

const found = createContact();

function loadPair(
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): void {
  checkPair(a, b, 3);
  readContactOptions(maxDistance, 0, options);
  loadPairFrame(poseA, poseB);
}

export function findVerdict(
  solveCores: SolveCores,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  loadPair(a, poseA, b, poseB, options);
  query.needsPoints = false;
  return solve(solveCores, found, a, b, options?.cache);
}

export function findContact(
  solveCores: SolveCores,
  out: Contact,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  checkContact(out, 3);
  loadPair(a, poseA, b, poseB, options);
  query.needsPoints = true;
  if (!solve(solveCores, out, a, b, options?.cache)) return false;
  contactToWorld(out);
  return true;
}

export function findManifold(
  solveCores: SolveCores,
  out: Manifold,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  checkManifold(out, 3);
  loadPair(a, poseA, b, poseB, options);
  query.needsPoints = true;
  if (!solve(solveCores, found, a, b, options?.cache)) return false;
  fillManifold(out, found, a, b, maxDistance);
  return true;
}

/** SAT for the pairs that have a closed form, and no others. A bundle of it holds no search among hulls' axes. */
export const closedForms: Omit<NarrowPhase, 'supports'> = {
  intersects: (a, poseA, b, poseB, options) => findVerdict(solveClosedForm, a, poseA, b, poseB, options),
  contact: (out, a, poseA, b, poseB, options) =>
    findContact(solveClosedForm, out, a, poseA, b, poseB, options),
  manifold: (out, a, poseA, b, poseB, options) =>
    findManifold(solveClosedForm, out, a, poseA, b, poseB, options),
};

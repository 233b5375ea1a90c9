import {
  type Contact,
  createManifold,
  createPart,
  type NarrowPhase,
  type PairFrame,
  type Shape,
} from '@carom/core/2d';
import { createPairFrame, fillManifold, space } from '@carom/core/kit/2d';
import { copy } from '@carom/math/internal';
import { divideRotations, multiplyRotations, COS, POSE_SIZE, SIN } from '@carom/math/internal/2d';
import { closestPoint, containsPoint, gjkEpa } from '@carom/narrow-phase-gjk-epa/2d';
import { sat } from '@carom/narrow-phase-sat/2d';
import { Dispatcher } from '../dispatcher.js';
import { FastestPhases, polytopeOf } from '../pair/phases.js';
import type { Patch } from '../pair/space.js';
import { boundBoxGap } from './box-gap.js';
import { BoxOnGrid } from './box-on-grid.js';
import { RoundedUnion } from './rounded-union.js';

/** Past this many vertices in the two together, GJK gives a verdict sooner than SAT does. */
const MANY_VERTICES = 48;

/** Set by timing both phases on each class of pair, cold and warm. SAT finds every contact sooner. */
export function prefersSat(a: Shape, b: Shape, needsContact: boolean): boolean {
  const coreA = polytopeOf(a);
  const coreB = polytopeOf(b);
  if (coreA === undefined || coreB === undefined) return false;
  return needsContact || coreA.vertices.length + coreB.vertices.length <= 2 * MANY_VERTICES;
}

// A rotation is a cosine and a sine. `out` may be either input.

/** With the arithmetic of `untransformPoint` and `unrotate`, so the same to the bit. */
function untransformRays(rays: Float64Array, count: number, pose: Float64Array): boolean {
  const cos = pose[COS];
  const sin = pose[SIN];
  let isValid = true;
  for (let at = 0; at < 4 * count; at += 4) {
    const x = rays[at] - pose[0];
    const y = rays[at + 1] - pose[1];
    const dx = rays[at + 2];
    const dy = rays[at + 3];
    if (dx * dx + dy * dy === 0) isValid = false;
    rays[at] = cos * x + sin * y;
    rays[at + 1] = cos * y - sin * x;
    rays[at + 2] = cos * dx + sin * dy;
    rays[at + 3] = cos * dy - sin * dx;
  }
  return isValid;
}

const manifold = /* @__PURE__ */ createManifold();

/** A 2D patch has two ends at most, so its manifold is all of it. */
function fillPatch(out: Patch, contact: Contact, a: Shape, b: Shape, frame: PairFrame): void {
  fillManifold(manifold, contact, a, b, frame);
  out.count = manifold.count;
  out.points = manifold.points;
}

/** The 2D queries over the built-in phases. */
export const builtIn = /* @__PURE__ */ new Dispatcher<2>({
  ...space,
  transformSize: POSE_SIZE,
  poseToTransform: copy,
  multiplyRotations,
  divideRotations,
  boundBoxGap,
  createPart,
  createGridContacts: () => new BoxOnGrid(),
  createObstacles: () => new RoundedUnion(),
  untransformRays,
  builtIn: /* @__PURE__ */ new FastestPhases(sat, gjkEpa, prefersSat),
  containsPoint,
  closestPoint,
  createPairFrame,
  fillPatch,
});

export const builtInPhases: readonly NarrowPhase[] = [sat, gjkEpa];

export function createDispatcher(narrowPhases?: readonly NarrowPhase[]): Dispatcher<2> {
  return builtIn.withPhases(narrowPhases);
}

import { createPart, type NarrowPhase, type Shape } from '@carom/core';
import { createPairFrame, fillPatch, space, vectors } from '@carom/core/kit';
import { divideRotations, multiplyRotations, poseToTransform, TRANSFORM_SIZE } from '@carom/math/internal/3d';
import { closestPoint, containsPoint, gjkEpa } from '@carom/narrow-phase-gjk-epa';
import { sat } from '@carom/narrow-phase-sat';
import { Dispatcher } from '../dispatcher.js';
import { FastestPhases, polytopeOf } from '../pair/phases.js';
import { boundBoxGap } from './box-gap.js';
import { Standing } from './triangles/standing.js';
import { SweptTriangles3d } from './triangles/swept-triangles.js';

/** Up to this many vertices, SAT finds the nearest feature to a point or a sphere sooner than GJK does. */
const FEW_VERTICES = 8;

/**
 * Set by timing both phases on each class of pair, cold and warm. SAT wins where it has a closed form: among
 * points, segments and boxes, rounded or not, and between those and a triangle. GJK/EPA wins on hulls, the
 * more so the larger they are. Against a half-space the two are the same.
 */
function prefersSat(a: Shape, b: Shape, needsContact: boolean): boolean {
  const coreA = polytopeOf(a);
  const coreB = polytopeOf(b);
  if (coreA === undefined || coreB === undefined) return false;
  const countA = coreA.vertices.length;
  const countB = coreB.vertices.length;
  const isSimpleA = countA <= 2 * 3 || coreA.halfExtents !== undefined;
  const isSimpleB = countB <= 2 * 3 || coreB.halfExtents !== undefined;
  if (isSimpleA ? isSimpleB || countB === 3 * 3 : isSimpleB && countA === 3 * 3) return true;
  return needsContact && (countA === 3 || countB === 3) && countA + countB <= 3 * (FEW_VERTICES + 1);
}

// The products are grouped so that equal rotations cancel exactly. `out` may be either input.

/** With the arithmetic of `untransformPoint` and `unrotate`, so the same to the bit. */
function untransformRays(rays: Float64Array, count: number, m: Float64Array): boolean {
  let isValid = true;
  for (let at = 0; at < 6 * count; at += 6) {
    const x = rays[at] - m[9];
    const y = rays[at + 1] - m[10];
    const z = rays[at + 2] - m[11];
    const dx = rays[at + 3];
    const dy = rays[at + 4];
    const dz = rays[at + 5];
    if (dx * dx + dy * dy + dz * dz === 0) isValid = false;
    rays[at] = m[0] * x + m[3] * y + m[6] * z;
    rays[at + 1] = m[1] * x + m[4] * y + m[7] * z;
    rays[at + 2] = m[2] * x + m[5] * y + m[8] * z;
    rays[at + 3] = m[0] * dx + m[3] * dy + m[6] * dz;
    rays[at + 4] = m[1] * dx + m[4] * dy + m[7] * dz;
    rays[at + 5] = m[2] * dx + m[5] * dy + m[8] * dz;
  }
  return isValid;
}

/** The 3D queries over the built-in phases. */
export const builtIn = /* @__PURE__ */ new Dispatcher<3>({
  ...space,
  transformSize: TRANSFORM_SIZE,
  poseToTransform,
  multiplyRotations,
  divideRotations,
  boundBoxGap,
  cross: vectors.cross,
  createPart,
  createTriangleContacts: () => new Standing(),
  createSweptTriangles: (cast) => new SweptTriangles3d(cast),
  untransformRays,
  builtIn: /* @__PURE__ */ new FastestPhases(sat, gjkEpa, prefersSat),
  containsPoint,
  closestPoint,
  createPairFrame,
  fillPatch,
});

export const builtInPhases: readonly NarrowPhase[] = [sat, gjkEpa];

export function createDispatcher(narrowPhases?: readonly NarrowPhase[]): Dispatcher<3> {
  return builtIn.withPhases(narrowPhases);
}

import type { Shape } from '@carom/core';
import { polytopeOf } from '../phases.js';

/** Up to this many vertices, SAT finds the nearest feature to a point or a sphere sooner than GJK does. */
const FEW_VERTICES = 8;

/**
 * Set by timing both phases on each class of pair, cold and warm. SAT wins where it has a closed form: among
 * points, segments and boxes, rounded or not. GJK/EPA wins on hulls, the more so the larger they are, and
 * ties or wins on triangles. Against a half-space the two are the same.
 */
export function prefersSat(a: Shape, b: Shape, needsContact: boolean): boolean {
  const coreA = polytopeOf(a);
  const coreB = polytopeOf(b);
  if (coreA === undefined || coreB === undefined) return false;
  const countA = coreA.vertices.length;
  const countB = coreB.vertices.length;
  const isSimpleA = countA <= 2 * 3 || coreA.halfExtents !== undefined;
  const isSimpleB = countB <= 2 * 3 || coreB.halfExtents !== undefined;
  if (isSimpleA && isSimpleB) return true;
  return needsContact && (countA === 3 || countB === 3) && countA + countB <= 3 * (FEW_VERTICES + 1);
}

import type { Shape } from '@carom/core/2d';
import { polytopeOf } from '../phases.js';

/** Past this many vertices in the two together, GJK gives a verdict sooner than SAT does. */
const MANY_VERTICES = 48;

/** Set by timing both phases on each class of pair, cold and warm. SAT finds every contact sooner. */
export function prefersSat(a: Shape, b: Shape, needsContact: boolean): boolean {
  const coreA = polytopeOf(a);
  const coreB = polytopeOf(b);
  if (coreA === undefined || coreB === undefined) return false;
  return needsContact || coreA.vertices.length + coreB.vertices.length <= 2 * MANY_VERTICES;
}

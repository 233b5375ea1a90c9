import type { Contact, ConvexShape, PairCache, Shape } from '@carom/core';
import { isHalfSpace } from '@carom/core/internal';
import { halfSpaceContact } from '@carom/core/internal/3d';
import { loadQuery, maxDistance, query } from './query.js';

/** A method for two cores, as `query.ts` describes. */
export type SolveCores = (
  out: Contact,
  a: ConvexShape,
  b: ConvexShape,
  cache: PairCache | undefined,
) => boolean;

/** Fills a contact in A's frame for a supported pair, and returns whether it lies within `maxDistance`. */
export function solve(
  solveCores: SolveCores,
  out: Contact,
  a: Shape,
  b: Shape,
  cache: PairCache | undefined,
): boolean {
  if (isHalfSpace(a) || isHalfSpace(b)) {
    halfSpaceContact(out, a, b);
    return out.distance <= maxDistance[0];
  }
  return solveConvex(solveCores, out, a as ConvexShape, b as ConvexShape, cache);
}

function solveConvex(
  solveCores: SolveCores,
  out: Contact,
  a: ConvexShape,
  b: ConvexShape,
  cache: PairCache | undefined,
): boolean {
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

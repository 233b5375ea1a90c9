import { distanceToSide, pickPoints, spreadOf, turnOf } from '@carom/shapes/internal';
import earcut from 'earcut';
import type { Outline } from './outline.js';
import { cutIntoSlabs } from './slabs.js';

/** Cuts an outline into triangles that turn from +x toward +y, three points each; undefined if that fails. */
function triangulate({ xy, rings, rounding }: Outline): number[] | undefined {
  const [outer, ...holes] = rings;
  const loops = [outer, ...holes.filter((hole) => hole.area !== 0)].map((ring) => ring.corners);
  const points = loops.flat();
  let start = 0;
  const holeStarts = loops.slice(0, -1).map((loop) => (start += loop.length));
  const cut = earcut(pickPoints(xy, points, 2), holeStarts).map((i) => points[i]);

  const triangles: number[] = [];
  let missing = holes.reduce((area, hole) => area - Math.abs(hole.area), Math.abs(outer.area));
  for (let at = 0; at < cut.length; at += 3) {
    const [a, b, c] = cut.slice(at, at + 3);
    const turn = turnOf(xy, a, b, c);
    missing -= Math.abs(turn) / 2;
    if (turn !== 0) triangles.push(a, turn > 0 ? b : c, turn > 0 ? c : b);
  }
  // Each term of the two sums of area may round.
  const slack = rounding * spreadOf(xy, 2).size + points.length * Number.EPSILON * Math.abs(outer.area);
  return Math.abs(missing) <= slack ? triangles : undefined;
}

/**
 * Merges triangles into convex polygons, as Hertel and Mehlhorn do: a cut is removed, longest first, if both
 * its ends stay convex. Returns the points of each polygon.
 */
function mergeTriangles({ xy, rounding }: Outline, triangles: number[]): number[][] {
  // Half-edge `i` starts at point `triangles[i]`.
  const next = triangles.map((_, edge) => (edge % 3 === 2 ? edge - 2 : edge + 1));
  const previous = triangles.map((_, edge) => next[next[edge]]);
  const keyOf = (tail: number, head: number): number => tail * xy.length + head;
  const edgeByEnds = new Map(triangles.map((tail, edge) => [keyOf(tail, triangles[next[edge]]), edge]));
  const cuts = triangles.flatMap((tail, edge) => {
    const head = triangles[next[edge]];
    const twin = edgeByEnds.get(keyOf(head, tail));
    return twin !== undefined && edge < twin
      ? [{ edge, twin, length: distanceToSide(xy, tail, head, head) }]
      : [];
  });

  /** Whether the corner is convex that is left where `edge` starts, once it and its twin are gone. */
  const staysConvex = (edge: number, twin: number): boolean => {
    const [before, corner, after] = [triangles[previous[edge]], triangles[edge], triangles[next[next[twin]]]];
    return turnOf(xy, before, corner, after) > 0 || distanceToSide(xy, corner, before, after) <= rounding;
  };
  const bypass = (edge: number, twin: number): void => {
    next[previous[edge]] = next[twin];
    previous[next[twin]] = previous[edge];
  };
  const isDone = new Uint8Array(triangles.length);
  for (const { edge, twin } of cuts.sort((a, b) => b.length - a.length)) {
    if (!staysConvex(edge, twin) || !staysConvex(twin, edge)) continue;
    bypass(edge, twin);
    bypass(twin, edge);
    isDone[edge] = isDone[twin] = 1;
  }

  return triangles.flatMap((_, first) => {
    const polygon: number[] = [];
    for (let edge = first; !isDone[edge]; edge = next[edge]) {
      isDone[edge] = 1;
      polygon.push(triangles[edge]);
    }
    return polygon.length > 0 ? [polygon] : [];
  });
}

/** The points of each convex part of an outline that does not cross itself. One with no area has none. */
export function convexPartsOf(outline: Outline, touchesItself: boolean): Float64Array[] {
  const triangles = touchesItself ? undefined : triangulate(outline);
  if (!triangles) return cutIntoSlabs(outline);
  return mergeTriangles(outline, triangles).map((polygon) => pickPoints(outline.xy, polygon, 2));
}

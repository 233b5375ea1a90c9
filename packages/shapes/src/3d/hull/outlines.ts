import type { Polytope } from '@carom/core';
import { EDGE_SIZE, LEFT_FACE, MAX_BEND, RIGHT_FACE } from '@carom/core/internal/3d';
import { addScaled, cheapest, cross, dot, lengthOf, pointAt, subtract, unit } from '../../algebra.js';
import { shadowHull } from './shadow-hull.js';

// Rounding a hull's points to float32 breaks each slanted side into triangles. A body cannot rest on one of
// those, so a manifold takes them together, as one face that is very slightly bent.

/** Faces whose normals differ by less may be one side. Thin triangles tilt by far more than the bend. */
const MAX_FOLD = 5e-4;

/** A face narrower than this share of its length has too unsure a plane and tips, and counts as a line. */
const SLIVER_SHARE = 1e-4;

type Outline = number[] | undefined;

/** Gives the corners that a manifold takes in place of a face's own. Each is found when it is first wanted. */
export function outlineFinder(polytope: Polytope): (face: number) => Outline {
  let groups: Map<number, number[]> | undefined;
  let outlines: Map<number, Outline> | undefined;
  const find = (face: number): void => {
    const group = (groups ??= groupFaces(polytope)).get(face) ?? [];
    const bent = group.length > 0 ? bentOutline(polytope, group) : undefined;
    const outline = sliverEnds(polytope, bent ?? cornersOf(polytope, face)) ?? bent;
    for (const member of bent ? group : [face]) outlines?.set(member, outline);
    // A group that is truly not flat is tried only once.
    for (const member of group) groups.delete(member);
  };
  return (face) => {
    if (!(outlines ??= new Map()).has(face)) find(face);
    return outlines.get(face);
  };
}

function cornersOf({ faceStarts, faceVertices }: Polytope, face: number): number[] {
  return [...faceVertices.subarray(faceStarts[face], faceStarts[face + 1])];
}

/** For each face that looks almost the same way as a neighbour, all that are so joined to it. */
function groupFaces({ planes, edges }: Polytope): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (let at = 0; at < edges.length; at += EDGE_SIZE) {
    const left = edges[at + LEFT_FACE];
    const right = edges[at + RIGHT_FACE];
    let fold = 0;
    for (let axis = 0; axis < 3; axis++) fold += Math.abs(planes[4 * left + axis] - planes[4 * right + axis]);
    if (fold > MAX_FOLD) continue;
    const [small, large] = [left, right]
      .map((face) => groups.get(face) ?? [face])
      .sort((a, b) => a.length - b.length);
    if (small === large) continue;
    groups.set(large[0], large);
    for (const face of small) {
      large.push(face);
      groups.set(face, large);
    }
  }
  return groups;
}

/** Twice the area of a loop of points, as a vector square to it. */
function areaOf(loop: number[][]): number[] {
  const spokes = loop.map((point) => subtract(point, loop[0]));
  return spokes.slice(1).reduce((sum, spoke, i) => addScaled(sum, cross(spokes[i], spoke), 1), [0, 0, 0]);
}

/** The convex outline of some faces that look the same way, or undefined if they are truly not flat. */
function bentOutline(polytope: Polytope, faces: number[]): Outline {
  const { vertices, planes } = polytope;
  const ids = [...new Set(faces.flatMap((face) => cornersOf(polytope, face)))];
  const points = ids.map((id) => pointAt(vertices, id, 3));
  const flat = Float64Array.from(points.flat());
  const loop = shadowHull(flat, planes.subarray(4 * faces[0], 4 * faces[0] + 3));
  if (loop.length < 3) return undefined;
  const normal = unit(areaOf(loop.map((i) => points[i])));
  const bend = MAX_BEND * flat.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  const isFlat = points.every((point) => Math.abs(dot(normal, subtract(point, points[loop[0]]))) <= bend);
  return isFlat ? loop.map((i) => ids[i]) : undefined;
}

/** The two corners that lie farthest apart, if the face is a sliver. */
function sliverEnds({ vertices }: Polytope, corners: number[]): Outline {
  const place = (id: number): number[] => pointAt(vertices, id, 3);
  const span = (a: number, b: number): number => lengthOf(subtract(place(a), place(b)));
  const farthestFrom = (from: number): number => cheapest(corners, (id) => -span(from, id));
  const tail = farthestFrom(corners[0]);
  const head = farthestFrom(tail);
  const length = span(tail, head);
  return lengthOf(areaOf(corners.map(place))) < SLIVER_SHARE * length * length ? [tail, head] : undefined;
}

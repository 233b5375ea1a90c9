import type { Polyhedron } from '../polytope.js';
import type { Face } from '../shape.js';
import { EDGE_SIZE, LEFT_FACE, RIGHT_FACE } from './edges.js';
import { faceNormal } from './outline.js';
import { loadVector, makePerpendicular } from './vector.js';

// Rounding a hull's points to float32 breaks each slanted side into triangles. A body cannot rest on one of
// those, so a manifold takes them together, as one face that is very slightly bent.

/** How far a bent face's corners may lie off its plane, as a share of their coordinates: a few float32 roundings. */
export const MAX_BEND = 3e-7;

/** Faces whose normals differ by less may be one side. Thin triangles tilt by far more than the bend. */
const MAX_FOLD = 5e-4;

/** For each face, the corners of the bent face that it is part of, if any. */
type BentFaces = (number[] | undefined)[];

const found = new WeakMap<Polyhedron, BentFaces>();

/** The corners, counter-clockwise, of the bent face that holds a face; or undefined if it stands alone. */
export function bentFaceOf(polytope: Polyhedron, face: number): number[] | undefined {
  // A box has none. Nor has a flat polygon, whose vertices a mesh may overwrite.
  if (polytope.halfExtents !== undefined || polytope.planes.length <= 8) return undefined;
  let faces = found.get(polytope);
  if (faces === undefined) found.set(polytope, (faces = findBentFaces(polytope)));
  return face < faces.length ? faces[face] : undefined;
}

function findBentFaces(polytope: Polyhedron): BentFaces {
  const { planes, edges } = polytope;
  const neighbours = new Map<number, number[]>();
  for (let at = 0; at < edges.length; at += EDGE_SIZE) {
    const left = edges[at + LEFT_FACE];
    const right = edges[at + RIGHT_FACE];
    let fold = 0;
    for (let axis = 0; axis < 3; axis++) fold += Math.abs(planes[4 * left + axis] - planes[4 * right + axis]);
    if (fold > MAX_FOLD) continue;
    if (!neighbours.get(left)?.push(right)) neighbours.set(left, [right]);
    if (!neighbours.get(right)?.push(left)) neighbours.set(right, [left]);
  }

  const bentFaces: BentFaces = Array.from({ length: neighbours.size > 0 ? planes.length / 4 : 0 });
  for (const seed of neighbours.keys()) {
    const group = new Set([seed]);
    for (const face of group) {
      for (const next of neighbours.get(face) ?? []) group.add(next);
      neighbours.delete(face);
    }
    const corners = outlineOf(polytope, [...group]);
    for (const face of group) bentFaces[face] = corners;
  }
  return bentFaces;
}

/** The convex outline of some faces that look the same way, or undefined if they are truly not flat. */
function outlineOf(polytope: Polyhedron, faces: number[]): number[] | undefined {
  const { vertices, planes, faceStarts, faceVertices } = polytope;
  const all = [
    ...new Set(faces.flatMap((f) => [...faceVertices.subarray(faceStarts[f], faceStarts[f + 1])])),
  ];
  const normal = new Float64Array(3);
  const across = new Float64Array(3);
  const along = (direction: Float64Array, vertex: number): number =>
    direction.reduce((sum, x, axis) => sum + x * vertices[3 * vertex + axis], 0);
  const faceOf = (ids: number[]): Face => ({
    count: ids.length,
    points: Float64Array.from(ids.flatMap((id) => [...vertices.subarray(3 * id, 3 * id + 3)])),
    ids: Int32Array.from(ids),
  });
  loadVector(normal, planes, 4 * faces[0]);
  makePerpendicular(across, normal);
  all.sort((a, b) => along(across, a) - along(across, b));

  // Andrew's monotone chain. The lower half, then the upper.
  const turnsLeft = (ids: number[]): boolean =>
    faceNormal(across, faceOf(ids)) && across.reduce((sum, x, axis) => sum + x * normal[axis], 0) > 0;
  const halves = [all, all.toReversed()].flatMap((sorted) => {
    const chain: number[] = [];
    for (const next of sorted) {
      while (chain.length > 1 && !turnsLeft([...chain.slice(-2), next])) chain.pop();
      chain.push(next);
    }
    return chain;
  });
  const corners = [...new Set(halves)];

  const outline = faceOf(corners);
  if (!faceNormal(normal, outline)) return undefined;
  const bend = MAX_BEND * outline.points.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  const level = along(normal, corners[0]);
  return all.every((vertex) => Math.abs(along(normal, vertex) - level) <= bend) ? corners : undefined;
}

import { loadCorners, type MeshData, vertexAt } from './mesh-data.js';
import { TripleTable } from './triple-table.js';

const corners = new Float64Array(9);

/** How a mesh's triangles join. A face is all the triangles on the same three distinct welded vertices. */
export interface Topology {
  /** For each face, the first of its triangles. */
  readonly triangles: Int32Array;
  /** For each face, 1 if it is listed more than once. */
  readonly isRepeated: Uint8Array;
  /** The three edges of each face; a place in this array is a side. */
  readonly edgeOfSide: Int32Array;
  /** For each edge, its two vertices and a 0. */
  readonly ends: Int32Array;
  /** The sides along an edge, as a linked list that ends at -1. */
  readonly firstSide: Int32Array;
  readonly nextSide: Int32Array;
}

export function joinTriangles(mesh: MeshData, welded: Int32Array): Topology {
  const faces = new TripleTable(mesh.triangleCount);
  const triangles = new Int32Array(mesh.triangleCount);
  const isRepeated = new Uint8Array(mesh.triangleCount);
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    const a = welded[vertexAt(mesh, 3 * triangle)];
    const b = welded[vertexAt(mesh, 3 * triangle + 1)];
    const c = welded[vertexAt(mesh, 3 * triangle + 2)];
    if (a === b || b === c || c === a) continue;
    const lowest = Math.min(a, b, c);
    const highest = Math.max(a, b, c);
    const known = faces.size;
    const face = faces.add(lowest, a + b + c - lowest - highest, highest);
    if (face < known) isRepeated[face] = 1;
    else triangles[face] = triangle;
  }

  const edges = new TripleTable(3 * faces.size);
  const edgeOfSide = new Int32Array(3 * faces.size);
  const firstSide = new Int32Array(3 * faces.size).fill(-1);
  const nextSide = new Int32Array(3 * faces.size);
  for (let side = 0; side < edgeOfSide.length; side++) {
    const from = faces.triples[side];
    const to = faces.triples[side % 3 === 2 ? side - 2 : side + 1];
    const edge = edges.add(Math.min(from, to), Math.max(from, to), 0);
    edgeOfSide[side] = edge;
    nextSide[side] = firstSide[edge];
    firstSide[edge] = side;
  }
  return {
    triangles: triangles.subarray(0, faces.size),
    isRepeated: isRepeated.subarray(0, faces.size),
    edgeOfSide,
    ends: edges.triples,
    firstSide: firstSide.subarray(0, edges.size),
    nextSide,
  };
}

export function faceOfSide(side: number): number {
  return (side / 3) | 0;
}

/** Whether a triangle is no wider than `tolerance`. */
export function isSliver(mesh: MeshData, triangle: number, tolerance: number): boolean {
  loadCorners(corners, mesh, triangle);
  let doubleAreaSquared = 0;
  let sidesSquared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3;
    const u = corners[3 + axis] - corners[axis];
    const v = corners[6 + axis] - corners[axis];
    const cross = u * (corners[6 + next] - corners[next]) - v * (corners[3 + next] - corners[next]);
    doubleAreaSquared += cross * cross;
    sidesSquared += u * u + v * v;
  }
  return doubleAreaSquared <= tolerance * tolerance * sidesSquared;
}

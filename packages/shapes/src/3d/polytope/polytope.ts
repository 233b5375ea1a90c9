// Makes the `Polytope` record: its edges from the loops of its faces, and the simple ones from point to box.
import type { Polytope } from '@carom/core';
import { EDGE_SIZE, HEAD, LEFT_FACE, RIGHT_FACE } from '@carom/core/kit';

/** How a polytope's vertices and faces join. */
type Topology = Omit<Polytope, 'vertices' | 'planes' | 'halfExtents' | 'faceOutline'>;

/** Puts a polytope together. Every one is made here, so that all share a hidden class. */
export function newPolytope(
  vertices: Float64Array,
  planes: Float64Array,
  topology: Topology,
  halfExtents?: Float64Array,
  faceOutline?: Polytope['faceOutline'],
): Polytope {
  const { faceStarts, faceVertices, edges, vertexStarts, vertexEdges } = topology;
  return {
    vertices,
    planes,
    halfExtents,
    faceStarts,
    faceVertices,
    edges,
    vertexStarts,
    vertexEdges,
    faceOutline,
  };
}

/** Finds the edges of a closed surface from the loops of its faces. */
export function topologyOf(vertexCount: number, faceStarts: Int32Array, faceVertices: Int32Array): Topology {
  // Each edge at a vertex leaves it in exactly one loop.
  const vertexStarts = new Int32Array(vertexCount + 1);
  for (let i = 0; i < faceVertices.length; i++) vertexStarts[faceVertices[i] + 1]++;
  for (let vertex = 0; vertex < vertexCount; vertex++) vertexStarts[vertex + 1] += vertexStarts[vertex];

  const heads = new Int32Array(faceVertices.length);
  const faces = new Int32Array(faceVertices.length);
  const filled = vertexStarts.slice();
  for (let face = 0; face + 1 < faceStarts.length; face++) {
    let tail = faceVertices[faceStarts[face + 1] - 1];
    for (let i = faceStarts[face]; i < faceStarts[face + 1]; i++) {
      faces[filled[tail]] = face;
      tail = heads[filled[tail]++] = faceVertices[i];
    }
  }

  // An edge is made at its lower vertex, and finished at its higher one.
  const edges = new Int32Array((EDGE_SIZE * faceVertices.length) / 2);
  const vertexEdges = new Int32Array(faceVertices.length);
  const edgeTo = new Int32Array(vertexCount);
  filled.set(vertexStarts);
  for (let vertex = 0, edgeCount = 0; vertex < vertexCount; vertex++) {
    for (let i = vertexStarts[vertex]; i < filled[vertex]; i++) {
      edgeTo[edges[EDGE_SIZE * vertexEdges[i]]] = vertexEdges[i];
    }
    for (let i = vertexStarts[vertex]; i < vertexStarts[vertex + 1]; i++) {
      const head = heads[i];
      if (head < vertex) {
        edges[EDGE_SIZE * edgeTo[head] + RIGHT_FACE] = faces[i];
        continue;
      }
      edges[EDGE_SIZE * edgeCount] = vertex;
      edges[EDGE_SIZE * edgeCount + HEAD] = head;
      edges[EDGE_SIZE * edgeCount + LEFT_FACE] = faces[i];
      vertexEdges[filled[vertex]++] = vertexEdges[filled[head]++] = edgeCount++;
    }
  }
  return { faceStarts, faceVertices, edges, vertexStarts, vertexEdges };
}

/** The vertex at the other end of one of a vertex's edges; `slot` is an index into `vertexEdges`. */
export function neighbourOf({ edges, vertexEdges }: Topology, vertex: number, slot: number): number {
  const at = EDGE_SIZE * vertexEdges[slot];
  return edges[at] + edges[at + HEAD] - vertex;
}

const POINT = /* @__PURE__ */ topologyOf(1, new Int32Array(1), new Int32Array(0));
const SEGMENT: Topology = {
  faceStarts: new Int32Array(1),
  faceVertices: new Int32Array(0),
  edges: new Int32Array([0, 1, -1, -1]),
  vertexStarts: new Int32Array([0, 1, 2]),
  vertexEdges: new Int32Array(2),
};

/** Bits 0, 1 and 2 of a corner's index say that its x, y and z are positive. Faces go -x, +x, -y and so on. */
const BOX = /* @__PURE__ */ topologyOf(
  8,
  new Int32Array([0, 4, 8, 12, 16, 20, 24]),
  new Int32Array([0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6]),
);

/** A user may transfer a shape's arrays to a worker, so no two shapes share any. */
function copyOf({ faceStarts, faceVertices, edges, vertexStarts, vertexEdges }: Topology): Topology {
  return {
    faceStarts: faceStarts.slice(),
    faceVertices: faceVertices.slice(),
    edges: edges.slice(),
    vertexStarts: vertexStarts.slice(),
    vertexEdges: vertexEdges.slice(),
  };
}

export function pointPolytope(vertex: Float64Array): Polytope {
  return newPolytope(vertex, new Float64Array(0), copyOf(POINT));
}

/** A segment between two points that differ. */
export function segmentPolytope(ends: Float64Array): Polytope {
  return newPolytope(ends, new Float64Array(0), copyOf(SEGMENT));
}

/** A convex polygon whose vertices run counter-clockwise about a unit normal. */
export function flatPolytope(vertices: Float64Array, [x, y, z]: Iterable<number>): Polytope {
  const count = vertices.length / 3;
  const offset = x * vertices[0] + y * vertices[1] + z * vertices[2];
  const loops = new Int32Array(2 * count).map((_, i) => (i < count ? i : 2 * count - 1 - i));
  const topology = topologyOf(count, Int32Array.of(0, count, 2 * count), loops);
  return newPolytope(vertices, Float64Array.of(x, y, z, offset, -x, -y, -z, -offset), topology);
}

/** A box about the origin, or the rectangle, segment or point that is left where sides have no length. */
export function boxPolytope(halfExtents: Float64Array): Polytope {
  const [x, y, z] = halfExtents;
  const axes = [0, 1, 2].filter((axis) => halfExtents[axis] > 0);
  const corners = (signBits: number[]): Float64Array => {
    const vertices = new Float64Array(3 * signBits.length);
    signBits.forEach((bits, i) => {
      axes.forEach(
        (axis, bit) => (vertices[3 * i + axis] = ((bits >> bit) & 1 ? 1 : -1) * halfExtents[axis]),
      );
    });
    return vertices;
  };
  if (axes.length === 0) return pointPolytope(corners([0]));
  if (axes.length === 1) return segmentPolytope(corners([0, 1]));
  if (axes.length === 2) return flatPolytope(corners([0, 1, 3, 2]), [x ? 0 : 1, y ? 0 : -1, z ? 0 : 1]);
  const planes = Float64Array.of(-1, 0, 0, x, 1, 0, 0, x, 0, -1, 0, y, 0, 1, 0, y, 0, 0, -1, z, 0, 0, 1, z);
  return newPolytope(corners([0, 1, 2, 3, 4, 5, 6, 7]), planes, copyOf(BOX), halfExtents);
}

import type { Polytope } from '@carom/core';
import { EDGE_SIZE, HEAD, LEFT_FACE, RIGHT_FACE } from '@carom/core/internal/3d';

/** How a polytope's vertices and faces join. Polytopes of one kind, such as all boxes, share it. */
export type Topology = Omit<Polytope, 'vertices' | 'planes' | 'halfExtents'>;

/** Puts a polytope together. Every one is made here, so that all share a hidden class. */
export function newPolytope(
  vertices: Float64Array,
  planes: Float64Array,
  topology: Topology,
  halfExtents?: Float64Array,
): Polytope {
  const { faceStarts, faceVertices, edges, vertexStarts, vertexEdges } = topology;
  return { vertices, planes, halfExtents, faceStarts, faceVertices, edges, vertexStarts, vertexEdges };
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

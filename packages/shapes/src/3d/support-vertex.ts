import type { Farthest, SupportVertex } from '../convex.js';

/** A box's corners are numbered by the signs of their coordinates. */
export const boxCorner: SupportVertex = (direction) =>
  +(direction[0] > 0) | (+(direction[1] > 0) << 1) | (+(direction[2] > 0) << 2);

/** Tries every vertex. Of those that tie, the first wins. */
export function scanVertices(vertices: Float64Array, direction: Float64Array): number {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  let best = 0;
  let most = x * vertices[0] + y * vertices[1] + z * vertices[2];
  for (let vertex = 1, at = 3; at < vertices.length; vertex++, at += 3) {
    const reach = x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2];
    if (reach > most) {
      most = reach;
      best = vertex;
    }
  }
  return best;
}

export function vertexScanner(vertices: Float64Array): SupportVertex {
  return (direction) => scanVertices(vertices, direction);
}

export function farthestVertex(vertices: Float64Array, supportVertex: SupportVertex): Farthest {
  return (vector) => {
    const at = 3 * supportVertex(vector, -1);
    vector[0] = vertices[at];
    vector[1] = vertices[at + 1];
    vector[2] = vertices[at + 2];
  };
}

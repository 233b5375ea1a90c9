import type { ConvexShape } from '@carom/core/2d';
import { readSupport } from '@carom/core/internal';
import { placedB, separation, walkToVertex } from '@carom/core/internal/2d';

// GJK and EPA explore the Minkowski difference of the cores, A - B, in A's frame. The cores overlap if it holds
// the origin, and its outward normal nearest to the origin is the normal from A to B.

/** A vertex of the difference, then the point of A that made it. */
export const X = 0;
export const Y = 1;
export const A_X = 2;
export const A_Y = 3;
export const VERTEX_SIZE = 4;

/** Where the last search ended, and the next starts. */
export const hints = {
  /** The vertex that each polygon gave. */
  vertexA: 0,
  vertexB: 0,
  /** Whether the nearest feature was an edge, and not a corner. */
  isOnEdge: false,
};

const direction = new Float64Array(2);
const point = new Float64Array(2);

/** Writes a core's farthest point along `direction` to `point`, and returns the hint for the next time. */
function supportCore(shape: ConvexShape, hint: number): number {
  const { polytope } = shape;
  if (polytope === undefined) {
    readSupport(point, shape, direction);
    return 0;
  }
  const vertex = walkToVertex(polytope.planes, direction, hint);
  point[0] = polytope.vertices[2 * vertex];
  point[1] = polytope.vertices[2 * vertex + 1];
  return vertex;
}

/** Writes, from `out[at]`, the vertex that lies farthest along the normal in `separation`. */
export function findSupport(out: Float64Array, at: number, a: ConvexShape, b: ConvexShape): void {
  const x = separation.normalX;
  const y = separation.normalY;
  const { cos, sin } = placedB;
  direction[0] = x;
  direction[1] = y;
  hints.vertexA = supportCore(a, hints.vertexA);
  out[at + A_X] = point[0];
  out[at + A_Y] = point[1];

  direction[0] = -(cos * x + sin * y);
  direction[1] = sin * x - cos * y;
  hints.vertexB = supportCore(b, hints.vertexB);
  out[at + X] = out[at + A_X] - (placedB.x + cos * point[0] - sin * point[1]);
  out[at + Y] = out[at + A_Y] - (placedB.y + sin * point[0] + cos * point[1]);
}

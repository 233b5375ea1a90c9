import { separation } from '@carom/core/internal/2d';
import { A_X, A_Y, X, Y } from './difference.js';

/** The error in the distance at which GJK and EPA stop. */
export const accuracy = { allowedError: NaN };

// An edge of the difference runs from a tail to a head, which are offsets into a list of vertices. It winds from
// +x toward +y, so its outward normal is on its right.

/** Whether the origin lies strictly on the outward side of an edge. */
export function facesOrigin(vertices: Float64Array, tail: number, head: number): boolean {
  return vertices[tail + X] * vertices[head + Y] < vertices[tail + Y] * vertices[head + X];
}

/** Whether the point of an edge's line nearest to the origin lies strictly beyond its end `from`. */
export function leadsAway(vertices: Float64Array, from: number, to: number): boolean {
  const x = vertices[from + X];
  const y = vertices[from + Y];
  return x * (vertices[to + X] - x) + y * (vertices[to + Y] - y) > 0;
}

/** Writes an edge's outward normal to `separation`, and as the gap, how far the origin lies outside it. */
export function loadEdge(vertices: Float64Array, tail: number, head: number): void {
  const alongX = vertices[head + X] - vertices[tail + X];
  const alongY = vertices[head + Y] - vertices[tail + Y];
  const length = Math.sqrt(alongX * alongX + alongY * alongY);
  const normalX = alongY / length;
  const normalY = (0 - alongX) / length;
  separation.normalX = normalX;
  separation.normalY = normalY;
  separation.gap = 0 - (normalX * vertices[tail + X] + normalY * vertices[tail + Y]);
}

/** Whether a vertex lies no more than the tolerance outside the edge that is loaded. */
export function addsNothing(vertices: Float64Array, tail: number, head: number, vertex: number): boolean {
  const normalX = separation.normalX;
  const normalY = separation.normalY;
  const x = vertices[vertex + X];
  const y = vertices[vertex + Y];
  const pastTail = normalX * (x - vertices[tail + X]) + normalY * (y - vertices[tail + Y]);
  const pastHead = normalX * (x - vertices[head + X]) + normalY * (y - vertices[head + Y]);
  return pastTail <= accuracy.allowedError || pastHead <= accuracy.allowedError;
}

/** Writes to `separation` the point of A behind the edge's nearest point to the origin. Its ends may be one. */
export function writeWitness(vertices: Float64Array, tail: number, head: number): void {
  const alongX = vertices[head + X] - vertices[tail + X];
  const alongY = vertices[head + Y] - vertices[tail + Y];
  const reach = -(vertices[tail + X] * alongX + vertices[tail + Y] * alongY);
  const share = reach > 0 ? Math.min(1, reach / (alongX * alongX + alongY * alongY)) : 0;
  separation.pointX = vertices[tail + A_X] + share * (vertices[head + A_X] - vertices[tail + A_X]);
  separation.pointY = vertices[tail + A_Y] + share * (vertices[head + A_Y] - vertices[tail + A_Y]);
}

import type { Polytope } from '@carom/core';
import { PLANE_SIZE } from './layout.js';
import type { Side } from './side.js';

/** Fills `side.heights` for a point in its frame, and returns the face that the point is highest above. */
export function measureHeights(side: Side, point: Float64Array): number {
  const { planes } = side.polytope;
  const { heights } = side;
  const x = point[0];
  const y = point[1];
  const z = point[2];
  let highest = 0;
  let greatest = -Infinity;
  for (let face = 0, at = 0; at < planes.length; face++, at += PLANE_SIZE) {
    const height = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
    heights[face] = height;
    if (height > greatest) {
      greatest = height;
      highest = face;
    }
  }
  return highest;
}

/** Whether a point in the polytope's frame lies straight above or below a face. */
export function isOverFace(polytope: Polytope, face: number, point: Float64Array): boolean {
  const { vertices, planes, faceStarts, faceVertices } = polytope;
  const nx = planes[PLANE_SIZE * face];
  const ny = planes[PLANE_SIZE * face + 1];
  const nz = planes[PLANE_SIZE * face + 2];
  const end = faceStarts[face + 1];
  let tail = 3 * faceVertices[end - 1];
  for (let corner = faceStarts[face]; corner < end; corner++) {
    const head = 3 * faceVertices[corner];
    const ex = vertices[head] - vertices[tail];
    const ey = vertices[head + 1] - vertices[tail + 1];
    const ez = vertices[head + 2] - vertices[tail + 2];
    const x = point[0] - vertices[tail];
    const y = point[1] - vertices[tail + 1];
    const z = point[2] - vertices[tail + 2];
    if (nx * (ey * z - ez * y) + ny * (ez * x - ex * z) + nz * (ex * y - ey * x) < 0) return false;
    tail = head;
  }
  return true;
}

import type { Aabb, ReadonlyPose } from '@carom/core';
import { POSE_SIZE, poseToTransform, readPose, TRANSFORM_SIZE } from '@carom/core/internal/3d';
import { placeBounds } from '../bounds.js';
import type { Farthest, Geometry } from '../convex.js';

/** With more vertices than this, six look-ups beat one pass over them all. */
const MAX_SCANNED = 12;

const flatPose = new Float64Array(POSE_SIZE);
const transform = new Float64Array(TRANSFORM_SIZE);
const vector = new Float64Array(3);
/** The bounds of the turned core, before it is moved. */
const box = new Float64Array(6);

function boundBox(halfExtents: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const reach =
      Math.abs(transform[3 * axis]) * halfExtents[0] +
      Math.abs(transform[3 * axis + 1]) * halfExtents[1] +
      Math.abs(transform[3 * axis + 2]) * halfExtents[2];
    box[axis] = -reach;
    box[3 + axis] = reach;
  }
}

function boundVertices(vertices: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const x = transform[3 * axis];
    const y = transform[3 * axis + 1];
    const z = transform[3 * axis + 2];
    let low = x * vertices[0] + y * vertices[1] + z * vertices[2];
    let high = low;
    for (let i = 3; i < vertices.length; i += 3) {
      const reach = x * vertices[i] + y * vertices[i + 1] + z * vertices[i + 2];
      if (reach < low) low = reach;
      if (reach > high) high = reach;
    }
    box[axis] = low;
    box[3 + axis] = high;
  }
}

function boundBySupport(farthest: Farthest): void {
  for (let side = 0; side < 6; side++) {
    const sign = side < 3 ? -1 : 1;
    const row = 3 * (side < 3 ? side : side - 3);
    vector[0] = sign * transform[row];
    vector[1] = sign * transform[row + 1];
    vector[2] = sign * transform[row + 2];
    farthest(vector);
    box[side] = transform[row] * vector[0] + transform[row + 1] * vector[1] + transform[row + 2] * vector[2];
  }
}

/** Checks a pose, and writes the bounds of a geometry there. */
export function writeBounds(out: Aabb, geometry: Geometry<3>, pose: ReadonlyPose): void {
  readPose(flatPose, 0, pose, 'pose');
  poseToTransform(transform, flatPose, 0);
  const { polytope, radius } = geometry;
  if (!polytope || polytope.vertices.length > 3 * MAX_SCANNED) boundBySupport(geometry.farthest);
  else if (polytope.halfExtents) boundBox(polytope.halfExtents);
  else boundVertices(polytope.vertices);
  for (let axis = 0; axis < 3; axis++) {
    box[axis] -= radius;
    box[3 + axis] += radius;
  }
  placeBounds(out, box, flatPose, 0);
}

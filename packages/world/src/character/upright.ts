// Tests for poses and shapes that line up with the world's axes, which take shorter ways.
import type { ConvexShape, Dimension, Pose } from '@carom/core';
import { dot } from './vectors.js';

export function isUnturned({ rotation }: Pose<Dimension>): boolean {
  if (rotation.length === 2) return rotation[0] > 0 && rotation[1] === 0;
  return rotation[0] === 0 && rotation[1] === 0 && rotation[2] === 0;
}

export function isIdentity(pose: Pose<Dimension>): boolean {
  return isUnturned(pose) && dot(pose.position, pose.position).value === 0;
}

/** Whether a shape is a box with sharp corners, whose sides run along the world's axes. */
export function isUprightBox<D extends Dimension>(shape: ConvexShape<D>, pose: Pose<D>): boolean {
  const { polytope, dimension } = shape;
  if (polytope === undefined || shape.radius !== 0 || !isUnturned(pose)) return false;
  if (polytope.halfExtents !== undefined) return true;
  const { planes } = polytope;
  if (planes.length !== 2 * dimension * (dimension + 1)) return false;
  for (let at = 0; at < planes.length; at += dimension + 1) {
    let zeros = 0;
    for (let axis = 0; axis < dimension; axis++) zeros += +(planes[at + axis] === 0);
    if (zeros < dimension - 1) return false;
  }
  return true;
}

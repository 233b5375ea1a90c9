import type { ReadonlyPose } from '../types.js';
import { POSE_SIZE, readPose } from './read.js';

/** A transform is a rotation matrix by rows (element 3·row + column), then a translation. */
const X = 9;
const Y = 10;
const Z = 11;
export const TRANSLATION = X;
export const TRANSFORM_SIZE = 12;

const flatPose = new Float64Array(POSE_SIZE);

/** Turns a flat pose, whose quaternion need not be unit, into a transform. */
export function poseToTransform(out: Float64Array, pose: Float64Array, at: number): void {
  const x = pose[at + 3];
  const y = pose[at + 4];
  const z = pose[at + 5];
  const w = pose[at + 6];
  const xx = x * x;
  const yy = y * y;
  const zz = z * z;
  const ww = w * w;
  // Dividing, rather than scaling by a reciprocal, makes every quarter turn exact.
  const norm = xx + yy + (zz + ww);
  out[0] = (ww + xx - (yy + zz)) / norm;
  out[1] = (2 * (x * y - w * z)) / norm;
  out[2] = (2 * (x * z + w * y)) / norm;
  out[3] = (2 * (x * y + w * z)) / norm;
  out[4] = (ww + yy - (xx + zz)) / norm;
  out[5] = (2 * (y * z - w * x)) / norm;
  out[6] = (2 * (x * z - w * y)) / norm;
  out[7] = (2 * (y * z + w * x)) / norm;
  out[8] = (ww + zz - (xx + yy)) / norm;
  out[X] = pose[at];
  out[Y] = pose[at + 1];
  out[Z] = pose[at + 2];
}

/** Reads the caller's pose as a transform, or throws. */
export function readTransform(out: Float64Array, pose: ReadonlyPose, name: string): void {
  readPose(flatPose, 0, pose, name);
  poseToTransform(out, flatPose, 0);
}

/** Turns a direction out of the transform's frame. `out` may be `v`, here and below. */
export function rotate(out: Float64Array, m: Float64Array, v: Float64Array): void {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  out[0] = m[0] * x + m[1] * y + m[2] * z;
  out[1] = m[3] * x + m[4] * y + m[5] * z;
  out[2] = m[6] * x + m[7] * y + m[8] * z;
}

/** Turns a direction into the transform's frame. */
export function unrotate(out: Float64Array, m: Float64Array, v: Float64Array): void {
  const x = v[0];
  const y = v[1];
  const z = v[2];
  out[0] = m[0] * x + m[3] * y + m[6] * z;
  out[1] = m[1] * x + m[4] * y + m[7] * z;
  out[2] = m[2] * x + m[5] * y + m[8] * z;
}

/** Carries a point out of the transform's frame. */
export function transformPoint(out: Float64Array, m: Float64Array, point: Float64Array): void {
  rotate(out, m, point);
  out[0] += m[X];
  out[1] += m[Y];
  out[2] += m[Z];
}

/** Carries a point into the transform's frame. */
export function untransformPoint(out: Float64Array, m: Float64Array, point: Float64Array): void {
  out[0] = point[0] - m[X];
  out[1] = point[1] - m[Y];
  out[2] = point[2] - m[Z];
  unrotate(out, m, out);
}

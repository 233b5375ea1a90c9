import { MAX_COORDINATE, MAX_ROTATION_NORM, MIN_ROTATION_NORM } from '../limits.js';
import { refusePose } from '../pose.js';
import { copyNumbers, invalidNumbers, isTyped } from '../read.js';
import type { ReadonlyPose } from '../types.js';

/** A flat pose: x, y, z, then the quaternion. */
export const POSE_SIZE = 7;

function isValidVector(values: Float64Array, at: number): boolean {
  return (
    Math.abs(values[at]) <= MAX_COORDINATE &&
    Math.abs(values[at + 1]) <= MAX_COORDINATE &&
    Math.abs(values[at + 2]) <= MAX_COORDINATE
  );
}

/** Whether a flat pose has a position within the limit and a quaternion that can be normalised. */
export function isValidPose(values: Float64Array, at: number): boolean {
  const x = values[at + 3];
  const y = values[at + 4];
  const z = values[at + 5];
  const w = values[at + 6];
  const norm = x * x + y * y + z * z + w * w;
  return norm >= MIN_ROTATION_NORM && norm <= MAX_ROTATION_NORM && isValidVector(values, at);
}

function copyVector(out: Float64Array, at: number, vector: unknown): boolean {
  if (!isTyped(vector, 3)) return copyNumbers(out, at, vector, 3);
  out[at] = vector[0];
  out[at + 1] = vector[1];
  out[at + 2] = vector[2];
  return true;
}

function copyQuaternion(out: Float64Array, at: number, rotation: unknown): boolean {
  if (!isTyped(rotation, 4)) return copyNumbers(out, at, rotation, 4);
  out[at] = rotation[0];
  out[at + 1] = rotation[1];
  out[at + 2] = rotation[2];
  out[at + 3] = rotation[3];
  return true;
}

/** Copies the caller's vector, or throws. */
export function readVector(out: Float64Array, at: number, vector: unknown, name: string): void {
  if (!copyVector(out, at, vector) || !isValidVector(out, at)) throw invalidNumbers(name, vector, 3);
}

/** Copies the caller's pose as a flat one, or throws. The quaternion is not normalised. */
export function readPose(out: Float64Array, at: number, pose: ReadonlyPose | undefined, name: string): void {
  const isCopied = copyVector(out, at, pose?.position) && copyQuaternion(out, at + 3, pose?.rotation);
  if (!isCopied || !isValidPose(out, at)) {
    refusePose(pose, 3, name, 'quaternion [x, y, z, w] (no turn is [0, 0, 0, 1])');
  }
}

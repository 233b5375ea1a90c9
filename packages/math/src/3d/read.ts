import { MAX_COORDINATE } from '../limits.js';
import { invalidPose, MAX_ROTATION_NORM, MIN_ROTATION_NORM } from '../pose.js';
import { copyNumbers, invalidNumbers } from '../read.js';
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

/** Copies the caller's vector, or throws. */
export function readVector(out: Float64Array, at: number, vector: unknown, name: string): void {
  if (!copyNumbers(out, at, vector, 3) || !isValidVector(out, at)) throw invalidNumbers(name, vector, 3);
}

/** Copies the caller's pose as a flat one, or throws. The quaternion is not normalised. */
export function readPose(out: Float64Array, at: number, pose: ReadonlyPose | undefined, name: string): void {
  const isCopied = copyNumbers(out, at, pose?.position, 3) && copyNumbers(out, at + 3, pose?.rotation, 4);
  if (!isCopied || !isValidPose(out, at)) throw invalidPose(pose, 3, name);
}

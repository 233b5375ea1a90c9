import { MAX_COORDINATE } from '../limits.js';
import { invalidPose, MAX_ROTATION_NORM, MIN_ROTATION_NORM } from '../pose.js';
import { copyNumbers, invalidNumbers } from '../read.js';
import type { ReadonlyPose } from './types.js';

/** A flat pose, which in 2D also serves as the transform: x, y, then a unit cosine and sine. */
export const COS = 2;
export const SIN = 3;
export const POSE_SIZE = 4;

function isValidVector(values: Float64Array, at: number): boolean {
  return Math.abs(values[at]) <= MAX_COORDINATE && Math.abs(values[at + 1]) <= MAX_COORDINATE;
}

/** Copies the caller's vector, or throws. */
export function readVector(out: Float64Array, at: number, vector: unknown, name: string): void {
  if (!copyNumbers(out, at, vector, 2) || !isValidVector(out, at)) throw invalidNumbers(name, vector, 2);
}

/** Copies the caller's pose as a flat one, with its rotation normalised, or throws. */
export function readPose(out: Float64Array, at: number, pose: ReadonlyPose | undefined, name: string): void {
  const isCopied = copyNumbers(out, at, pose?.position, 2) && copyNumbers(out, at + COS, pose?.rotation, 2);
  const norm = out[at + COS] * out[at + COS] + out[at + SIN] * out[at + SIN];
  if (!(isCopied && norm >= MIN_ROTATION_NORM && norm <= MAX_ROTATION_NORM && isValidVector(out, at))) {
    throw invalidPose(pose, 2, name);
  }
  if (Math.abs(norm - 1) > 4 * Number.EPSILON) {
    const length = Math.sqrt(norm);
    out[at + COS] /= length;
    out[at + SIN] /= length;
  }
}

import type { ReadonlyPose } from '@carom/math';
import {
  POSE_SIZE,
  poseToTransform,
  readPose,
  rotate,
  TRANSFORM_SIZE,
  transformPoint,
} from '@carom/math/internal/3d';
import { type Contact, NO_PART } from '../results.js';

// A pair is solved in A's frame, with the positions subtracted first, so that precision holds far from the
// origin. No query runs inside another, so one frame serves them all.

/** Carries A's frame into the world. */
export const worldFromA = new Float64Array(TRANSFORM_SIZE);

/** Carries B's frame into A's. */
export const aFromB = new Float64Array(TRANSFORM_SIZE);

const a = new Float64Array(POSE_SIZE);
const b = new Float64Array(POSE_SIZE);

/** Checks both poses, and fills `worldFromA` and `aFromB`. */
export function loadPairFrame(poseA: ReadonlyPose, poseB: ReadonlyPose): void {
  readPose(a, 0, poseA, 'poseA');
  readPose(b, 0, poseB, 'poseB');
  poseToTransform(worldFromA, a, 0);

  const m = worldFromA;
  const x = b[0] - a[0];
  const y = b[1] - a[1];
  const z = b[2] - a[2];
  b[0] = m[0] * x + m[3] * y + m[6] * z;
  b[1] = m[1] * x + m[4] * y + m[7] * z;
  b[2] = m[2] * x + m[5] * y + m[8] * z;

  // The conjugate of A's quaternion times B's, grouped so that equal rotations cancel exactly.
  const bx = b[3];
  const by = b[4];
  const bz = b[5];
  const bw = b[6];
  b[3] = a[6] * bx - a[3] * bw + (a[5] * by - a[4] * bz);
  b[4] = a[6] * by - a[4] * bw + (a[3] * bz - a[5] * bx);
  b[5] = a[6] * bz - a[5] * bw + (a[4] * bx - a[3] * by);
  b[6] = a[6] * bw + a[3] * bx + a[4] * by + a[5] * bz;
  poseToTransform(aFromB, b, 0);
}

/** Carries a contact between two whole shapes from A's frame into the world. */
export function contactToWorld(contact: Contact): void {
  rotate(contact.normal, worldFromA, contact.normal);
  transformPoint(contact.pointA, worldFromA, contact.pointA);
  transformPoint(contact.pointB, worldFromA, contact.pointB);
  contact.partA = NO_PART;
  contact.partB = NO_PART;
}

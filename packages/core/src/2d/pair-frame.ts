import type { ReadonlyPose } from '@carom/math/2d';
import {
  COS,
  POSE_SIZE,
  readPose,
  rotate,
  SIN,
  transformPoint,
  untransformPoint,
} from '@carom/math/internal/2d';
import { NO_PART } from '../results.js';
import type { Contact } from './types.js';

// A pair is solved in A's frame, with the positions subtracted first, so that precision holds far from the
// origin. No query runs inside another, so one frame serves them all.

/** The flat pose that carries A's frame into the world. */
export const worldFromA = new Float64Array(POSE_SIZE);

/** The flat pose that carries B's frame into A's. */
export const aFromB = new Float64Array(POSE_SIZE);

/** Checks both poses, and fills `worldFromA` and `aFromB`. */
export function loadPairFrame(poseA: ReadonlyPose, poseB: ReadonlyPose): void {
  readPose(worldFromA, 0, poseA, 'poseA');
  readPose(aFromB, 0, poseB, 'poseB');
  untransformPoint(aFromB, worldFromA, aFromB);
  const cos = aFromB[COS];
  const sin = aFromB[SIN];
  aFromB[COS] = worldFromA[COS] * cos + worldFromA[SIN] * sin;
  aFromB[SIN] = worldFromA[COS] * sin - worldFromA[SIN] * cos;
}

/** Carries a contact between two whole shapes from A's frame into the world. */
export function contactToWorld(contact: Contact): void {
  rotate(contact.normal, worldFromA, contact.normal);
  transformPoint(contact.pointA, worldFromA, contact.pointA);
  transformPoint(contact.pointB, worldFromA, contact.pointB);
  contact.partA = NO_PART;
  contact.partB = NO_PART;
}

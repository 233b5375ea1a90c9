import type { ReadonlyVec2 } from 'gl-matrix';
import { checkNumber, checkRecord } from '../check.js';
import { newPose, writePose } from '../pose.js';
import { angleToCosSin, atan2 } from '../trig.js';
import { COS, POSE_SIZE, readPose, readVector, SIN } from './read.js';
import type { Pose, ReadonlyPose } from './types.js';

const flat = new Float64Array(POSE_SIZE);

function loadAngle(angle: number): void {
  flat[COS] = checkNumber(angle, 'angle');
  angleToCosSin(flat, COS);
}

/** Writes the position already in `flat`, and the given angle. */
function writeWithAngle(out: Pose, angle: number): Pose {
  loadAngle(angle);
  writePose(out, flat, 0, 2);
  return out;
}

/**
 * Makes a pose. Change its `position` in place to move it, and call {@link setAngle} to turn it.
 *
 * @param position - In world space, copied; the origin by default.
 * @param angle - In radians, from +x toward +y.
 * @example
 * ```ts
 * import { createPose, setAngle } from '@carom/math/2d';
 *
 * const pose = createPose([120, 80], Math.PI / 4);
 * pose.position[0] += 5;
 * setAngle(pose, Math.PI / 3);
 * ```
 */
export function createPose(position: ReadonlyVec2 = [0, 0], angle = 0): Pose {
  readVector(flat, 0, position, 'position');
  loadAngle(angle);
  return newPose(flat, 2);
}

/** Sets a pose's rotation to an angle in radians, from +x toward +y, and returns the pose. */
export function setAngle(pose: Pose, angle: number): Pose {
  checkRecord(pose, 'pose');
  readVector(flat, 0, pose.position, 'pose.position');
  return writeWithAngle(pose, angle);
}

/** Returns a pose's angle in radians, from +x toward +y, in [-π, π]. */
export function getAngle(pose: ReadonlyPose): number {
  readPose(flat, 0, pose, 'pose');
  return atan2(flat[SIN], flat[COS]);
}

/**
 * Fills a pose from an `{x, y}` object, such as a sprite of PixiJS or Phaser, and an angle in radians.
 *
 * @returns `out`.
 */
export function poseFromObjects(out: Pose, position: Readonly<Record<'x' | 'y', number>>, angle = 0): Pose {
  checkRecord(position, 'position');
  flat[0] = checkNumber(position.x, 'position.x');
  flat[1] = checkNumber(position.y, 'position.y');
  return writeWithAngle(out, angle);
}

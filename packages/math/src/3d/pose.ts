import type { ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
import { checkNumber, checkRecord } from '../check.js';
import { newPose, normalizeRotation, writePose } from '../pose.js';
import type { Pose, ReadonlyPose } from '../types.js';
import { isValidPose, POSE_SIZE, readPose } from './read.js';

const flat = new Float64Array(POSE_SIZE);

/** Checks a pose and copies it into `out`, with a unit quaternion. */
export function copyPose(out: Pose, pose: ReadonlyPose): Pose {
  readPose(flat, 0, pose, 'pose');
  return writeFlat(out);
}

function writeFlat(out: Pose): Pose {
  normalizeRotation(flat, 3, 4);
  writePose(out, flat, 0, 3);
  return out;
}

/**
 * Makes a pose from copies of a position and a rotation. Change its arrays in place to move it.
 *
 * @param position - In world space; the origin by default.
 * @param rotation - A nonzero quaternion `[x, y, z, w]`, which is normalised; no turn by default.
 * @example
 * ```ts
 * import { createPose } from '@carom/math';
 *
 * const pose = createPose([0, 2, 0], [0, Math.SQRT1_2, 0, Math.SQRT1_2]); // a quarter turn about y
 * pose.position[1] -= 0.5;
 * ```
 */
export function createPose(position: ReadonlyVec3 = [0, 0, 0], rotation: ReadonlyQuat = [0, 0, 0, 1]): Pose {
  readPose(flat, 0, { position, rotation }, 'pose');
  normalizeRotation(flat, 3, 4);
  return newPose(flat, 3);
}

/**
 * Fills a pose from the vector and quaternion objects of three.js, Babylon.js, PlayCanvas or cannon-es.
 *
 * @returns `out`.
 * @example
 * ```ts
 * import { createPose, poseFromObjects } from '@carom/math';
 *
 * const mesh = { position: { x: 1, y: 2, z: 3 }, quaternion: { x: 0, y: 0, z: 0, w: 1 } };
 * const pose = poseFromObjects(createPose(), mesh.position, mesh.quaternion);
 * ```
 */
export function poseFromObjects(
  out: Pose,
  position: Readonly<Record<'x' | 'y' | 'z', number>>,
  rotation: Readonly<Record<'x' | 'y' | 'z' | 'w', number>>,
): Pose {
  checkRecord(position, 'position');
  checkRecord(rotation, 'rotation');
  flat[0] = checkNumber(position.x, 'position.x');
  flat[1] = checkNumber(position.y, 'position.y');
  flat[2] = checkNumber(position.z, 'position.z');
  flat[3] = checkNumber(rotation.x, 'rotation.x');
  flat[4] = checkNumber(rotation.y, 'rotation.y');
  flat[5] = checkNumber(rotation.z, 'rotation.z');
  flat[6] = checkNumber(rotation.w, 'rotation.w');
  // Only a zero quaternion is left to refuse, and the pose reader has the words for that.
  return isValidPose(flat, 0)
    ? writeFlat(out)
    : copyPose(out, { position: flat.slice(0, 3), rotation: flat.slice(3) });
}

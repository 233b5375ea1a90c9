// The caller's 3D poses: making them, and filling them from engine objects and matrices.
import { quat, vec3 } from 'gl-matrix';
import { invalid } from '../../error.js';
import { checkNumber, checkRecord } from '../../input/check.js';
import { readNumbers } from '../../input/numbers.js';
import { newPose, normalizeRotation, RIGID_TOLERANCE, writePose, writeRest } from '../../pose/pose.js';
import type { MatrixOptions, Pose, ReadonlyPose, ReadonlyVector } from '../../types.js';
import { isValidPose, POSE_SIZE, readPose } from './transform.js';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const flat = new Float64Array(POSE_SIZE);

/** Checks a pose and copies it into `out`, with a unit quaternion. */
function copyPose(out: Pose, pose: ReadonlyPose): Pose {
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
export function createPose(
  position: ReadonlyVector = [0, 0, 0],
  rotation: ReadonlyVector = [0, 0, 0, 1],
): Pose {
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

/** Copies a column-major 4×4 matrix, or throws. */
export function readAffine(matrix: unknown, name: string): Float64Array {
  const m = new Float64Array(16);
  readNumbers(m, 0, matrix, 16, name);
  if ([3, 7, 11, 15].some((i) => Math.abs(m[i] - IDENTITY[i]) > RIGID_TOLERANCE)) {
    throw invalid(name, 'affine and column-major, with 0, 0, 0, 1 at elements 3, 7, 11 and 15', matrix);
  }
  return m;
}

/** Scales to unit length in place; a zero vector becomes NaN, by which a singular matrix is known. */
function unit(v: vec3): vec3 {
  return vec3.scale(v, v, 1 / Math.sqrt(vec3.dot(v, v)));
}

/**
 * Fills a pose from a column-major 4×4 matrix, as gl-matrix, three.js and Babylon.js store them.
 *
 * @param options - With `rest`, the matrix may also scale, shear or mirror: it equals the pose times `rest`.
 * @returns `out`.
 * @example
 * ```ts
 * import { createPose, poseFromMat4 } from '@carom/math';
 *
 * const doubledAndMoved = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 5, 0, 0, 1];
 * const rest = new Float64Array(16); // for transformed({ shape, matrix: rest })
 * const pose = poseFromMat4(createPose(), doubledAndMoved, { rest });
 * ```
 */
export function poseFromMat4(out: Pose, matrix: ReadonlyVector, options?: MatrixOptions): Pose {
  const m = readAffine(matrix, 'matrix');
  const [a, b, c, position] = [0, 4, 8, 12].map((at) => m.subarray(at, at + 3));

  // Gram-Schmidt splits the matrix into a rotation and an upper triangle; a mirror lands in the last scale.
  const x = unit(a.slice());
  const z = unit(vec3.cross(new Float64Array(3), a, b));
  const y = vec3.cross(new Float64Array(3), z, x);
  const { dot } = vec3;
  const columns = [
    [dot(x, a), 0, 0, 0],
    [dot(x, b), dot(y, b), 0, 0],
    [dot(x, c), dot(y, c), dot(z, c) || NaN, 0],
    [0, 0, 0, 1],
  ];
  const rotation = quat.fromMat3(new Float64Array(4), [...x, ...y, ...z]);
  writeRest(columns.flat(), IDENTITY, matrix, options);
  return copyPose(out, { position, rotation });
}

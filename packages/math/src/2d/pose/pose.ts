// The caller's 2D poses: making them, and filling them from angles, engine objects and matrices.
import { invalid } from '../../error.js';
import { checkNumber, checkRecord, isList } from '../../input/check.js';
import { readNumbers } from '../../input/numbers.js';
import { newPose, RIGID_TOLERANCE, writePose, writeRest } from '../../pose/pose.js';
import { angleToCosSin, atan2 } from '../../pose/trig.js';
import type { MatrixOptions, ReadonlyVector } from '../../types.js';
import type { Pose, ReadonlyPose } from '../types.js';
import { COS, POSE_SIZE, readPose, readVector, SIN } from './transform.js';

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
export function createPose(position: ReadonlyVector = [0, 0], angle = 0): Pose {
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

/**
 * Returns a pose's angle in radians, from +x toward +y, in [-π, π].
 *
 * @example
 * ```ts
 * import { createPose, getAngle } from '@carom/math/2d';
 *
 * console.log(getAngle(createPose([0, 0], 0.5)).toFixed(1)); // 0.5
 * ```
 */
export function getAngle(pose: ReadonlyPose): number {
  readPose(flat, 0, pose, 'pose');
  return atan2(flat[SIN], flat[COS]);
}

/**
 * Fills a pose from an `{x, y}` object, such as a sprite of PixiJS or Phaser, and an angle in radians.
 *
 * @returns `out`.
 * @example
 * ```ts
 * import { createPose, poseFromObjects } from '@carom/math/2d';
 *
 * const sprite = { x: 40, y: 8, rotation: 0.5 };
 * const pose = poseFromObjects(createPose(), sprite, sprite.rotation);
 * console.log(pose.position.join(' ')); // 40 8
 * ```
 */
export function poseFromObjects(out: Pose, position: Readonly<Record<'x' | 'y', number>>, angle = 0): Pose {
  checkRecord(position, 'position');
  flat[0] = checkNumber(position.x, 'position.x');
  flat[1] = checkNumber(position.y, 'position.y');
  return writeWithAngle(out, angle);
}

/** Reads a column-major 3×3 or 2×3 matrix as `[a, b, c, d, x, y]`, or throws. */
export function readAffine(matrix: unknown, name: string): Float64Array {
  const m = new Float64Array(isList(matrix) && matrix.length === 6 ? 6 : 9);
  readNumbers(m, 0, matrix, m.length, name);
  if (m.length === 6) return m;
  if (Math.max(Math.abs(m[2]), Math.abs(m[5]), Math.abs(m[8] - 1)) > RIGID_TOLERANCE) {
    throw invalid(name, 'affine and column-major, with 0, 0, 1 at elements 2, 5 and 8', matrix);
  }
  return Float64Array.of(m[0], m[1], m[3], m[4], m[6], m[7]);
}

/**
 * Fills a pose from a column-major 3×3 matrix, or from the six numbers of a `mat2d` or a canvas transform.
 *
 * @param options - With `rest`, the matrix may also scale, shear or mirror: it equals the pose times `rest`.
 * @returns `out`.
 * @example
 * ```ts
 * import { createPose, getAngle, poseFromMat3 } from '@carom/math/2d';
 *
 * const pose = poseFromMat3(createPose(), [0, 1, -1, 0, 40, 8]); // a quarter turn, then a move
 * console.log(pose.position.join(' '), getAngle(pose).toFixed(2)); // 40 8 1.57
 * ```
 */
export function poseFromMat3(out: Pose, matrix: ReadonlyVector, options?: MatrixOptions): Pose {
  const [a, b, c, d, x, y] = readAffine(matrix, 'matrix');
  const scaleX = Math.sqrt(a * a + b * b);
  const cos = a / scaleX;
  const sin = b / scaleX;
  const shear = cos * c + sin * d;
  // NaN marks a singular matrix.
  const scaleY = (a * d - b * c) / scaleX || NaN;
  const layOut = (xx: number, xy: number, yy: number): number[] =>
    matrix.length === 6 ? [xx, 0, xy, yy, 0, 0] : [xx, 0, 0, xy, yy, 0, 0, 0, 1];
  writeRest(layOut(scaleX, shear, scaleY), layOut(1, 0, 1), matrix, options);
  writePose(out, Float64Array.of(x, y, cos, sin), 0, 2);
  return out;
}

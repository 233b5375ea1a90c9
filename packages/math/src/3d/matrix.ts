import { quat, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { invalid } from '../error.js';
import { RIGID_TOLERANCE, writeRest } from '../matrix.js';
import { readNumbers } from '../read.js';
import type { MatrixOptions, Pose } from '../types.js';
import { copyPose } from './pose.js';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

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
export function poseFromMat4(out: Pose, matrix: ReadonlyMat4, options?: MatrixOptions): Pose {
  const m = new Float64Array(16);
  readNumbers(m, 0, matrix, 16, 'matrix');
  if ([3, 7, 11, 15].some((i) => Math.abs(m[i] - IDENTITY[i]) > RIGID_TOLERANCE)) {
    throw invalid('matrix', 'affine and column-major, with 0, 0, 0, 1 at elements 3, 7, 11 and 15', matrix);
  }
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

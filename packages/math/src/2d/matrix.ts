import type { ReadonlyMat2d, ReadonlyMat3 } from 'gl-matrix';
import { isList } from '../check.js';
import { invalid } from '../error.js';
import { RIGID_TOLERANCE, writeRest } from '../matrix.js';
import { writePose } from '../pose.js';
import { readNumbers } from '../read.js';
import type { MatrixOptions } from '../types.js';
import type { Pose } from './types.js';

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
 */
export function poseFromMat3(out: Pose, matrix: ReadonlyMat3 | ReadonlyMat2d, options?: MatrixOptions): Pose {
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

import { isList } from './check.js';
import { type CaromError, invalid } from './error.js';
import { MAX_COORDINATE } from './limits.js';
import { copyNumbers, invalidNumbers } from './read.js';
import type { Dimension, Pose, ReadonlyPose } from './types.js';

/** Says what is wrong with a pose that a reader has refused. */
export function invalidPose(pose: unknown, dimension: Dimension, name: string): CaromError {
  if (typeof pose !== 'object' || pose === null || !('position' in pose)) {
    return invalid(name, 'a { position, rotation }, as from createPose()', pose);
  }
  const { position, rotation } = pose as ReadonlyPose;
  const copy = new Float64Array(dimension);
  if (!copyNumbers(copy, 0, position, dimension) || !copy.every((x) => Math.abs(x) <= MAX_COORDINATE)) {
    return invalidNumbers(`${name}.position`, position, dimension);
  }
  const expected =
    dimension === 3
      ? 'a finite, nonzero quaternion [x, y, z, w] (no turn is [0, 0, 0, 1])'
      : 'a finite, nonzero [cos, sin] (for an angle, use createPose or setAngle)';
  return invalid(`${name}.rotation`, expected, rotation);
}

/** Scales `count` numbers to unit length. Those that already are, to within rounding, keep their bits. */
export function normalizeRotation(values: Float64Array, offset: number, count: number): void {
  let norm = 0;
  for (let i = offset; i < offset + count; i++) norm += values[i] * values[i];
  if (Math.abs(norm - 1) <= 4 * Number.EPSILON) return;
  const length = Math.sqrt(norm);
  for (let i = offset; i < offset + count; i++) values[i] /= length;
}

/** Copies a flat pose, its position then its rotation, into the caller's record. */
export function writePose<D extends Dimension>(
  out: Pose<D>,
  values: Float64Array,
  offset: number,
  dimension: D,
): void {
  const rotationSize = 2 * dimension - 2;
  const { position, rotation } = (out as Pose<D> | undefined) ?? {};
  if (!isList(position) || position.length !== dimension || rotation?.length !== rotationSize) {
    throw invalid('out', `a ${dimension}D pose, as from createPose()`, out);
  }
  for (let i = 0; i < dimension; i++) position[i] = values[offset + i];
  for (let i = 0; i < rotationSize; i++) rotation[i] = values[offset + dimension + i];
}

// What 2D and 3D poses share: their records, their errors, and what is left of a matrix once a pose is taken
// out.
import { invalid } from '../error.js';
import { isList } from '../input/check.js';
import { checkKeys } from '../input/keys.js';
import { readNumbers } from '../input/numbers.js';
import { checkFractions, checkOutArray } from '../input/out.js';
import type { Dimension, MatrixOptions, Pose, ReadonlyPose } from '../types.js';

/** Throws what is wrong with a pose that a reader has refused. `form` says what a rotation looks like. */
export function refusePose(
  pose: ReadonlyPose<Dimension> | undefined,
  dimension: Dimension,
  name: string,
  form: string,
): never {
  if (pose?.position === undefined)
    throw invalid(name, 'a { position, rotation }, as from createPose()', pose);
  readNumbers(new Float64Array(dimension), 0, pose.position, dimension, `${name}.position`);
  throw invalid(`${name}.rotation`, `a finite, nonzero ${form}`, pose.rotation);
}

/** Scales `count` numbers to unit length. Those that already are, to within rounding, keep their bits. */
export function normalizeRotation(values: Float64Array, offset: number, count: number): void {
  let norm = 0;
  for (let i = offset; i < offset + count; i++) norm += values[i] * values[i];
  if (Math.abs(norm - 1) <= 4 * Number.EPSILON) return;
  const length = Math.sqrt(norm);
  for (let i = offset; i < offset + count; i++) values[i] /= length;
}

/** Each array has a buffer of its own, so that transferring it harms nothing else. */
class PoseRecord {
  position: Float64Array;
  rotation: Float64Array;

  constructor(flat: Float64Array, dimension: Dimension) {
    this.position = new Float64Array(dimension);
    this.rotation = new Float64Array(flat.length - dimension);
    for (let i = 0; i < dimension; i++) this.position[i] = flat[i];
    for (let i = dimension; i < flat.length; i++) this.rotation[i - dimension] = flat[i];
  }

  toJSON(): object {
    return { position: Array.from(this.position), rotation: Array.from(this.rotation) };
  }
}

/** Makes a record from a flat pose. */
export function newPose<D extends Dimension>(flat: Float64Array, dimension: D): Pose<D> {
  return new PoseRecord(flat, dimension);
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
  checkFractions(position, 'out.position');
  checkFractions(rotation, 'out.rotation');
  for (let i = 0; i < dimension; i++) position[i] = values[offset + i];
  for (let i = 0; i < rotationSize; i++) rotation[i] = values[offset + dimension + i];
}

/** How far from rigid a matrix may be: the rounding that a long chain of float32 products gathers. */
export const RIGID_TOLERANCE = 1e-4;

/**
 * Hands over what is left of a matrix once its pose is taken out, or refuses the matrix if something is left
 * and the caller has not asked for it.
 */
export function writeRest(
  rest: readonly number[],
  identity: readonly number[],
  matrix: unknown,
  options: MatrixOptions | undefined,
): void {
  if (!rest.every(Number.isFinite)) throw invalid('matrix', 'invertible, with no scale of 0', matrix);
  if (options !== undefined) checkKeys(options, ['rest'], 'options');
  const out = options?.rest;
  if (out !== undefined) {
    checkOutArray(out, rest.length, 'options.rest');
    rest.forEach((value, i) => (out[i] = value));
  } else if (rest.some((value, i) => Math.abs(value - identity[i]) > RIGID_TOLERANCE)) {
    const hint = 'to keep scale, shear or mirror, pass { rest } and give that to transformed()';
    throw invalid('matrix', `rigid (${hint})`, matrix);
  }
}

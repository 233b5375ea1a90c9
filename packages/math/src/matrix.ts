import { invalid } from './error.js';
import { checkOutArray } from './read.js';
import type { MatrixOptions } from './types.js';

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
  const out = options?.rest;
  if (out !== undefined) {
    checkOutArray(out, rest.length, 'options.rest');
    rest.forEach((value, i) => (out[i] = value));
  } else if (rest.some((value, i) => Math.abs(value - identity[i]) > RIGID_TOLERANCE)) {
    const mend = 'to keep scale, shear or mirror, pass { rest } and give that to transformed()';
    throw invalid('matrix', `rigid (${mend})`, matrix);
  }
}

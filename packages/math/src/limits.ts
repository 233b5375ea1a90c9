import { CaromError } from './error.js';

/** The largest size or coordinate. Its sixth power, which GJK forms, is finite, and it fits a float32. */
export const MAX_COORDINATE = 1e30;

/** Squared lengths of a rotation, between which the product of two can be normalised without overflow. */
export const MIN_ROTATION_NORM = 1e-60;
export const MAX_ROTATION_NORM = 1e60;

/** The most points in one list. */
export const MAX_POINTS = 50_000_000;

/** The most triangles, tiles or other parts in one composite shape. */
export const MAX_PARTS = 50_000_000;

/** The most boxes in a broad phase, and so bodies in a world. */
export const MAX_BODIES = 16_000_000;

/** How deep shapes may be nested in one another, in code or in JSON. */
export const MAX_NESTING = 64;

/** Refuses more than `limit` of `what`, which is a plural such as "points". */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit) {
    throw new CaromError('LIMIT_EXCEEDED', `${count} ${what} are too many. Use at most ${limit}.`);
  }
}

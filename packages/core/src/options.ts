import {
  checkBoolean,
  checkReach,
  checkRecord,
  checkSize,
  invalid,
  MAX_COORDINATE,
} from '@carom/math/internal';
import type { CastOptions, ContactOptions, RayOptions } from './narrow-phase.js';

// Valid numbers are tested inline, since passing one to a checker would box it.

/** Checks the options of a contact query, and writes `maxDistance` to `out[at]` so that it is not boxed. */
export function readContactOptions(out: Float64Array, at: number, options: ContactOptions | undefined): void {
  out[at] = 0;
  if (options === undefined) return;
  checkRecord(options, 'options');
  const { maxDistance, cache } = options;
  if (typeof maxDistance === 'number' && maxDistance >= 0) out[at] = maxDistance;
  else if (maxDistance !== undefined) checkReach(maxDistance, 'options.maxDistance');
  if (cache !== undefined && !(cache?.data instanceof Float64Array)) {
    throw invalid('options.cache', 'a record from createPairCache()', cache);
  }
}

/** Checks the options of a ray cast, and writes them with their defaults. */
export function readRayOptions(
  out: { maxTime: number; solid: boolean },
  options: RayOptions | undefined,
): void {
  out.maxTime = Infinity;
  out.solid = true;
  if (options === undefined) return;
  checkRecord(options, 'options');
  const { maxTime, solid } = options;
  if (typeof maxTime === 'number' && maxTime >= 0) out.maxTime = maxTime;
  else if (maxTime !== undefined) checkReach(maxTime, 'options.maxTime');
  if (solid !== undefined) out.solid = checkBoolean(solid, 'options.solid');
}

/** Checks the options of a shape cast, and writes them with their defaults. */
export function readCastOptions(
  out: { maxTime: number; margin: number },
  options: CastOptions | undefined,
): void {
  out.maxTime = 1;
  out.margin = 0;
  if (options === undefined) return;
  checkRecord(options, 'options');
  const { maxTime, margin } = options;
  if (typeof maxTime === 'number' && maxTime >= 0 && maxTime <= 1) out.maxTime = maxTime;
  else if (maxTime !== undefined) throw invalid('options.maxTime', 'a number from 0 to 1', maxTime);
  if (typeof margin === 'number' && margin >= 0 && margin <= MAX_COORDINATE) out.margin = margin;
  else if (margin !== undefined) checkSize(margin, 'options.margin');
}

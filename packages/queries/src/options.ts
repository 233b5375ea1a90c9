import {
  type CastOptions,
  checkBoolean,
  checkReach,
  checkRecord,
  checkSize,
  type DistanceOptions,
  invalid,
  MAX_COORDINATE,
  type PairCache,
  type RayOptions,
} from '@carom/core/internal';

// A composite may have no part in reach, so its options cannot be left for a narrow phase to check. Valid
// numbers are tested inline, since passing one to a checker would box it.

/** The options of `distance`, as those of a contact query with no limit. */
export interface DistanceRequest {
  readonly maxDistance: number;
  tolerance: number | undefined;
  cache: PairCache | undefined;
}

export function readDistanceOptions(out: DistanceRequest, options: DistanceOptions | undefined): void {
  out.tolerance = out.cache = undefined;
  if (options === undefined) return;
  checkRecord(options, 'options');
  out.cache = options.cache;
  if (options.tolerance !== undefined) out.tolerance = checkReach(options.tolerance, 'options.tolerance');
}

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

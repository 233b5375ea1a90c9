import type { Dimension, Shape } from '@carom/core';
import { checkShape } from '@carom/core/internal';
import { checkBits, checkBoolean, invalid, largestMagnitude, length } from '@carom/math/internal';
import type { BodyOptions, BodySettings } from '../options.js';
import type { Space } from '../space.js';

export const DEFAULT_SETTINGS: BodySettings = {
  static: false,
  sensor: false,
  group: 1,
  mask: 0xffffffff,
  oneWay: null,
  data: undefined,
};

export const SETTING_KEYS = ['static', 'sensor', 'group', 'mask', 'oneWay', 'data'] as const;
export const BODY_KEYS = [
  'shape',
  'pose',
  'id',
  'static',
  'sensor',
  'group',
  'mask',
  'oneWay',
  'data',
] as const;

const SHAPE_KINDS = ['convex', 'halfSpace', 'composite'];

/** Checks a body's options, and fills those that are left out from `current`. */
export function readSettings<D extends Dimension>(
  space: Space<D>,
  options: BodyOptions,
  current: BodySettings,
): BodySettings {
  const { static: isStatic = current.static, sensor = current.sensor } = options;
  const { group = current.group, mask = current.mask, oneWay } = options;
  return {
    static: checkBoolean(isStatic, 'static'),
    sensor: checkBoolean(sensor, 'sensor'),
    group: checkBits(group, 'group') >>> 0,
    mask: checkBits(mask, 'mask') >>> 0,
    oneWay: oneWay === undefined ? current.oneWay : readOneWay(space, oneWay),
    data: 'data' in options ? options.data : current.data,
  };
}

function readOneWay<D extends Dimension>(space: Space<D>, oneWay: unknown): Float64Array | null {
  if (oneWay === null) return null;
  const direction = new Float64Array(space.dimension);
  space.readVector(direction, 0, oneWay, 'oneWay');
  const largest = largestMagnitude(direction);
  if (largest === 0) throw invalid('oneWay', 'a nonzero direction, or null', oneWay);
  // Scaled first, so that the squares of a tiny direction do not underflow.
  const scaled = direction.map((x) => x / largest);
  return scaled.map((x) => x / length(scaled));
}

/** Refuses what is no shape of this dimension, before a world keeps it or asks for its bounds. */
export function checkBodyShape<D extends Dimension>(shape: Shape<D>, dimension: D): void {
  checkShape(shape, dimension, 'shape');
  if (typeof shape.bounds !== 'function' || !SHAPE_KINDS.includes(shape.kind)) {
    throw invalid('shape', 'a shape, with a kind and a bounds method', shape);
  }
}

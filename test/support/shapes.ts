import { shapeFromJSON } from '@carom/shapes';
import { shapeFromJSON as shapeFromJSON2d } from '@carom/shapes/2d';
import type { ShapeRecord } from './oracle.js';
import type { Random } from './random.js';

/** The types whose core is a polytope, by dimension. */
export const FLAT_TYPES = {
  2: ['circle', 'box', 'capsule', 'hull', 'segment', 'point'],
  3: ['sphere', 'box', 'capsule', 'hull', 'triangle', 'segment', 'point'],
};
export const ALL_TYPES = {
  2: [...FLAT_TYPES[2], 'ellipse'],
  3: [...FLAT_TYPES[3], 'cylinder', 'cone', 'ellipsoid'],
};

/** The record of a shape of this type, one or two units across. */
export function randomRecord(random: Random, dimension: 2 | 3, type: string): ShapeRecord {
  const size = () => random.range(0.3, 1);
  const points = (count: number) => Array.from({ length: count }, () => random.vector(dimension, -1, 1));
  switch (type) {
    case 'point':
      return { type };
    case 'sphere':
    case 'circle':
      return { type, radius: size() };
    case 'box':
      return { type, halfExtents: random.vector(dimension, 0.3, 1) };
    case 'ellipsoid':
    case 'ellipse':
      return { type, radii: random.vector(dimension, 0.3, 1) };
    case 'segment':
      return { type, points: points(2) };
    case 'triangle':
      return { type, points: points(3) };
    case 'hull':
      return { type, points: points(5 + random.int(20)) };
    default:
      return { type, radius: size(), halfHeight: size() };
  }
}

/** A pose with any rotation, at most `spread` from the origin along each axis. */
export function randomPose(random: Random, dimension: 2 | 3, spread: number) {
  return {
    position: Float64Array.from(random.vector(dimension, -spread, spread)),
    rotation: Float64Array.from(random.direction(2 * dimension - 2)),
  };
}

export function shapeOf(record: ShapeRecord, dimension: 2 | 3) {
  return (dimension === 3 ? shapeFromJSON : shapeFromJSON2d)(record);
}

/** A random shape at a random pose, with its record for the oracle. */
export function randomBody(random: Random, dimension: 2 | 3, spread = 1, types = ALL_TYPES[dimension]) {
  const record = randomRecord(random, dimension, random.pick(types));
  const shape = shapeOf(record, dimension);
  const body = { record, shape, pose: randomPose(random, dimension, spread) };
  // Hidden, so that it can be a compound's child or a world's body as it is.
  return Object.defineProperty(body, 'record', { enumerable: false });
}

/** A column-major affine matrix that scales, shears and moves, and mirrors half of the time. */
export function randomMatrix(random: Random, dimension: 2 | 3) {
  const size = dimension + 1;
  return Array.from({ length: size * size }, (_, i) => {
    if (i % size === dimension) return +(i === size * size - 1);
    return i % (size + 1) === 0 ? random.pick([-1, 1]) * random.range(0.8, 1.5) : random.range(-0.3, 0.3);
  });
}

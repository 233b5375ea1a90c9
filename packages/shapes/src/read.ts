// Reads the record that a shape's factory takes, and refuses a bad one by the name of its field.
import type { Dimension, PointLayout } from '@carom/core';
import { checkSize, invalid, invalidNumbers, readNumbers, readPoints } from '@carom/math/internal';
import { normalizeOrX } from './normalize.js';

/** The keys of a record with points. */
export const CLOUD_KEYS = ['points', 'stride', 'offset'] as const;

/** `point` has no record but its JSON. Coordinates that were passed to it would be dropped with no word. */
export function checkPointRecord(record: unknown): void {
  if (record !== undefined && (record as { type?: unknown } | null)?.type !== 'point')
    throw invalid("point's argument", 'left out, since a pose places it', record);
}

/** One field of a factory's record. */
export function fieldOf(record: unknown, field: string): unknown {
  return (record as Record<string, unknown>)[field];
}

export function readSize(record: unknown, field: string): number {
  return checkSize(fieldOf(record, field), field);
}

/** Copies a size for each axis. */
export function readSizes(record: unknown, field: string, dimension: Dimension): Float64Array {
  const sizes = new Float64Array(dimension);
  readNumbers(sizes, 0, fieldOf(record, field), dimension, field);
  return sizes.map((size, axis) => Math.abs(checkSize(size, `${field}[${axis}]`)));
}

/** Copies a record's points. Adding 0 turns -0, which JSON cannot hold, into 0. */
export function readCloud(record: PointLayout, dimension: Dimension): Float64Array {
  const points = readPoints(fieldOf(record, 'points'), dimension, 'points', record);
  for (let i = 0; i < points.length; i++) points[i] += 0;
  return points;
}

/** Copies a record's points, of which there must be exactly `count`. */
export function readCorners(record: PointLayout, dimension: Dimension, count: number): Float64Array {
  const points = readCloud(record, dimension);
  if (points.length === count * dimension) return points;
  throw invalid('points', `${count} points of ${dimension} numbers each`, fieldOf(record, 'points'));
}

/** Brings a copy of a tiny or huge direction to unit length, and refuses one that is not finite. */
export function tameDirection(copy: Float64Array, direction: unknown): void {
  if (!copy.every(Number.isFinite)) throw invalidNumbers('direction', direction, copy.length);
  normalizeOrX(copy);
}

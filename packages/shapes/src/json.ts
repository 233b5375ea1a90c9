// Shapes from JSON. A shape's JSON is its factory's record with `type` added, so the factories do the
// checking.
import type { Dimension, Shape } from '@carom/core';
import { asStored, checkLimit, checkRecord, invalid } from '@carom/math/internal';
import { MAX_NESTING } from './convex.js';

/** The factory for each `type`. Each checks its own record. */
type Factories<D extends Dimension> = Readonly<Record<string, (record: never) => Shape<D>>>;

/** The types that only one dimension has. */
const ONLY_IN = {
  2: ['circle', 'ellipse', 'polygon'],
  3: ['sphere', 'ellipsoid', 'cylinder', 'cone', 'triangle'],
};

/** Makes the shape that a record describes, and those nested in it. */
export function readShape<D extends Dimension>(
  record: unknown,
  factories: Factories<D>,
  dimension: D,
  depth = 0,
): Shape<D> {
  checkLimit(depth, MAX_NESTING, 'nested shapes');
  const name = 'record' + '.shape'.repeat(depth);
  checkRecord(record, name);
  const fields = record as Record<string, unknown>;
  const { type } = fields;
  if (typeof type !== 'string' || !Object.hasOwn(factories, type)) {
    const code = ONLY_IN[dimension === 3 ? 2 : 3].includes(type as string) ? 'DIMENSION_MISMATCH' : undefined;
    const expected = `a ${dimension}D type: ${Object.keys(factories).join(', ')} (@carom/concave reads the concave ones)`;
    throw invalid(`${name}.type`, expected, type, code);
  }
  const isWrapper = type === 'rounded' || type === 'transformed';
  const inner = isWrapper && { shape: readShape(fields.shape, factories, dimension, depth + 1) };
  return factories[type](asStored({ ...fields, ...inner }) as never);
}

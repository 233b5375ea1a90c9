// Composite shapes from JSON. Records of any other type go to `@carom/shapes`.
import type { Dimension, Shape } from '@carom/core';
import { asStored, CaromError, checkLimit, checkRecord } from '@carom/math/internal';
import { MAX_NESTING } from '@carom/shapes/internal';
import { checkChildren } from './compound/compound.js';

/** The shapes of one dimension that JSON can hold. */
export interface ShapeReaders<D extends Dimension> {
  /** The `shapeFromJSON` of `@carom/shapes`, which limits how deep its records nest. */
  readonly convex: (record: never) => Shape<D>;
  /** The composites' factories by type, `compound` and `transformed` among them. Each checks its own record. */
  readonly composites: Readonly<Record<string, (record: never) => Shape<D>>>;
}

interface ShapeRecord {
  readonly type?: unknown;
  readonly shape?: unknown;
  readonly children?: unknown;
  readonly palette?: unknown;
}

/** Makes the shape that a record describes, and those nested in it. */
export function readShape<D extends Dimension>(root: unknown, readers: ShapeReaders<D>): Shape<D> {
  // Records that were never text may be shared, and so are their shapes.
  const shapes = new Map<unknown, Shape<D>>();

  /** `path` is the fields that lead to the record. */
  function read(record: unknown, path: string[]): Shape<D> {
    // The factories hold the exact limit. A compound of convex shapes may add one level to it.
    checkLimit(path.length - 1, MAX_NESTING, 'nested shapes');
    checkRecord(record, path.join('.') || 'record');
    const shape = shapes.get(record) ?? make(withShapes(record as ShapeRecord, path), path);
    shapes.set(record, shape);
    return shape;
  }

  /** The record with shapes in place of those nested in it. */
  function withShapes(record: ShapeRecord, path: string[]): ShapeRecord {
    const { type, shape, children } = record;
    if (type === 'transformed') return { ...record, shape: read(shape, [...path, 'shape']) };
    if (type === 'tileMap') return { ...record, palette: readPalette(record.palette, path) };
    if (type !== 'compound') return record;
    checkChildren(children);
    const readChild = (child: unknown, index: number): object => {
      checkRecord(child, [...path, `children[${index}]`].join('.'));
      const { shape, pose } = child as { shape?: unknown; pose?: unknown };
      return { shape: read(shape, [...path, `children[${index}].shape`]), pose };
    };
    return { type, children: Array.from(children, readChild) };
  }

  /** What is no palette, or no kind of tile, is left for the factory to refuse. */
  function readPalette(palette: unknown, path: string[]): unknown {
    if (typeof palette !== 'object' || palette === null) return palette;
    const kinds = Object.entries(palette).map(([value, kind]: [string, ShapeRecord | null]) => {
      if (typeof kind !== 'object' || kind === null) return [value, kind];
      const name = `palette[${value}].shape`;
      const shape = kind.shape === undefined ? undefined : read(kind.shape, [...path, name]);
      return [value, asStored({ ...kind, shape })];
    });
    return Array.isArray(palette) ? Object.assign([], Object.fromEntries(kinds)) : Object.fromEntries(kinds);
  }

  function make(record: ShapeRecord, path: string[]): Shape<D> {
    const { type } = record;
    const isComposite = typeof type === 'string' && Object.hasOwn(readers.composites, type);
    try {
      return (isComposite ? readers.composites[type] : readers.convex)(asStored(record) as never);
    } catch (error) {
      if (!(error instanceof CaromError) || path.length === 0) throw error;
      throw new CaromError(error.code, `In ${path.join('.')}: ${error.message}`);
    }
  }

  return read(root, []);
}

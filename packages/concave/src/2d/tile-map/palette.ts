// What each value of a tile map stands for: checked, and cut into convex pieces once.
import { type CompositeShape, type ConvexShape, createPart, type Shape } from '@carom/core/2d';
import { checkShape, isComposite } from '@carom/core/internal';
import { checkKeys, checkLimit, checkRecord, invalid, readDirection } from '@carom/math/internal';
import { innerJSON } from '@carom/shapes/internal';
import { checkComposite } from '../../composite/member.js';
import { listParts } from '../../composite/part-tree.js';
import { Piece } from '../grid/piece.js';

/** A kind of tile. */
export interface TileKind {
  /**
   * What is solid, in the tile's own frame, whose origin is its lowest corner. It may be concave, and may reach beyond
   * the tile, but must not change. Default: the whole tile.
   */
  readonly shape?: Shape | undefined;
  /** A direction in the map's frame. The tile then blocks a character only if that starts clear on this side. */
  readonly oneWay?: ArrayLike<number> | null | undefined;
}

/** The kind of tile for each value, in an array or by key. Null is an empty tile. */
export interface TilePalette {
  readonly [value: number]: TileKind | null | undefined;
}

/** A tile's pieces are tried one by one. */
const MAX_PIECES = 1024;

const KIND_KEYS = ['shape', 'oneWay'] as const;
const EMPTY: Entry = { shape: undefined, pieces: [], oneWay: undefined };

export interface Entry {
  readonly shape: Shape | undefined;
  /** Undefined for a full tile. */
  readonly pieces: readonly Piece[] | undefined;
  /** The direction as it was given, and at unit length. */
  readonly oneWay: { readonly given: number[]; readonly unit: Float64Array } | undefined;
}

export class Palette {
  readonly entries = new Map<number, Entry>();
  /** The length of the array that it came in, if it did. */
  private readonly length: number | undefined;

  constructor(source: TilePalette) {
    checkRecord(source, 'palette');
    if (!Array.isArray(source) && Symbol.iterator in source)
      throw invalid('palette', 'an array, or a plain object with values as its keys', source);
    this.length = Array.isArray(source) ? source.length : undefined;
    const cut = new Map<Shape, Piece[]>();
    for (const [key, kind] of Object.entries(source) as [string, TileKind | null | undefined][]) {
      if (String(Number(key)) !== key || !Number.isFinite(Number(key)))
        throw invalid("palette's keys", 'the values of tiles', key);
      if (kind !== undefined) this.entries.set(Number(key), readEntry(kind, `palette[${key}]`, cut));
    }
  }

  /** A tile of 0 is empty, unless it is given a shape. */
  isFilled(value: number): boolean {
    const pieces = this.entries.get(value)?.pieces;
    return pieces === undefined ? value !== 0 : pieces.length > 0;
  }

  /** JSON would write a gap in an array as null, which is an empty tile, so one with gaps is written by key. */
  toJSON(): object {
    const kinds = Array.from(this.entries, ([value, entry]) => [value, entryJSON(entry)] as const);
    const isList = kinds.length === this.length && kinds.every(([value], index) => value === index);
    return isList ? kinds.map(([, kind]) => kind) : Object.fromEntries(kinds);
  }
}

function entryJSON(entry: Entry): object | null {
  const { shape, oneWay } = entry;
  if (entry === EMPTY) return null;
  return { ...(shape && { shape: innerJSON(shape) }), ...(oneWay && { oneWay: [...oneWay.given] }) };
}

/** `cut` holds the pieces of the shapes that earlier entries had. */
function readEntry(kind: TileKind | null, name: string, cut: Map<Shape, Piece[]>): Entry {
  if (kind === null) return EMPTY;
  if ((kind as Partial<Shape>).kind !== undefined)
    throw invalid(name, 'a record such as { shape }, not a bare shape', (kind as Shape).type);
  checkKeys(kind, KIND_KEYS, name);
  const { shape, oneWay = null } = kind;
  if (shape !== undefined && !cut.has(shape)) cut.set(shape, piecesOf(shape, `${name}.shape`));
  const unit = oneWay === null ? undefined : readDirection(oneWay, 2, `${name}.oneWay`);
  return {
    shape,
    pieces: shape && cut.get(shape),
    oneWay: unit && { given: Array.from(oneWay as ArrayLike<number>), unit },
  };
}

function piecesOf(shape: Shape, name: string): Piece[] {
  checkShape(shape, 2, name);
  if (shape.version !== undefined) throw invalid(name, 'a shape that cannot change', shape.type);
  if (shape.kind === 'convex') return [new Piece({ ...createPart(), shape: shape as ConvexShape })];
  if (!isComposite(shape) || shape.enclosesPoint !== undefined)
    throw invalid(name, 'convex, or made of convex parts', shape.type);
  checkComposite(shape, name);
  const parts = listParts(shape);
  checkLimit(parts.length, MAX_PIECES, `convex parts in ${name}`);
  return Array.from(parts, (index) => {
    const part = createPart();
    (shape as CompositeShape).loadPart(part, index);
    return new Piece(part);
  });
}

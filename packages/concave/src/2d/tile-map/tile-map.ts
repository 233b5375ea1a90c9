import type { CompositeShape } from '@carom/core/2d';
import { checkKeys, checkLimit, checkNumber, checkUint32, copy, invalid, isList } from '@carom/math/internal';
import { MAX_NESTING } from '@carom/shapes/internal';
import { depthOf } from '../../composite/member.js';
import { CellGrid } from '../grid/cell-grid.js';
import type { Cells, Piece } from '../grid/piece.js';
import { Palette, type TilePalette } from './palette.js';
import { readValue, TileValues } from './tile-values.js';

/** What {@link tileMap} takes. */
export interface TileMapOptions {
  /**
   * A value for each tile, row by row; true is 1, and false 0. The tile in column `c` and row `r` has its lowest corner
   * at `(c * width, r * height)` in the shape's frame, and its index, `r * columns + c`, is its `part` in results.
   */
  readonly tiles: ArrayLike<number> | ArrayLike<boolean>;
  /** How many tiles make a row. */
  readonly columns: number;
  /** The side of a square tile, or a tile's width and height; above 0. */
  readonly tileSize: number | ArrayLike<number>;
  /** The kind of tile for each value. With no entry, or no shape in it, 0 is empty and any other is a full tile. */
  readonly palette?: TilePalette | undefined;
}

/** A grid of tiles, any of which can be changed. */
export interface TileMap extends CompositeShape {
  /** How many tiles make a row. */
  readonly columns: number;
  /** How many rows there are. */
  readonly rows: number;
  /** Rises with each change. */
  readonly version: number;
  /** The value of a tile. It throws outside the map. */
  getTile(column: number, row: number): number;
  /** Changes the value of a tile, in constant time. It throws outside the map. */
  setTile(column: number, row: number, value: number | boolean): void;
}

const KEYS = ['tiles', 'columns', 'tileSize', 'palette'] as const;

class Tiles extends CellGrid implements TileMap {
  readonly type = 'tileMap';
  readonly loadOneWay: CompositeShape['loadOneWay'];
  private readonly values: TileValues;
  private readonly palette: Palette | undefined;

  constructor(cells: Cells, values: TileValues, palette: Palette | undefined) {
    const entries = [...(palette?.entries.values() ?? [])];
    super(cells, [...new Set(entries.map(({ pieces }) => pieces ?? []))]);
    this.depth = entries.reduce((most, { shape }) => Math.max(most, shape ? depthOf(shape) + 1 : 0), 0);
    checkLimit(this.depth, MAX_NESTING, 'nested shapes');
    this.values = values;
    this.palette = palette;
    this.loadOneWay = entries.some(({ oneWay }) => oneWay) ? this.findOneWay : undefined;
    this.fill((tile) => this.fills(values.get(tile)));
  }

  get columns(): number {
    return this.cells.columns;
  }

  get rows(): number {
    return this.cells.rows;
  }

  getTile(column: number, row: number): number {
    return this.values.get(this.checkCell(column, row, 'column', 'row'));
  }

  setTile(column: number, row: number, value: number | boolean): void {
    const tile = this.checkCell(column, row, 'column', 'row');
    const number = readValue(value, 'value');
    if (number === this.values.get(tile)) return;
    this.values.set(tile, number);
    this.setFilled(column, row, this.fills(number));
  }

  piecesAt(tile: number): readonly Piece[] {
    return this.palette?.entries.get(this.values.get(tile))?.pieces ?? this.full;
  }

  private fills(value: number): boolean {
    return this.palette === undefined ? value !== 0 : this.palette.isFilled(value);
  }

  private findOneWay(out: Float64Array, part: number): boolean {
    const oneWay = this.palette?.entries.get(this.values.get(part % this.values.count))?.oneWay;
    if (oneWay !== undefined) copy(out, oneWay.unit);
    return oneWay !== undefined;
  }

  toJSON(): object {
    const { values, palette } = this;
    const { columns, cellWidth, cellHeight } = this.cells;
    return {
      type: this.type,
      tiles: Array.from({ length: values.count }, (_, tile) => values.get(tile)),
      columns,
      tileSize: cellWidth === cellHeight ? cellWidth : [cellWidth, cellHeight],
      ...(palette && { palette: palette.toJSON() }),
    };
  }
}

function readCells({ columns, tileSize }: TileMapOptions, count: number): Cells {
  if (count % checkUint32(columns, 'columns') !== 0) {
    throw invalid('columns', `a divisor of tiles.length, ${count}`, columns);
  }
  const sizes = isList(tileSize) ? Array.from(tileSize) : [tileSize, tileSize];
  if (sizes.length !== 2 || !sizes.every((size) => checkNumber(size, 'tileSize') > 0)) {
    throw invalid('tileSize', 'a number above 0, or [width, height]', tileSize);
  }
  const [cellWidth, cellHeight] = sizes as number[];
  const rows = (count / columns) | 0;
  checkNumber(Math.max(cellWidth * columns, cellHeight * rows), 'the size of the map');
  return { columns: columns | 0, rows, cellWidth, cellHeight };
}

/**
 * Makes a grid of tiles: full ones, and any others that a palette describes, such as slopes and one-way ledges. Shapes
 * slide along them without catching on the joints. The tiles are copied, into a little over 2 bytes each.
 *
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 * import { polygon } from '@carom/shapes/2d';
 *
 * // With y down, as on a canvas: 1 is a full tile, 2 a slope and 3 a ledge.
 * const palette = { 2: { shape: polygon({ points: [0, 16, 16, 16, 16, 0] }) }, 3: { oneWay: [0, -1] } };
 * // prettier-ignore
 * const tiles = [
 *   3, 0, 2, 1,
 *   1, 1, 1, 1,
 * ];
 * const level = tileMap({ tiles, columns: 4, tileSize: 16, palette });
 * level.setTile(1, 1, 0); // digs a pit
 * console.log(level.getTile(2, 0)); // 2
 * ```
 */
export function tileMap(options: TileMapOptions): TileMap {
  checkKeys(options, KEYS, 'options', 'tileMap');
  const values = new TileValues(options.tiles);
  const cells = readCells(options, values.count);
  return new Tiles(cells, values, options.palette === undefined ? undefined : new Palette(options.palette));
}

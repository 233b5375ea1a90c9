import type { Part, PartNodes } from '@carom/core';
import type { CompositeShape } from '@carom/core/2d';
import {
  checkKeys,
  checkLimit,
  checkNumber,
  checkUint32,
  invalid,
  isList,
  MAX_PARTS,
} from '@carom/math/internal';
import { createScratchPolygon, setPolygon } from '@carom/shapes/internal/2d';
import { scratchParts } from '../../composite/composite.js';
import { GridComposite } from '../../composite/grid-composite.js';
import { SPACE } from '../composite/space.js';

/** What {@link tileMap} takes. */
export interface TileMapOptions {
  /**
   * A number for each tile, row by row; any but 0 is solid, as is true. Tile `r * columns + c` has its lowest
   * corner at `(c, r) * tileSize` in the shape's frame, and that index is its `part` in results.
   */
  readonly tiles: ArrayLike<number> | ArrayLike<boolean>;
  /** How many tiles make a row. */
  readonly columns: number;
  /** The width and height of a tile; above 0. */
  readonly tileSize: number;
}

const scratchTile = /* @__PURE__ */ scratchParts(() => createScratchPolygon(4));
const corners = new Float64Array(8);

class TileMap extends GridComposite<2> {
  readonly type = 'tileMap';
  private readonly tiles: Uint8Array | Float64Array;

  constructor(tiles: Uint8Array | Float64Array, columns: number, cellSize: number) {
    super(SPACE, {
      rows: tiles.length / columns,
      columns,
      columnWidth: cellSize,
      rowWidth: cellSize,
      partsPerCell: 1,
    });
    this.tiles = tiles;
    this.buildTree();
  }

  protected appendCell(out: PartNodes, row: number, column: number): void {
    const { columns, columnWidth: cellSize } = this.grid;
    if (this.tiles[row * columns + column] === 0) return;
    const at = 4 * out.count;
    out.boxes[at] = column * cellSize;
    out.boxes[at + 1] = row * cellSize;
    out.boxes[at + 2] = (column + 1) * cellSize;
    out.boxes[at + 3] = (row + 1) * cellSize;
    out.links[out.count++] = ~(row * columns + column);
  }

  /** Neighbours get the very same corners, which one box moved to each tile's centre would not give. */
  protected writePart(out: Part<2>, index: number): void {
    const { columns, columnWidth: cellSize } = this.grid;
    const column = index % columns;
    const row = (index - column) / columns;
    corners[0] = corners[6] = column * cellSize;
    corners[1] = corners[3] = row * cellSize;
    corners[2] = corners[4] = (column + 1) * cellSize;
    corners[5] = corners[7] = (row + 1) * cellSize;
    setPolygon(scratchTile(out), corners, 0);
  }

  toJSON(): object {
    const { columns, columnWidth: cellSize } = this.grid;
    return { type: this.type, tiles: Array.from(this.tiles), columns, tileSize: cellSize };
  }
}

/** Copies the tiles, into bytes if they all fit. */
function readTiles(source: unknown): Uint8Array | Float64Array {
  if (!isList(source) || source.length === 0)
    throw invalid('tiles', 'a flat list of at least one tile', source);
  checkLimit(source.length, MAX_PARTS, 'tiles');
  let tiles: Uint8Array | Float64Array = new Uint8Array(source.length);
  for (let i = 0; i < source.length; i++) {
    const item = source[i];
    const tile =
      typeof item === 'boolean' || Number.isFinite(item) ? Number(item) : checkNumber(item, `tiles[${i}]`);
    if ((tile & 0xff) !== tile && tiles instanceof Uint8Array) tiles = new Float64Array(tiles);
    tiles[i] = tile;
  }
  return tiles;
}

/**
 * Makes a grid of solid squares. Shapes slide along rows and columns of them without catching on the joins.
 *
 * @example
 * ```ts
 * import { tileMap } from '@carom/concave/2d';
 *
 * // prettier-ignore
 * const tiles = [
 *   1, 0, 0, 1,
 *   1, 1, 1, 1,
 * ];
 * const pit = tileMap({ tiles, columns: 4, tileSize: 16 }); // with y down, as on a canvas
 * ```
 */
export function tileMap(options: TileMapOptions): CompositeShape {
  checkKeys(options, ['tiles', 'columns', 'tileSize'], 'options', 'tileMap');
  const { columns, tileSize } = options;
  const tiles = readTiles(options.tiles);
  if (tiles.length % checkUint32(columns, 'columns') !== 0) {
    throw invalid('columns', `a divisor of tiles.length, ${tiles.length}`, columns);
  }
  if (!(checkNumber(tileSize, 'tileSize') > 0)) throw invalid('tileSize', 'above 0', tileSize);
  checkNumber(tileSize * Math.max(columns, tiles.length / columns), 'the size of the map');
  return new TileMap(tiles, columns, tileSize);
}

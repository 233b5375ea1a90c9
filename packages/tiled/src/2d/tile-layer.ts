// A tile layer as a tile map whose values are Tiled's own global ids, flips included.
import { compound, createPose, type TileKind, tileMap } from '@carom/concave/2d';
import { checkLimit } from '@carom/math/internal';
import { areaAround, chunksOf, countCells, groupChunks, readGids } from './chunks.js';
import type { LayerRecord } from './format.js';
import type { Library, Tile } from './library.js';
import type { Placed } from './outline.js';
import { solidInCell } from './tile.js';

/** A few bytes of a file can stand for millions of tiles, and it may have any number of layers. */
const MAX_CELLS = 200_000_000;

export class TileLayers {
  private readonly library: Library;
  private readonly cell: readonly number[];
  private readonly areBareTilesSolid: boolean;
  private cellCount = 0;

  constructor(library: Library, cell: readonly number[], areBareTilesSolid: boolean) {
    this.library = library;
    this.cell = cell;
    this.areBareTilesSolid = areBareTilesSolid;
  }

  /** `oneWay` is for tiles that do not say. A layer with no cells has no shape. */
  read(layer: LayerRecord, oneWay: number[] | null): Placed | undefined {
    const { cell } = this;
    const groups = groupChunks(chunksOf(layer));
    const areas = groups.map(areaAround);
    checkLimit((this.cellCount += countCells(areas)), MAX_CELLS, 'tiles in all the layers');
    const grids = areas.map((area, i) => {
      const tiles = readGids(layer, groups[i], area);
      const palette = this.paletteOf(tiles, oneWay, areas.length === 1);
      return {
        shape: tileMap({ tiles, columns: area.width, tileSize: cell, palette }),
        pose: createPose([area.x * cell[0], area.y * cell[1]]),
      };
    });
    return grids.length > 1 ? { shape: compound({ children: grids }), pose: createPose() } : grids[0];
  }

  /** A map that can be edited also knows each unflipped tile that its tilesets describe. */
  private paletteOf(
    tiles: Uint32Array,
    oneWay: number[] | null,
    isEditable: boolean,
  ): Record<number, TileKind | null> {
    const gids = new Set<number>();
    for (let i = 0; i < tiles.length; i++) if (tiles[i] !== tiles[i - 1]) gids.add(tiles[i]);
    const used = new Map<number, Tile>();
    for (const gid of isEditable ? gids : []) {
      const tile = this.library.tileOf(gid);
      if (tile !== undefined) used.set(tile.firstGid, tile);
    }
    for (const { tileset, firstGid } of used.values())
      for (const id of tileset.tiles.keys()) gids.add(firstGid + id);
    return Object.fromEntries(Array.from(gids, (gid) => [gid, this.kindOf(gid, oneWay)]));
  }

  private kindOf(gid: number, ofLayer: number[] | null): TileKind | null {
    const tile = this.library.tileOf(gid);
    if (tile === undefined) return null;
    const solid = solidInCell(this.library, tile, this.cell);
    if (solid.isBare && !solid.oneWay && !this.areBareTilesSolid) return null;
    const { shape, oneWay = ofLayer } = solid;
    const fills =
      solid.isBare &&
      shape
        .bounds(new Float64Array(4), createPose())
        .every((side, i) => side === (i < 2 ? 0 : this.cell[i - 2]));
    return fills ? { oneWay } : { shape, oneWay };
  }
}

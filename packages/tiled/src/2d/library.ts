// What a map draws on: its tilesets, by global tile id, and its templates. A file is opened only once it is needed.
import { CaromError, checkRecord, checkUint32, show } from '@carom/math/internal';
import { Files, resolvePath, type TiledFiles } from './files.js';
import {
  listOf,
  type ObjectRecord,
  type TemplateRecord,
  type TileRecord,
  type TilesetRecord,
  within,
} from './format.js';

/** The high bits of a global tile id. The fourth is for hexagons, and Tiled ignores it on other maps. */
const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const TRANSPOSE = 0x20000000;
const ID_BITS = 0x0fffffff;

export interface Tileset {
  readonly record: TilesetRecord;
  /** That of the file that holds it. */
  readonly path: string;
  /** The tiles that it says anything about, by id. */
  readonly tiles: ReadonlyMap<number, TileRecord>;
}

/** A tile as it is drawn: transposed first, and then mirrored by a sign along each axis. */
export interface Tile {
  readonly tileset: Tileset;
  readonly firstGid: number;
  readonly record: TileRecord;
  readonly isTransposed: boolean;
  readonly signs: readonly number[];
}

/** An object with what its template gives it. */
export interface Instance {
  readonly object: ObjectRecord;
  readonly tile: Tile | undefined;
}

const OUTLINE_KEYS = ['point', 'ellipse', 'capsule', 'polygon', 'polyline', 'text'] as const;

export class Library {
  private readonly references: readonly TilesetRecord[];
  private readonly tilesetFiles: Files<TilesetRecord>;
  private readonly templateFiles: Files<TemplateRecord>;
  private readonly tilesets = new Map<TilesetRecord, Tileset>();

  constructor(references: readonly TilesetRecord[] | undefined, tilesets: TiledFiles, templates: TiledFiles) {
    this.references = listOf(references, 'map.tilesets');
    this.references.forEach(({ firstgid }, i) => checkUint32(firstgid, `map.tilesets[${i}].firstgid`));
    this.references = this.references.toSorted((a, b) => a.firstgid - b.firstgid);
    this.tilesetFiles = new Files(tilesets, 'options.tilesets');
    this.templateFiles = new Files(templates, 'options.templates');
  }

  /** The tile of one of the map's global ids, or undefined for an empty cell. */
  tileOf(gid: number): Tile | undefined {
    return this.findTile(gid, this.references, '');
  }

  /** Fills in an object of the file at a path from its template, if it has one. */
  instantiate(own: ObjectRecord, from: string): Instance {
    const tile = this.tileOf(checkUint32(own.gid ?? 0, 'gid'));
    if (own.template === undefined) return { object: own, tile };
    const path = resolvePath(from, own.template);
    const { object: base, tileset } = this.templateFiles.open(path);
    return within(`the template ${show(path)}`, () => {
      checkRecord(base, 'object');
      const hasOutline = OUTLINE_KEYS.some((key) => own[key]);
      const inherited = Object.entries(base).filter(
        ([key]) => !hasOutline || !OUTLINE_KEYS.some((other) => other === key),
      );
      const properties = [...listOf(base.properties, 'properties'), ...listOf(own.properties, 'properties')];
      const named = {
        name: own.name || base.name,
        type: own.type || base.type,
        class: own.class || base.class,
      };
      const tilesets = listOf(tileset && [tileset], 'tileset');
      return {
        object: { ...Object.fromEntries(inherited), ...own, ...named, properties } as ObjectRecord,
        tile: tile ?? this.findTile(checkUint32(base.gid ?? 0, 'gid'), tilesets, path),
      };
    });
  }

  private findTile(gid: number, references: readonly TilesetRecord[], from: string): Tile | undefined {
    const number = gid & ID_BITS;
    if (number === 0) return undefined;
    const reference = references.findLast(({ firstgid }) => firstgid <= number);
    const tileset = reference && this.open(reference, from);
    const firstGid = reference?.firstgid ?? 0;
    const id = number - firstGid;
    // A collection of images numbers its tiles with gaps, so their count is no bound.
    if (tileset === undefined || !(tileset.tiles.has(id) || id < (tileset.record.tilecount ?? Infinity)))
      throw new CaromError('INVALID_DATA', `The tile with the global id ${number} is in no tileset.`);
    return {
      tileset,
      firstGid,
      record: tileset.tiles.get(id) ?? { id },
      isTransposed: (gid & TRANSPOSE) !== 0,
      signs: [gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1],
    };
  }

  private open(reference: TilesetRecord, from: string): Tileset {
    const path = reference.source === undefined ? from : resolvePath(from, reference.source);
    const record = reference.source === undefined ? reference : this.tilesetFiles.open(path);
    let tileset = this.tilesets.get(record);
    if (tileset === undefined) {
      const tiles = within(`the tileset ${show(record.name ?? path)}`, () =>
        listOf(record.tiles, 'tiles').map((tile) => [checkUint32(tile.id, "a tile's id"), tile] as const),
      );
      this.tilesets.set(record, (tileset = { record, path, tiles: new Map(tiles) }));
    }
    return tileset;
  }
}

import { checkLimit, checkNumber, invalid, isList, MAX_PARTS } from '@carom/math/internal';

const MAX_CODES = 1 << 16;

/** Returns a tile's value as a number, or throws. Adding 0 turns -0 into 0. */
export function readValue(value: unknown, name: string): number {
  return (typeof value === 'boolean' ? Number(value) : checkNumber(value, name)) + 0;
}

/**
 * A number for each tile. Editors pack flags into the high bits of theirs, but use few in all, so a tile holds a
 * 16-bit code for its number. Past that many different numbers, it holds the number itself.
 */
export class TileValues {
  readonly count: number;
  private tiles: Uint16Array | Float64Array;
  /** The number that each code stands for, and the other way. */
  private readonly values = [0];
  private readonly codes = new Map([[0, 0]]);

  constructor(source: unknown) {
    if (!isList(source) || source.length === 0)
      throw invalid('tiles', 'a flat list of at least one tile', source);
    checkLimit(source.length, MAX_PARTS, 'tiles');
    this.count = source.length;
    this.tiles = new Uint16Array(source.length);
    for (let tile = 0; tile < source.length; tile++) {
      const item = source[tile];
      if (item === 0) continue;
      if (tile > 0 && item === source[tile - 1]) this.tiles[tile] = this.tiles[tile - 1];
      else this.set(tile, readValue(item, Number.isFinite(item) ? 'a tile' : `tiles[${tile}]`));
    }
  }

  get(tile: number): number {
    const { tiles } = this;
    return tiles instanceof Uint16Array ? this.values[tiles[tile]] : tiles[tile];
  }

  set(tile: number, value: number): void {
    const { tiles, values, codes } = this;
    if (tiles instanceof Uint16Array && !codes.has(value)) {
      if (values.length < MAX_CODES) codes.set(value, values.push(value) - 1);
      else this.tiles = new Float64Array(tiles.length).map((_, i) => values[tiles[i]]);
    }
    this.tiles[tile] = this.tiles instanceof Uint16Array ? (codes.get(value) as number) : value;
  }
}

// A tile layer's global ids: decoded, and gathered into as few grids as waste little room.
import { CaromError, checkLimit, checkUint32, invalid, isList, MAX_PARTS, show } from '@carom/math/internal';
import { Inflate } from 'pako';
import { type ChunkRecord, type LayerRecord, listOf, unsupported } from './format.js';

declare function atob(base64: string): string;

const GID_BYTES = 4;
/** Chunks share a grid if it is no more than this many times their own area, or is small anyway. */
const MAX_WASTE = 16;
const SMALL_GRID = 1 << 20;

/** A rectangle of cells. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Chunk extends Area {
  readonly data: unknown;
}

/** A finite layer is one chunk. */
export function chunksOf(layer: LayerRecord): Chunk[] {
  const records: readonly ChunkRecord[] =
    layer.chunks === undefined ? [layer] : listOf(layer.chunks, 'chunks');
  const chunks = records.map(({ x = 0, y = 0, width, height, data }) => {
    if ((x | 0) !== x || (y | 0) !== y) throw invalid('x and y', '32-bit integers', [x, y]);
    checkLimit(checkUint32(width, 'width') * checkUint32(height, 'height'), MAX_PARTS, 'tiles');
    return { x, y, width, height, data };
  });
  return chunks.filter(({ width, height }) => width * height > 0);
}

export function areaAround(chunks: readonly Area[]): Area {
  const x = chunks.reduce((least, chunk) => Math.min(least, chunk.x), Infinity);
  const y = chunks.reduce((least, chunk) => Math.min(least, chunk.y), Infinity);
  const width = chunks.reduce((most, chunk) => Math.max(most, chunk.x + chunk.width - x), 0);
  const height = chunks.reduce((most, chunk) => Math.max(most, chunk.y + chunk.height - y), 0);
  return { x, y, width, height };
}

export function countCells(areas: readonly Area[]): number {
  return areas.reduce((sum, { width, height }) => sum + width * height, 0);
}

/** Halves the area round some chunks, across its longer side, until each part is worth a grid. */
export function groupChunks(chunks: Chunk[], spare = SMALL_GRID): Chunk[][] {
  if (chunks.length === 0) return [];
  const { width, height } = areaAround(chunks);
  if (width * height <= Math.min(MAX_PARTS, Math.max(spare, MAX_WASTE * countCells(chunks)))) return [chunks];
  const starts = areaAround(chunks.map(({ x, y }) => ({ x, y, width: 0, height: 0 })));
  const [axis, middle] =
    starts.width > starts.height
      ? (['x', starts.x + starts.width / 2] as const)
      : (['y', starts.y + starts.height / 2] as const);
  const sorted = chunks.toSorted((a, b) => a[axis] - b[axis]);
  const beyond = sorted.findIndex((chunk) => chunk[axis] > middle);
  const cut = beyond > 0 ? beyond : sorted.length >> 1;
  return [...groupChunks(sorted.slice(0, cut), 0), ...groupChunks(sorted.slice(cut), 0)];
}

/** The global ids of an area, row by row, from the chunks that lie in it. */
export function readGids(layer: LayerRecord, chunks: readonly Chunk[], area: Area): Uint32Array {
  const gids = new Uint32Array(area.width * area.height);
  for (const { x, y, width, height, data } of chunks) {
    const gidAt = decode(layer, data, width * height);
    for (let row = 0, cell = 0; row < height; row++) {
      const start = (y - area.y + row) * area.width + x - area.x;
      for (let column = 0; column < width; column++) gids[start + column] = gidAt(cell++);
    }
  }
  return gids;
}

function decode(layer: LayerRecord, data: unknown, count: number): (cell: number) => number {
  const { encoding = 'csv', compression = '' } = layer;
  if (encoding === 'csv') {
    if (!isList(data)) throw invalid('data', 'a list of global tile ids', data);
    if (data.length !== count) throw wrongSize(data.length, count);
    return (cell) => checkUint32(data[cell], 'Each tile in data');
  }
  if (encoding !== 'base64' || !['', 'zlib', 'gzip'].includes(compression)) {
    const format =
      encoding === 'base64' ? `The compression ${show(compression)}` : `The encoding ${show(encoding)}`;
    throw unsupported(format, "Set the map's Tile Layer Format to CSV, or to Base64 with zlib or gzip.");
  }
  const packed = fromBase64(data);
  const bytes = compression === '' ? packed : inflate(packed, GID_BYTES * count);
  if (bytes.length !== GID_BYTES * count) throw wrongSize(bytes.length / GID_BYTES, count);
  const view = new DataView(bytes.buffer);
  return (cell) => view.getUint32(GID_BYTES * cell, true);
}

function wrongSize(found: number | string, count: number): CaromError {
  return new CaromError(
    'INVALID_DATA',
    `data must hold width × height = ${count} tiles, but holds ${found}.`,
  );
}

function fromBase64(data: unknown): Uint8Array {
  let text: string;
  try {
    text = atob(data as string);
  } catch {
    throw invalid('data', 'base64', data, 'INVALID_DATA');
  }
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

/** It stops as soon as there is more than `size`, however much more the data would give. */
function inflate(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  const inflater = new Inflate({ chunkSize: Math.min(size + 1, 1 << 16) });
  let length = 0;
  inflater.onData = (piece): void => {
    if (length + piece.length > size) throw wrongSize('more', size / GID_BYTES);
    bytes.set(piece, length);
    length += piece.length;
  };
  if (!inflater.push(packed, true)) throw new CaromError('INVALID_DATA', `data is corrupt: ${inflater.msg}.`);
  return bytes.subarray(0, length);
}

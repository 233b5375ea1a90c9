// The fields of Tiled's JSON map format that bear on collision (doc.mapeditor.org, "JSON Map Format"), and what
// reading any part of it needs. A file may hold anything, so each field is checked where it is used.
import { CaromError, checkNumber, checkRecord, invalid, show } from '@carom/math/internal';

export interface Described {
  readonly name?: string;
  /** Tiled 1.9 alone calls an object's or a tile's class `class`; the others call it `type`. */
  readonly class?: string;
  readonly type?: string;
  readonly properties?: readonly { readonly name: string; readonly value: unknown }[];
}

export interface MapRecord extends Described {
  readonly orientation: string;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly layers: readonly LayerRecord[];
  readonly tilesets?: readonly TilesetRecord[];
}

export interface ChunkRecord {
  readonly x?: number;
  readonly y?: number;
  readonly width: number;
  readonly height: number;
  readonly data: unknown;
}

export interface LayerRecord extends Described, ChunkRecord {
  readonly id?: number;
  readonly offsetx?: number;
  readonly offsety?: number;
  readonly parallaxx?: number;
  readonly parallaxy?: number;
  readonly encoding?: string;
  readonly compression?: string;
  readonly chunks?: readonly ChunkRecord[];
  readonly objects?: readonly ObjectRecord[];
  readonly layers?: readonly LayerRecord[];
}

export interface PointRecord {
  readonly x?: number;
  readonly y?: number;
}

export interface ObjectRecord extends Described, PointRecord {
  readonly id?: number;
  readonly width?: number;
  readonly height?: number;
  readonly rotation?: number;
  readonly gid?: number;
  readonly template?: string;
  readonly point?: boolean;
  readonly ellipse?: boolean;
  readonly capsule?: boolean;
  readonly polygon?: readonly PointRecord[];
  readonly polyline?: readonly PointRecord[];
  readonly text?: object;
}

export interface TemplateRecord {
  readonly object: ObjectRecord;
  readonly tileset?: TilesetRecord;
}

export interface TilesetRecord extends Described {
  readonly firstgid: number;
  readonly source?: string;
  readonly image?: string;
  readonly tilecount?: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly tileoffset?: PointRecord;
  readonly objectalignment?: string;
  readonly tilerendersize?: string;
  readonly fillmode?: string;
  readonly grid?: { readonly orientation?: string };
  readonly tiles?: readonly TileRecord[];
}

export interface TileRecord extends Described {
  readonly id: number;
  readonly width?: number;
  readonly height?: number;
  readonly imagewidth?: number;
  readonly imageheight?: number;
  readonly objectgroup?: LayerRecord;
}

export type Properties = Record<string, unknown>;

const ONE_WAY = /^one[-_ ]?way$/i;
/** The side that is solid, with y down. */
const SIDES = /* @__PURE__ */ new Map<string, number[] | null>([
  ['false', null],
  ['', null],
  ['true', [0, -1]],
  ['up', [0, -1]],
  ['down', [0, 1]],
  ['left', [-1, 0]],
  ['right', [1, 0]],
]);

export function unsupported(what: string, remedy: string): CaromError {
  return new CaromError('INVALID_DATA', `${what} is not supported. ${remedy}`);
}

/** Runs a step, and has its errors say where in the map they arose. */
export function within<T>(place: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    throw new CaromError(error.code, `In ${place}: ${error.message}`);
  }
}

/** Checks a list of records. One that is left out is empty. */
export function listOf<T>(list: readonly T[] | undefined, name: string): readonly T[] {
  if (list === undefined) return [];
  if (!Array.isArray(list)) throw invalid(name, 'a list, as Tiled has saved it since 1.2', list);
  for (let i = 0; i < list.length; i++) checkRecord(list[i], `${name}[${i}]`);
  return list as readonly T[];
}

export function readPoint({ x = 0, y = 0 }: PointRecord): number[] {
  return [checkNumber(x, 'x'), checkNumber(y, 'y')];
}

export function checkPositive(value: unknown, name: string): number {
  if (!(checkNumber(value, name) > 0)) throw invalid(name, 'above 0', value);
  return value as number;
}

export function propertiesOf({ properties }: Described): Properties {
  return Object.fromEntries(listOf(properties, 'properties').map(({ name, value }) => [name, value]));
}

/** The direction that the first record with a `oneWay` property gives: null if that says no, and undefined if none has. */
export function oneWayOf(...records: Described[]): number[] | null | undefined {
  const properties = records.toReversed().flatMap((record) => listOf(record.properties, 'properties'));
  const property = properties.findLast(({ name }) => ONE_WAY.test(name));
  if (property === undefined) return undefined;
  const side = SIDES.get(String(property.value).toLowerCase());
  if (side !== undefined) return side && [...side];
  throw invalid(
    `The property ${show(property.name)}`,
    'true, false, "up", "down", "left" or "right"',
    property.value,
  );
}

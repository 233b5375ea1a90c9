import type { Pose, Shape } from '@carom/concave/2d';
import { CaromError, checkKeys, checkLimit, checkNumber, invalid, show } from '@carom/math/internal';
import { checkParsed, type TiledFiles } from './files.js';
import {
  checkPositive,
  type LayerRecord,
  listOf,
  type MapRecord,
  type ObjectRecord,
  oneWayOf,
  propertiesOf,
  unsupported,
  within,
} from './format.js';
import { Library } from './library.js';
import { outlineOf } from './outline.js';
import { solidAsObject } from './tile.js';
import { TileLayers } from './tile-layer.js';

/**
 * What {@link fromTiled} takes beside the map.
 *
 * @example
 * ```ts
 * import { fromTiled } from '@carom/tiled';
 *
 * const layers = [
 *   { type: 'objectgroup', name: 'solid', objects: [{ name: 'crate', x: 0, y: 0, width: 16, height: 16 }] },
 *   { type: 'objectgroup', name: 'decor', objects: [{ name: 'bush', x: 32, y: 0, width: 16, height: 16 }] },
 * ];
 * const map = { orientation: 'orthogonal', tilewidth: 16, tileheight: 16, layers };
 * const bodies = fromTiled(map, { layers: ['solid'] });
 * console.log(bodies.map(({ layer, name }) => `${layer}/${name}`).join()); // solid/crate
 * ```
 */
export interface TiledOptions {
  /** The names of the layers to read. A group's name takes all that is in it. Default: all, the hidden ones too. */
  readonly layers?: readonly string[] | undefined;
  /** The external tilesets of those layers. */
  readonly tilesets?: TiledFiles | undefined;
  /** The templates of their objects. */
  readonly templates?: TiledFiles | undefined;
  /** What a tile layer makes of a tile with no collision objects that is not one-way. Default: `'solid'`. */
  readonly bareTiles?: 'solid' | 'empty' | undefined;
}

/** A tile layer or an object, in Tiled's pixels, with y down. */
export interface TiledBody {
  /** The name of the layer or of the object. */
  readonly name: string;
  /** Its class in Tiled, or an empty string. */
  readonly type: string;
  /** Its id in Tiled, which numbers layers and objects apart; 0 if it has none. */
  readonly id: number;
  /** The name of the layer that it is, or lies in. */
  readonly layer: string;
  /** For a tile layer, a `TileMap` whose values are global tile ids; or, if its chunks lie far apart, a compound of such. */
  readonly shape: Shape;
  /** Where the shape lies, with the offsets of its layer and groups. */
  readonly pose: Pose;
  /** For a world's `add`: the direction from which an object is solid, or null. A tile map holds its own. */
  readonly oneWay: number[] | null;
  /** Its custom properties by name, with those of its template and its tile. */
  readonly properties: Record<string, unknown>;
}

const KEYS = ['layers', 'tilesets', 'templates', 'bareTiles'] as const;
const MAX_GROUP_DEPTH = 64;

/** A layer that is no group, and the groups that it lies in, the outermost first. */
interface Leaf {
  readonly layer: LayerRecord;
  readonly groups: readonly LayerRecord[];
}

function leavesOf(
  layers: readonly LayerRecord[] | undefined,
  groups: readonly LayerRecord[],
  names: Set<unknown>,
): Leaf[] {
  checkLimit(groups.length, MAX_GROUP_DEPTH, 'nested groups');
  return listOf(layers, 'layers').flatMap((layer) => {
    names.add(layer.name);
    return layer.type === 'group' ? leavesOf(layer.layers, [...groups, layer], names) : [{ layer, groups }];
  });
}

/** Image layers have no shape, so they are passed over unless they are asked for. */
function chooseLeaves(map: MapRecord, wanted: TiledOptions['layers']): Leaf[] {
  const names = new Set<unknown>();
  const leaves = leavesOf(map.layers, [], names);
  if (wanted !== undefined && !Array.isArray(wanted))
    throw invalid('options.layers', 'a list of names', wanted);
  for (const name of wanted ?? []) {
    const problem = `The map has no layer ${show(name)}. Its layers are: ${[...names].map(show).join(', ')}.`;
    if (!names.has(name)) throw new CaromError('INVALID_ARGUMENT', problem);
  }
  const isNamed = ({ name }: LayerRecord): boolean => wanted?.includes(name as string) === true;
  return leaves.filter(
    ({ layer, groups }) =>
      isNamed(layer) || (layer.type !== 'imagelayer' && (wanted === undefined || groups.some(isNamed))),
  );
}

/** What a layer and its groups give to all that is in it. */
function settingsOf({ layer, groups }: Leaf): { offset: number[]; oneWay: number[] | null } {
  const offset = [0, 0];
  const parallax = [1, 1];
  for (const each of [...groups, layer]) {
    offset[0] += checkNumber(each.offsetx ?? 0, 'offsetx');
    offset[1] += checkNumber(each.offsety ?? 0, 'offsety');
    parallax[0] *= checkNumber(each.parallaxx ?? 1, 'parallaxx');
    parallax[1] *= checkNumber(each.parallaxy ?? 1, 'parallaxy');
  }
  if (parallax.some((factor) => factor !== 1))
    throw unsupported(
      'A parallax factor',
      'Such a layer moves with the camera: leave it out with options.layers.',
    );
  return { offset, oneWay: oneWayOf(layer, ...groups.toReversed()) ?? null };
}

function firstMarked(...sides: (number[] | null | undefined)[]): number[] | null {
  return sides.find((side) => side !== undefined)?.slice() ?? null;
}

function readObject(
  library: Library,
  own: ObjectRecord,
  layer: string,
  ofLayer: number[] | null,
): TiledBody[] {
  const { object, tile } = library.instantiate(own, '');
  if (object.text) return [];
  const { shape, pose, oneWay } = tile
    ? solidAsObject(library, tile, object)
    : { ...outlineOf(object), oneWay: undefined };
  // The layer's direction is the map's, however the object is turned.
  const [cos, sin] = pose.rotation;
  const turnedBack = ofLayer && [
    cos * ofLayer[0] + sin * ofLayer[1] + 0,
    cos * ofLayer[1] - sin * ofLayer[0] + 0,
  ];
  return [
    {
      name: object.name ?? '',
      type: object.class || object.type || tile?.record.class || tile?.record.type || '',
      id: own.id ?? 0,
      layer,
      shape,
      pose,
      oneWay: firstMarked(oneWayOf(object), oneWay, turnedBack),
      properties: { ...(tile && propertiesOf(tile.record)), ...propertiesOf(object) },
    },
  ];
}

function readLayer(
  library: Library,
  tileLayers: TileLayers,
  layer: LayerRecord,
  oneWay: number[] | null,
): TiledBody[] {
  const { name = '', id = 0 } = layer;
  if (layer.type === 'objectgroup') {
    return listOf(layer.objects, 'objects').flatMap((object) =>
      within(`object ${show(object.id)}`, () => readObject(library, object, name, oneWay)),
    );
  }
  if (layer.type !== 'tilelayer')
    throw unsupported(`A layer of the type ${show(layer.type)}`, 'Leave it out with options.layers.');
  const placed = tileLayers.read(layer, oneWay);
  if (placed === undefined) return [];
  return [
    {
      name,
      type: layer.class ?? '',
      id,
      layer: name,
      ...placed,
      oneWay: null,
      properties: propertiesOf(layer),
    },
  ];
}

/**
 * Makes a shape and a pose for each tile layer and each object of an orthogonal map, in the order of the file. They
 * are in Tiled's pixels, with y down, so give a character `up: [0, -1]`. What it cannot honour, it refuses by name.
 *
 * @param map - The parsed JSON of a map (`.tmj` or `.json`). It is checked, and is neither changed nor kept.
 * @example
 * ```ts
 * import { fromTiled } from '@carom/tiled';
 *
 * const crate = { name: 'crate', x: 32, y: 0, width: 16, height: 16 };
 * const layers = [{ type: 'objectgroup', name: 'things', objects: [crate] }];
 * const [{ name, shape, pose }] = fromTiled({ orientation: 'orthogonal', tilewidth: 16, tileheight: 16, layers });
 * console.log(name, shape.type, pose.position.join(' ')); // crate box 40 8
 * ```
 */
export function fromTiled(map: unknown, options: TiledOptions = {}): TiledBody[] {
  checkParsed(map, 'map');
  checkKeys(options, KEYS, 'options');
  const { tilesets = {}, templates = {}, bareTiles = 'solid' } = options;
  if (bareTiles !== 'solid' && bareTiles !== 'empty')
    throw invalid('options.bareTiles', '"solid" or "empty"', bareTiles);
  const record = map as MapRecord;
  const { orientation = 'orthogonal' } = record;
  if (record.layers === undefined)
    throw invalid('map.layers', 'a list, as in any map from Tiled', record.layers);
  if (orientation !== 'orthogonal')
    throw unsupported(`The orientation ${show(orientation)}`, 'Only orthogonal maps are.');

  const cell = [
    checkPositive(record.tilewidth, 'map.tilewidth'),
    checkPositive(record.tileheight, 'map.tileheight'),
  ];
  const library = new Library(record.tilesets, tilesets, templates);
  const tileLayers = new TileLayers(library, cell, bareTiles === 'solid');
  return chooseLeaves(record, options.layers).flatMap((leaf) =>
    within(`the layer ${show(leaf.layer.name)}`, () => {
      const { offset, oneWay } = settingsOf(leaf);
      const bodies = readLayer(library, tileLayers, leaf.layer, oneWay);
      for (const { pose } of bodies) offset.forEach((length, axis) => (pose.position[axis] += length));
      return bodies;
    }),
  );
}

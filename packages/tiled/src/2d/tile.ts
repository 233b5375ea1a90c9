// What is solid of a tile, where Tiled draws it: its collision objects, or else its whole picture. The picture is
// scaled to a frame, flipped about its centre, and moved by its tileset's offset.
import { compound, type CompoundChild, type Shape, transformed } from '@carom/concave/2d';
import { invalid, show } from '@carom/math/internal';
import {
  checkPositive,
  listOf,
  type ObjectRecord,
  oneWayOf,
  readPoint,
  unsupported,
  within,
} from './format.js';
import type { Library, Tile, Tileset } from './library.js';
import { isPoint, outlineOf, type Placed, poseOf, sizeOf } from './outline.js';

/** How far along its width and its height a tile object has its position. */
const ALIGNMENTS = /* @__PURE__ */ new Map([
  ['unspecified', [0, 1]],
  ['topleft', [0, 0]],
  ['top', [0.5, 0]],
  ['topright', [1, 0]],
  ['left', [0, 0.5]],
  ['center', [0.5, 0.5]],
  ['right', [1, 0.5]],
  ['bottomleft', [0, 1]],
  ['bottom', [0.5, 1]],
  ['bottomright', [1, 1]],
]);

export interface Solid {
  readonly shape: Shape;
  /** Whether it has no collision objects, so that the shape is its whole picture. */
  readonly isBare: boolean;
  /** Null if it is marked as not one-way, and undefined if it is not marked. */
  readonly oneWay: number[] | null | undefined;
}

const solids = /* @__PURE__ */ new WeakMap<Tileset, Map<string, Solid>>();

/** A tile in a cell of a given size, in the frame of that cell's top left corner. It stands on the bottom left. */
export function solidInCell(library: Library, tile: Tile, cell: readonly number[]): Solid {
  return withinTile(tile, () => {
    const size = tile.tileset.record.tilerendersize === 'grid' ? cell : pictureSizeOf(tile);
    return sharedSolidOf(library, tile, size, [0, cell[1] - size[1]]);
  });
}

/** A tile that is placed as an object, in the frame of that object's position. */
export function solidAsObject(library: Library, tile: Tile, object: ObjectRecord): Solid & Placed {
  const given = sizeOf(object);
  const solid = withinTile(tile, () => {
    const { objectalignment = 'unspecified' } = tile.tileset.record;
    const alignment = ALIGNMENTS.get(objectalignment);
    if (alignment === undefined)
      throw invalid('objectalignment', `one of ${[...ALIGNMENTS.keys()].join(', ')}`, objectalignment);
    const size = pictureSizeOf(tile).map((own, axis) => given[axis] || own);
    return sharedSolidOf(library, tile, size, [-alignment[0] * size[0], -alignment[1] * size[1]]);
  });
  return { ...solid, pose: poseOf(object, [0, 0]) };
}

function withinTile<T>({ record, tileset }: Tile, step: () => T): T {
  return within(`tile ${record.id} of the tileset ${show(tileset.record.name ?? tileset.path)}`, step);
}

function pictureSizeOf({ record, tileset }: Tile): number[] {
  return [
    checkPositive(record.width ?? record.imagewidth ?? tileset.record.tilewidth, 'tilewidth'),
    checkPositive(record.height ?? record.imageheight ?? tileset.record.tileheight, 'tileheight'),
  ];
}

/** Cells and objects that draw one tile alike share its shape. */
function sharedSolidOf(
  library: Library,
  tile: Tile,
  size: readonly number[],
  corner: readonly number[],
): Solid {
  const known = solids.get(tile.tileset) ?? new Map<string, Solid>();
  const key = [tile.record.id, tile.isTransposed, tile.signs, size, corner].join();
  const solid = known.get(key) ?? solidOf(library, tile, size, corner);
  solids.set(tile.tileset, known.set(key, solid));
  return solid;
}

function solidOf(library: Library, tile: Tile, size: readonly number[], corner: readonly number[]): Solid {
  const picture = pictureSizeOf(tile);
  const objects = collisionObjectsOf(library, tile);
  const outlines = (objects.length > 0 ? objects : [{ width: picture[0], height: picture[1] }]).map(
    outlineOf,
  );
  const place = placementOf(tile, picture, size, corner);
  const shapes = outlines.map(({ shape, pose: { position, rotation } }) => {
    const [cos, sin] = rotation;
    const matrix = [...place([cos, sin], 0), ...place([-sin, cos], 0), ...place(position, 1)];
    return transformed({ shape, matrix });
  });
  const oneWay = sharedOneWay(objects, tile);
  return {
    shape:
      shapes.length === 1
        ? shapes[0]
        : compound({ children: shapes.map((shape) => ({ shape }) as CompoundChild) }),
    isBare: objects.length === 0,
    oneWay: oneWay && flip(tile, oneWay),
  };
}

/** Points and text in the collision editor are marks, and hold nothing up. */
function collisionObjectsOf(library: Library, { record, tileset }: Tile): ObjectRecord[] {
  const instances = listOf(record.objectgroup?.objects, 'objects').map((own) =>
    library.instantiate(own, tileset.path),
  );
  if (instances.some(({ tile }) => tile !== undefined))
    throw unsupported('A tile as a collision object', 'Draw its outline instead.');
  if (instances.length > 0 && tileset.record.grid?.orientation === 'isometric')
    throw unsupported(
      'A collision object on an isometric grid',
      "Make the tileset's orientation orthogonal.",
    );
  return instances.map(({ object }) => object).filter((object) => !isPoint(object) && !object.text);
}

function sharedOneWay(objects: readonly ObjectRecord[], { record, tileset }: Tile): Solid['oneWay'] {
  const owners = [record.objectgroup ?? {}, record, tileset.record];
  const sides = objects.map((object) => oneWayOf(object, ...owners));
  if (sides.some((side) => String(side ?? null) !== String(sides[0] ?? null)))
    throw unsupported('A tile whose collision objects differ in oneWay', 'Make it two tiles, on two layers.');
  return sides.length > 0 ? sides[0] : oneWayOf(...owners);
}

function flip({ isTransposed, signs }: Tile, vector: readonly number[]): number[] {
  return signs.map((sign, axis) => sign * vector[isTransposed ? 1 - axis : axis] + 0);
}

/** The map from a tile's picture into a frame. It takes a point with a weight of 1, and a direction with 0. */
function placementOf(
  tile: Tile,
  picture: readonly number[],
  size: readonly number[],
  corner: readonly number[],
): (vector: ArrayLike<number>, weight: number) => number[] {
  const { fillmode, tileoffset } = tile.tileset.record;
  const stretch = size.map((length, axis) => length / picture[axis]);
  const scale = fillmode === 'preserve-aspect-fit' ? stretch.map(() => Math.min(...stretch)) : stretch;
  const offset = readPoint(tileoffset ?? {});
  // An oblong that is transposed keeps its bottom left corner.
  const shift = tile.isTransposed ? (size[1] - size[0]) / 2 : 0;
  const center = size.map((length, axis) => corner[axis] + length / 2 + offset[axis] * scale[axis] + shift);
  return (vector, weight) => {
    const fromCenter = scale.map((factor, axis) => factor * (vector[axis] - (weight * picture[axis]) / 2));
    return flip(tile, fromCenter).map((length, axis) => length + weight * center[axis]);
  };
}

import { Bvh } from '@carom/broad-phase/2d';
import { tileMap } from '@carom/concave/2d';
import { castRay, castShape, contact, createContact, createHit, distance } from '@carom/queries/2d';
import { box } from '@carom/shapes/2d';
import { createIdList, createMove, createPose, moveAndSlide, type Pose, World } from '@carom/world/2d';
import { Random } from '../scenes/random.js';
import type { Figure } from '../targets.js';
import { bestTimes } from './measure.js';

const SMALL = 64;
const LARGE = 4096;
const PROBES = 2000;
/** Two timings of the same work differ by about this much. */
const NOISE = 1.15;

const ORIGIN = createPose();
const BODY = box({ halfExtents: [0.375, 0.75] });

/** A floor on every eighth row, with a wall on it now and then. The pattern repeats every 64 tiles. */
function tilesOf(side: number): Uint8Array {
  return new Uint8Array(side * side).map((_, tile) => {
    const row = Math.floor(tile / side);
    return +(row % 8 === 0 || (row % 8 < 3 && tile % 16 === 0));
  });
}

/** Boxes at a height above where they would rest, among the 64 × 64 tiles from a corner on. */
function posesOf(corner: number, height: number, turn = 0): Pose[] {
  const random = new Random(23);
  return Array.from({ length: PROBES }, (_, i) => {
    const angle = random.range(-turn, turn);
    const x = 16 * (i % 4) + random.range(1.6, 15.4);
    const y = 8 * (i % 7) + 1 + 0.75 * Math.cos(angle) + 0.375 * Math.abs(Math.sin(angle)) + height;
    return createPose([corner + x, corner + y], angle);
  });
}

/** A box on a tile map, beside the same tiles as static bodies, or as boxes in a broad phase. */
function againstBodies(rounds: number): Figure[] {
  const tiles = tilesOf(SMALL);
  const map = tileMap({ tiles, columns: SMALL, tileSize: 1 });
  const tile = box({ halfExtents: [0.5, 0.5] });
  const tilePoses = Array.from(tiles, (_, i) => createPose([(i % SMALL) + 0.5, Math.floor(i / SMALL) + 0.5]));
  const [ofMap, ofBodies] = [new World(), new World()];
  ofMap.add({ shape: map, static: true });
  tilePoses.forEach((pose, id) => tiles[id] && ofBodies.add({ id, shape: tile, pose, static: true }));
  const tree = new Bvh();
  tilePoses.forEach((pose, id) => tiles[id] && tree.set(id, tile.bounds(new Float64Array(4), pose)));
  const [found, near, move, bounds] = [createContact(), createIdList(), createMove(), new Float64Array(4)];
  const stride = Float64Array.of(0.1, -0.02);

  const onMap = (pose: Pose): unknown => contact(found, BODY, pose, map, ORIGIN);
  const onBodies = (pose: Pose): void => {
    tree.query(near, BODY.bounds(bounds, pose));
    for (let i = 0; i < near.count; i++) contact(found, BODY, pose, tile, tilePoses[near.ids[i]]);
  };
  const walkIn = (world: World) => (pose: Pose) => moveAndSlide(move, world, BODY, pose, stride);
  const cases = [
    ['contact', posesOf(0, -0.05), onMap, onBodies],
    ['contact, turned', posesOf(0, -0.05, 0.2), onMap, onBodies],
    ['moveAndSlide', posesOf(0, 0.003), walkIn(ofMap), walkIn(ofBodies)],
  ] as const;
  return cases.flatMap(([name, poses, ...calls]) => {
    const [mapMs, bodiesMs] = bestTimes(
      calls.map((call) => () => poses.forEach(call)),
      rounds,
    );
    return [
      { label: `A box on a tile map: ${name}`, value: (1000 * mapMs) / PROBES, unit: 'µs' },
      {
        label: `A tile map over its tiles as bodies: ${name}`,
        value: mapMs / bodiesMs,
        unit: '×',
        atMost: 1,
      },
    ];
  });
}

/** The same queries among the same tiles, on a small map and in the middle of a large one. */
function againstSmall(rounds: number): Figure[] {
  const maps = [LARGE, SMALL].map((side) => tileMap({ tiles: tilesOf(side), columns: side, tileSize: 1 }));
  const corners = [LARGE / 2, 0];
  const [found, hit, down] = [createContact(), createHit(), Float64Array.of(3, -4)];
  const queries: Record<string, (pose: Pose, map: (typeof maps)[0]) => unknown> = {
    contact: (pose, map) => contact(found, BODY, pose, map, ORIGIN, { maxDistance: 1 }),
    distance: (pose, map) => distance(found, BODY, pose, map, ORIGIN),
    castRay: (pose, map) => castRay(hit, pose.position, down, map, ORIGIN),
    castShape: (pose, map) => castShape(hit, BODY, pose, down, map, ORIGIN),
    setTile: ({ position }, map) => map.setTile(position[0] | 0, position[1] | 0, map.version % 2),
  };
  return Object.entries(queries).map(([name, query]) => {
    const calls = maps.map((map, i) => {
      const poses = posesOf(corners[i], 0.5);
      return () => poses.forEach((pose) => query(pose, map));
    });
    const [largeMs, smallMs] = bestTimes(calls, rounds);
    return { label: `4,096² tiles over 64²: ${name}`, value: largeMs / smallMs, unit: '×', atMost: NOISE };
  });
}

export function tiles(rounds: number): Figure[] {
  return [...againstBodies(10 * rounds), ...againstSmall(4 * rounds)];
}

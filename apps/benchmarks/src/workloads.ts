import type { Family, Scenes } from './contenders/contender.js';
import type { Slack } from './runner/rows.js';
import { churnScene } from './scenes/games/churn.js';
import { levelScene } from './scenes/games/level.js';
import { drawPile, pileScene } from './scenes/games/pile.js';
import { platformsScene } from './scenes/games/platforms.js';
import { drawRooms, roomsScene } from './scenes/games/rooms.js';
import { drawScenery, sceneryScene } from './scenes/games/scenery.js';
import {
  buildScene,
  dragon,
  drawRays,
  meshDistanceScene,
  raysScene,
  refitScene,
  repeated,
} from './scenes/mesh.js';
import { drawPicking, pickingScene } from './scenes/picking.js';
import { drawPairs, narrowScene, type NarrowQuery } from './scenes/narrow.js';
import { pairsScene } from './scenes/pairs.js';
import { particlesScene } from './scenes/particles.js';
import type { Dimension } from './scenes/scene.js';
import { worldScene } from './scenes/world.js';

export interface Workload<F extends Family = Family, Layout = unknown> {
  /** Which contenders take it. */
  family: F;
  /** The warm-up and a timed round last at least so many milliseconds. */
  warmUpMs: number;
  roundMs: number;
  slack?: Slack;
  /** Works out what is dear, such as the ground truth, as plain data. It runs once for all contenders. */
  draw?(): Layout | Promise<Layout>;
  makeScene(layout: Layout): Scenes[F];
}

/** The workloads on which Carom races its peers. */
export const RACES = new Map<string, Workload>();

/** Those that only the studies use, to race Carom against itself. */
const EXTRAS = new Map<string, Workload>();

export function workloadNamed(name: string): Workload {
  const workload = RACES.get(name) ?? EXTRAS.get(name);
  if (!workload) throw new Error(`There is no workload ${name}.`);
  return workload;
}

function add<F extends Family, Layout>(name: string, workload: Workload<F, Layout>, list = RACES): void {
  list.set(name, workload);
}

// A warm-up is long enough for the JIT to settle, and for fattened boxes to start escaping at their steady rate.
const BATCH = { warmUpMs: 300, roundMs: 25 };
const FRAME = { warmUpMs: 300, roundMs: 100 };
const WORLD = { warmUpMs: 300, roundMs: 150 };
const GAME = { warmUpMs: 1000, roundMs: 150 };

// Their rounds are long enough to show the slowest 1% of frames.
const characters = { ...GAME, roundMs: 400 };
add('characters3d', {
  ...characters,
  family: 'characters3d',
  slack: { count: 0.2, sum: 0.05 },
  draw: drawRooms,
  makeScene: roomsScene,
});
add('characters2d', {
  ...characters,
  family: 'characters2d',
  slack: { count: 0.15, sum: 0.05 },
  makeScene: platformsScene,
});

const solver = { ...GAME, slack: { count: 0.01, sum: 0.02 } };
add('pile3d', { ...solver, family: 'solver3d', draw: () => drawPile(3, 10), makeScene: pileScene });
add('pile2d', { ...solver, family: 'solver2d', draw: () => drawPile(2, 20), makeScene: pileScene });
add('level3d', { ...solver, family: 'solver3d', slack: { count: 0.01, sum: 0.05 }, makeScene: levelScene });
add('churn3d', { ...solver, family: 'solver3d', makeScene: churnScene });

for (const kind of ['ray', 'sphere', 'capsule', 'box'] as const) {
  add(kind === 'ray' ? 'scene-rays3d' : `scene-casts3d-${kind}`, {
    ...GAME,
    family: 'scenery',
    slack: { count: 0.005, sum: 0.005 },
    draw: () => drawScenery(kind),
    makeScene: sceneryScene,
  });
}

for (const d of [3, 2] as const) {
  const makeScene = (): Scenes['world3d'] => worldScene(d, 10_000);
  add(`world${d}d`, { ...WORLD, family: `world${d}d`, makeScene });
  add(`manifolds${d}d`, { ...WORLD, family: `manifolds${d}d`, makeScene });
  add(`host${d}d`, { ...WORLD, family: `host${d}d`, makeScene }, EXTRAS);
  add(`world${d}d-100k`, { ...WORLD, family: `world${d}d`, makeScene: () => worldScene(d, 100_000) }, EXTRAS);
  for (const thousands of [1, 100]) {
    const makeScene = (): Scenes['world3d'] => worldScene(d, 1000 + thousands * 1000, 1000);
    add(`statics${d}d-${thousands}k`, { ...FRAME, family: `world${d}d`, makeScene }, EXTRAS);
  }
}

for (const d of [3, 2] as const) {
  for (const [kind, thousands] of [
    ['uniform', 10],
    ['uniform', 100],
    ['mixed', 10],
    ['mixed', 100],
    ['sleepy', 100],
    ['uniform', 1000],
  ] as const) {
    add(
      `pairs${d}d-${kind}-${thousands}k`,
      { ...FRAME, family: `pairs${d}d`, makeScene: () => pairsScene(d, kind, thousands * 1000) },
      thousands < 1000 ? RACES : EXTRAS,
    );
  }
  add(`neighbors${d}d`, { ...FRAME, family: `neighbors${d}d`, makeScene: () => particlesScene(d, 100_000) });
}

function addPairQuery(name: string, d: Dimension, query: NarrowQuery, pair: string): void {
  const shapes = (d === 2 ? pair.replaceAll('box', 'rect') : pair).split('-');
  const family = query === 'cast' ? (`casts${d}d` as const) : (`narrow${d}d` as const);
  add(`${name}-${pair}`, {
    ...BATCH,
    family,
    draw: () => drawPairs(d, shapes, query),
    makeScene: narrowScene,
  });
}

const PAIRS_3D = ['box-box', 'hull32-hull32', 'hull256-hull256', 'capsule-hull32', 'cylinder-cone'];
const PAIRS_2D = ['polygon8-polygon8', 'box-box', 'circle-polygon8'];
for (const query of ['contact', 'boolean', 'distance'] as const) {
  for (const pair of PAIRS_3D) addPairQuery(`narrow3d-${query}`, 3, query, pair);
}
for (const pair of PAIRS_2D) addPairQuery('narrow2d', 2, 'contact', pair);
for (const pair of ['sphere-box', 'sphere-hull32', 'capsule-box', ...PAIRS_3D])
  addPairQuery('casts3d', 3, 'cast', pair);
for (const pair of PAIRS_2D) addPairQuery('casts2d', 2, 'cast', pair);

add('mesh-build', { ...FRAME, family: 'meshBuild', draw: dragon, makeScene: buildScene });
add('mesh-rays', { ...FRAME, family: 'meshRays', draw: drawRays, makeScene: raysScene });
add('mesh-refit', { ...FRAME, family: 'meshRefit', draw: () => drawRays(200), makeScene: refitScene });
for (const kind of ['dragon', 'bunny', 'crowd'] as const) {
  for (const hits of ['all', 'first']) {
    add(`three-raycast-${kind}-${hits}`, {
      ...FRAME,
      family: 'picking',
      draw: () => drawPicking(kind),
      makeScene: (layout) => pickingScene(layout, hits === 'first'),
    });
  }
}
add('mesh-distance', { ...FRAME, family: 'meshDistance', makeScene: meshDistanceScene });
add(
  'mesh-build-2m',
  { ...FRAME, family: 'meshBuild', makeScene: () => buildScene(repeated(dragon(), 10)) },
  EXTRAS,
);

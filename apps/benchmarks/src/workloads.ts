import type { Family, Scenes } from './contenders/contender.js';
import { buildScene, dragon, meshDistanceScene, raysScene, repeated } from './scenes/mesh.js';
import { narrowScene } from './scenes/narrow.js';
import { pairsScene } from './scenes/pairs.js';
import { particlesScene } from './scenes/particles.js';
import { worldScene } from './scenes/world.js';

export interface Workload {
  /** Which contenders take it. */
  family: Family;
  /** A timed round lasts at least this many milliseconds. */
  roundMs: number;
  makeScene(): Scenes[Family];
}

/** The workloads on which Carom races its peers. */
export const RACES = new Map<string, Workload>();

/** Those that only the studies use, to race Carom against itself. */
export const EXTRAS = new Map<string, Workload>();

function workload<F extends Family>(family: F, roundMs: number, makeScene: () => Scenes[F]): Workload {
  return { family, roundMs, makeScene };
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
    const pairs = workload(`pairs${d}d`, 100, () => pairsScene(d, kind, thousands * 1000));
    (thousands < 1000 ? RACES : EXTRAS).set(`pairs${d}d-${kind}-${thousands}k`, pairs);
  }
  RACES.set(
    `neighbors${d}d`,
    workload(`neighbors${d}d`, 100, () => particlesScene(d, 100_000)),
  );
  RACES.set(
    `world${d}d`,
    workload(`world${d}d`, 150, () => worldScene(d, 10_000)),
  );
  RACES.set(
    `manifolds${d}d`,
    workload(`manifolds${d}d`, 150, () => worldScene(d, 10_000)),
  );
  EXTRAS.set(
    `world${d}d-100k`,
    workload(`world${d}d`, 150, () => worldScene(d, 100_000)),
  );
  EXTRAS.set(
    `host${d}d`,
    workload(`host${d}d`, 150, () => worldScene(d, 10_000)),
  );
  for (const thousands of [1, 100]) {
    const level = workload(`world${d}d`, 100, () => worldScene(d, 1000 + thousands * 1000, 1000));
    EXTRAS.set(`level${d}d-${thousands}k`, level);
  }
}

for (const pair of ['box-box', 'hull32-hull32', 'hull256-hull256', 'capsule-hull32', 'cylinder-cone']) {
  for (const query of ['contact', 'boolean', 'distance'] as const) {
    RACES.set(
      `narrow3d-${query}-${pair}`,
      workload('narrow3d', 25, () => narrowScene(3, pair.split('-'), query)),
    );
  }
  RACES.set(
    `casts3d-${pair}`,
    workload('casts3d', 25, () => narrowScene(3, pair.split('-'), 'cast')),
  );
}

for (const pair of ['polygon8-polygon8', 'box-box', 'circle-polygon8']) {
  const names = pair.replaceAll('box', 'rect').split('-');
  RACES.set(
    `narrow2d-${pair}`,
    workload('narrow2d', 25, () => narrowScene(2, names, 'contact')),
  );
  RACES.set(
    `casts2d-${pair}`,
    workload('casts2d', 25, () => narrowScene(2, names, 'cast')),
  );
}

RACES.set(
  'mesh-build',
  workload('meshBuild', 100, () => buildScene(dragon())),
);
RACES.set('mesh-rays', workload('meshRays', 100, raysScene));
RACES.set('mesh-distance', workload('meshDistance', 100, meshDistanceScene));
EXTRAS.set(
  'mesh-build-2m',
  workload('meshBuild', 100, () => buildScene(repeated(dragon(), 10))),
);

import { Bvh } from '@carom/broad-phase';
import { rebuildBvh, refitBvh, sahCost } from '@carom/broad-phase/internal';
import { pairsScene } from '../scenes/pairs.js';
import type { Figure } from '../targets.js';
import { bestTimes } from './measure.js';

const FRAMES_OF_DRIFT = 60;

/** Three ways to bring a tree over 100,000 boxes up to date, after they have drifted for a second. */
export function builders(): Figure[] {
  return (['uniform', 'mixed'] as const).flatMap((kind) => {
    const scene = pairsScene(3, kind, 100_000);
    const ways = [
      { name: 'SAH build', bvh: new Bvh(), update: rebuildBvh },
      { name: 'Morton build', bvh: new Bvh({ build: 'morton' }), update: rebuildBvh },
      { name: 'Refit', bvh: new Bvh(), update: refitBvh },
    ];
    for (const { bvh } of ways) {
      bvh.setAll(scene.boxes);
      rebuildBvh(bvh);
    }
    for (let frame = 0; frame < FRAMES_OF_DRIFT; frame++) scene.step();
    for (const { bvh } of ways) bvh.setAll(scene.boxes);
    const times = bestTimes(
      ways.map(
        ({ bvh, update }) =>
          () =>
            update(bvh),
      ),
    );
    return ways.flatMap(({ name, bvh }, i) => [
      { label: `${name}, 100,000 ${kind} boxes: time`, value: times[i], unit: 'ms' },
      { label: `${name}, 100,000 ${kind} boxes: SAH cost`, value: sahCost(bvh), unit: '' },
    ]);
  });
}

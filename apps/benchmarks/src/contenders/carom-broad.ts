import type { BroadPhase, PairList } from '@carom/core';
import type * as Broad from '@carom/broad-phase';
import { load } from '../glue/carom.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { ParticlesScene } from '../scenes/particles.js';
import type { Contenders, SetUp } from './contender.js';

function writePairs(out: Int32Array, { ids, count }: PairList): number {
  out.set(ids.subarray(0, 2 * count));
  return count;
}

const pairsWith =
  (create: (api: typeof Broad) => BroadPhase): SetUp<PairsScene> =>
  async ({ dimension, count, boxes, moved, out }) => {
    const api = await load('broad-phase', dimension);
    const broadPhase = create(api);
    const list = api.createPairList();
    broadPhase.setAll?.(boxes);
    if (moved.length === count) {
      return () => {
        broadPhase.setAll?.(boxes);
        return writePairs(out, broadPhase.pairs(list));
      };
    }
    const size = 2 * dimension;
    const ids = Uint32Array.from(moved);
    const movedBoxes = new Float64Array(ids.length * size);
    return () => {
      for (let m = 0; m < ids.length; m++) {
        for (let k = 0; k < size; k++) movedBoxes[m * size + k] = boxes[ids[m] * size + k];
      }
      broadPhase.setAll?.(movedBoxes, ids);
      return writePairs(out, broadPhase.pairs(list));
    };
  };

const neighbors: SetUp<ParticlesScene> = async ({ dimension, positions, radius, out }) => {
  const { createPairList, neighborPairs } = await load('broad-phase', dimension);
  const list = createPairList();
  return () => writePairs(out, neighborPairs(list, positions, radius));
};

const pairs = {
  'carom hash': pairsWith(({ SpatialHash }) => new SpatialHash()),
  'carom bvh': pairsWith(({ Bvh }) => new Bvh()),
  'carom morton': pairsWith(({ Bvh }) => new Bvh({ build: 'morton' })),
};

export const contenders: Contenders = {
  pairs2d: pairs,
  pairs3d: pairs,
  neighbors2d: { carom: neighbors },
  neighbors3d: { carom: neighbors },
};

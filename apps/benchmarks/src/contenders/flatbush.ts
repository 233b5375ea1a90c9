import Flatbush from 'flatbush';
import { pairsByQuery, type Visit } from '../glue/pairs.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { Contenders, SetUp } from './contender.js';

/** The index is static, so movers are indexed anew each frame. Sleepers get one of their own, built once. */
const pairs =
  (nodeSize: number): SetUp<PairsScene> =>
  (scene) => {
    const { count, boxes, moved, isMover } = scene;
    const build = (ids: Int32Array): Flatbush => {
      const index = new Flatbush(ids.length, nodeSize, Float32Array);
      for (let m = 0; m < ids.length; m++) {
        const at = 4 * ids[m];
        index.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
      }
      index.finish();
      return index;
    };
    const sleepers = Int32Array.from({ length: count }, (_, i) => i).filter((i) => !isMover[i]);
    const still = sleepers.length > 0 ? build(sleepers) : undefined;
    let moving = build(moved);

    let visit: Visit;
    const onMover: Visit = (m) => visit(moved[m]);
    const onSleeper: Visit = (m) => visit(sleepers[m]);
    const list = pairsByQuery(scene, (i, onBox) => {
      visit = onBox;
      moving.search(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3], onMover);
      still?.search(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3], onSleeper);
    });

    // Asking in the index's own order is much kinder to caches. One search of everything gives that order.
    const order = new Int32Array(moved.length);
    let end = 0;
    const note: Visit = (m) => {
      order[end++] = moved[m];
      return false;
    };
    return () => {
      moving = build(moved);
      end = 0;
      moving.search(-Infinity, -Infinity, Infinity, Infinity, note);
      return list(order);
    };
  };

export const contenders: Contenders = { pairs2d: { flatbush: pairs(16), 'flatbush node8': pairs(8) } };

import { BVH, type BVHNode, HybridBuilder } from 'bvh.js';
import { pairsByQuery } from '../glue/pairs.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { Contenders, Run, SetUp } from './contender.js';

type Leaf = BVHNode<object, number>;

const createTree = (): BVH<object, number> => new BVH(new HybridBuilder<object, number>());

/** It keeps each axis's minimum and maximum side by side. */
function copyBox<Box extends Leaf['box']>(box: Box, boxes: Float64Array, i: number): Box {
  box[0] = boxes[6 * i];
  box[1] = boxes[6 * i + 3];
  box[2] = boxes[6 * i + 1];
  box[3] = boxes[6 * i + 4];
  box[4] = boxes[6 * i + 2];
  box[5] = boxes[6 * i + 5];
  return box;
}

/** Sleepers in a tree that is built once, and movers in one that is rebuilt each frame. */
function rebuildMovers(scene: PairsScene, ids: number[], own: Float32Array[]): Run {
  const [still, moving] = [createTree(), createTree()];
  const sleepers = ids.filter((i) => !scene.isMover[i]);
  const movers = Array.from(scene.moved);
  const moverBoxes = movers.map((i) => own[i]);
  still.createFromArray(
    sleepers,
    sleepers.map((i) => own[i]),
  );
  moving.createFromArray(movers, moverBoxes);
  const list = pairsByQuery(scene, (i, visit) => {
    still.intersectsBox(own[i], visit);
    moving.intersectsBox(own[i], visit);
  });
  return () => {
    for (let m = 0; m < movers.length; m++) copyBox(moverBoxes[m], scene.boxes, movers[m]);
    moving.createFromArray(movers, moverBoxes);
    return list(movers);
  };
}

const pairs =
  (rebuilds: boolean): SetUp<PairsScene> =>
  (scene) => {
    const { count, boxes, moved, kind } = scene;
    const ids = Array.from({ length: count }, (_, i) => i);
    const own = ids.map((i) => copyBox(new Float32Array(6), boxes, i));
    if (rebuilds && kind === 'sleepy') return rebuildMovers(scene, ids, own);

    const tree = createTree();
    const leaves = new Array<Leaf>(count);
    const onLeaf = (leaf: Leaf): void => {
      leaves[leaf.object as number] = leaf;
    };
    // This also sorts both arrays into the tree's order.
    tree.createFromArray(ids, own, onLeaf);
    const list = pairsByQuery(scene, (i, visit) => tree.isNodeIntersected(leaves[i], visit));
    if (rebuilds) {
      return () => {
        for (let m = 0; m < count; m++) copyBox(own[m], boxes, ids[m]);
        tree.createFromArray(ids, own, onLeaf);
        return list(ids);
      };
    }
    const order = kind === 'sleepy' ? moved : ids;
    return () => {
      for (let m = 0; m < order.length; m++) {
        copyBox(leaves[order[m]].box, boxes, order[m]);
        tree.move(leaves[order[m]], 0);
      }
      return list(order);
    };
  };

export const contenders: Contenders = {
  pairs3d: { 'bvh.js move': pairs(false), 'bvh.js rebuild': pairs(true) },
};

import { pairsByQuery } from '../glue/pairs.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { Contenders, SetUp } from './contender.js';

type Item = Record<'id' | `${'min' | 'max'}${'X' | 'Y' | 'Z'}`, number>;

/** What rbush and rbush-3d have in common. */
interface Tree {
  load(items: Item[]): Tree;
  clear(): Tree;
  all(): Item[];
  search(box: Item): Item[];
}

/** Movers are bulk-loaded each frame, which its README says beats inserting them. Sleepers are loaded once. */
const pairs: SetUp<PairsScene> = async (scene) => {
  const { count, dimension, boxes, isMover } = scene;
  const found = dimension === 2 ? (await import('rbush')).default : (await import('rbush-3d')).RBush3D;
  const Bush = found as unknown as new () => Tree;
  const move = (item: Item): Item => {
    const at = item.id * 2 * dimension;
    item.minX = boxes[at];
    item.minY = boxes[at + 1];
    item.maxX = boxes[at + dimension];
    item.maxY = boxes[at + dimension + 1];
    if (dimension === 3) {
      item.minZ = boxes[at + 2];
      item.maxZ = boxes[at + 5];
    }
    return item;
  };
  const items = Array.from({ length: count }, (_, id) => move({ id } as Item));
  let movers = items.filter(({ id }) => isMover[id]);
  const moving = new Bush().load(movers);
  const trees =
    movers.length < count ? [moving, new Bush().load(items.filter(({ id }) => !isMover[id]))] : [moving];
  const list = pairsByQuery(scene, (i, visit) => {
    for (const tree of trees) for (const item of tree.search(items[i])) visit(item.id);
  });
  const order = new Int32Array(movers.length);
  return () => {
    for (const item of movers) move(item);
    // The tree's order is faster to query in, and to load next time.
    movers = moving.clear().load(movers).all();
    for (let m = 0; m < movers.length; m++) order[m] = movers[m].id;
    return list(order);
  };
};

export const contenders: Contenders = { pairs2d: { rbush: pairs }, pairs3d: { 'rbush-3d': pairs } };

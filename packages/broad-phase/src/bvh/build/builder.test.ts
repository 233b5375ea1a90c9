import { withoutSimd } from '#test/broad-phase';
import { createRandom } from '#test/random';
import { describe, expect, it } from 'vitest';
import { treeScratch } from '../../kernels.js';
import {
  countRow,
  createTree,
  LANES,
  linkRow,
  MAX_DEPTH,
  nodeStride,
  roundDown,
  roundUp,
  type Tree,
} from '../layout.js';
import { buildBucket, buildInBuckets, joinBuckets, MAX_UNCUT, planCuts, sortIntoBuckets } from './buckets.js';
import { buildByMortonCode } from './morton.js';
import { buildBySurfaceArea, buildStaticTree } from './sah.js';

/** Checks every promise of the layout, and returns the tree's depth and the items that it holds. */
function inspect(tree: Tree, boxes: Float64Array) {
  const { dimension, bounds, links, order } = tree;
  let depth = 0;
  let nodes = 0;
  const walk = (node: number, level: number): number[] => {
    depth = Math.max(depth, level);
    nodes++;
    return Array.from({ length: LANES }, (_, lane) => {
      const at = node * nodeStride(dimension) + lane;
      const [link, count] = [links[at + linkRow(dimension)], links[at + countRow(dimension)]];
      if (link > 0 ? link <= node : count > tree.leafSize) throw new Error(`Bad link in node ${node}`);
      const items = link > 0 ? walk(link, level + 1) : Array.from(order.subarray(~link, ~link + count));
      if (items.length !== count) throw new Error(`Bad count in node ${node}`);
      for (const item of items) {
        for (let axis = 0; axis < dimension; axis++) {
          const holdsLow = bounds[at + axis * LANES] <= boxes[2 * dimension * item + axis];
          const holdsHigh =
            bounds[at + (dimension + axis) * LANES] >= boxes[2 * dimension * item + dimension + axis];
          if (!holdsLow || !holdsHigh) throw new Error(`Node ${node} does not hold item ${item}`);
        }
      }
      return items;
    }).flat();
  };
  const items = walk(0, 1).sort((a, b) => a - b);
  expect(nodes).toBe(tree.nodeCount);
  return { depth, items };
}

it('rounds outward to float32, by at most two steps', () => {
  const random = createRandom(1);
  for (let i = 0; i < 20_000; i++) {
    const x = random.gauss() * 10 ** random.range(-25, 35);
    const [low, high] = [roundDown(x), roundUp(x)];
    const isRight = low <= x && x <= high && Math.fround(low) === low && high - low <= Math.abs(x) * 2 ** -21;
    if (!isRight) expect.fail(`${x} became [${low}, ${high}]`);
  }
  expect([roundDown(-Infinity), roundDown(-1e300), roundUp(1e300)]).toEqual([-Infinity, -Infinity, Infinity]);
});

describe.each([2, 3] as const)('the %iD builder', (dimension) => {
  const random = createRandom(dimension);
  const around = (center: number[], size: number) => [
    ...center.map((x) => x - size),
    ...center.map((x) => x + size),
  ];
  const scattered = () => around(random.vector(dimension, -50, 50), random.next());
  const onAxis = (x: number, axis = 0) => Array.from({ length: dimension }, (_, i) => (i === axis ? x : 0));
  const build = (boxes: Float64Array, leafSize: number) =>
    buildStaticTree(createTree(dimension, leafSize), boxes.length / (2 * dimension), (i) =>
      boxes.subarray(2 * dimension * i),
    );
  const KINDS: Record<string, (i: number) => number[]> = {
    scattered,
    identical: () => around(onAxis(3), 1),
    collinear: (i) => around(onAxis(i), 0),
    concentric: (i) => around(onAxis(0), 1.05 ** i),
    'exponentially spaced': (i) => around(onAxis(2 ** ((i % 600) - 300), i % dimension), 0),
    tiny: () => scattered().map((x) => x * 1e-39),
    distant: () => scattered().map((x) => x + 1e12),
    'partly infinite': () =>
      scattered().map((x, i) => (random.int(4) ? x : i < dimension ? -Infinity : Infinity)),
    'infinitely distant': () =>
      random.int(2) ? scattered() : around(onAxis(random.pick([-Infinity, Infinity])), 1),
  };
  const boxesOf = (kind: string, count: number) =>
    Float64Array.from(Array.from({ length: count }, (_, i) => KINDS[kind](i)).flat());

  it.each(Object.keys(KINDS))('holds %s boxes in a shallow tree, the same with and without SIMD', (kind) => {
    expect(treeScratch(0).kernels).toBeDefined();
    for (const [count, leafSize] of [
      [0, 1],
      [1, 4],
      [5, 1],
      [800, 1],
      [800, 4],
    ]) {
      const boxes = boxesOf(kind, count);
      const tree = build(boxes, leafSize);
      const other = withoutSimd(() => build(boxes, leafSize));
      const { depth, items } = inspect(tree, boxes);
      expect(items.join()).toBe(Array.from({ length: count }, (_, i) => i).join());
      expect(depth).toBeLessThanOrEqual(/exponent|concentric|partly/.test(kind) ? MAX_DEPTH : 14);
      expect(`${other.links} ${other.order}` === `${tree.links} ${tree.order}`).toBe(true);
    }
  });

  it('builds a very large tree without keeping its workspace', () => {
    const count = 530_000;
    const kept = treeScratch(0);
    const boxes = new Float64Array(2 * dimension * count).map(() => random.next());
    const { items } = inspect(build(boxes.sort(), 4), boxes);
    expect(items.length === count && items.every((item, i) => item === i)).toBe(true);
    expect(treeScratch(0) === kept).toBe(true);
  });

  it.each(Object.keys(KINDS))('holds %s boxes in the same layout by Morton code', (kind) => {
    for (const count of [0, 1, 5, 800]) {
      const [tree, boxes] = [createTree(dimension, 1), boxesOf(kind, count)];
      buildByMortonCode(tree, boxes, count, new Float64Array(3));
      const { depth, items } = inspect(tree, boxes);
      expect(items).toEqual([...Array(count).keys()]);
      expect(depth).toBeLessThanOrEqual(MAX_DEPTH);
    }
  });

  it.each([buildBySurfaceArea, buildByMortonCode])(
    'rebuilds over fewer boxes in the same buffers',
    (builder) => {
      const tree = createTree(dimension, 2);
      const boxes = boxesOf('scattered', 500);
      builder(tree, boxes, 500, new Float64Array(3));
      const { links, order } = tree;
      builder(tree, boxes, 3, new Float64Array(3));
      expect(inspect(tree, boxes).items).toEqual([0, 1, 2]);
      expect(tree.links === links && tree.order === order).toBe(true);
    },
  );

  it('gives each of four clusters its own lane', () => {
    const clustered = Array.from({ length: 400 }, (_, i) => scattered().map((x) => x + 1e4 * (i % 4)));
    const tree = build(Float64Array.from(clustered.flat()), 4);
    expect([...tree.links.subarray(countRow(dimension), nodeStride(dimension))]).toEqual([
      100, 100, 100, 100,
    ]);
  });
});

describe('a build in buckets', () => {
  const random = createRandom(4);
  const COUNT = 70_000;
  const cube = (center: number[], size: number) => [
    ...center.map((x) => x - size),
    ...center.map((x) => x + size),
  ];

  function itemsOf(count: number, boxAt: (i: number) => number[]) {
    const boxes = new Float64Array(6 * count);
    for (let i = 0; i < count; i++) boxes.set(boxAt(i), 6 * i);
    const writeBoxes = (out: Float64Array, ids: Uint32Array) => {
      for (let i = 0; i < 6 * ids.length; i++) out[i] = boxes[6 * ids[(i / 6) | 0] + (i % 6)];
    };
    return { count, boxes, writeBoxes };
  }

  /** Takes the steps one by one, and sorts the items in two ranges. */
  function buildInSteps(items) {
    const cuts = planCuts(items);
    const [first, second] = [
      sortIntoBuckets(items, cuts, 0, 999),
      sortIntoBuckets(items, cuts, 999, items.count),
    ];
    const buckets = first.map((ids, i) => Uint32Array.from([...ids, ...second[i]]));
    const tree = createTree(3, 4);
    joinBuckets(
      tree,
      buckets.map((ids) => buildBucket(items, ids, 4)),
    );
    return { tree, buckets };
  }

  it.each([
    ['scattered', () => cube(random.vector(3, -50, 50), random.next())],
    ['identical', () => cube([3, 0, 0], 1)],
    ['exponentially spaced', (i) => cube([2 ** ((i % 200) - 100), 0, 0], 0)],
    ['distant', () => cube(random.vector(3, 1e9, 1e9 + 200), 1)],
  ])('holds each of many %s boxes once', (_, boxAt) => {
    const items = itemsOf(COUNT, boxAt);
    const { tree } = buildInSteps(items);
    const found = inspect(tree, items.boxes);
    expect(found.items.length).toBe(COUNT);
    expect(found.items.every((item, i) => item === i)).toBe(true);
    expect(found.depth).toBeLessThanOrEqual(MAX_DEPTH);
  });

  it('keeps a few large boxes that the sample misses out of the buckets of the small', () => {
    const items = itemsOf(COUNT, (i) => cube(random.vector(3, -1, 1), i === 1 || i === 2 ? 100 : 0.01));
    expect(Array.from(buildInSteps(items).buckets.at(-1))).toEqual([1, 2]);
  });

  it('gives the same bytes however the sorting is shared, with or without SIMD', () => {
    const items = itemsOf(MAX_UNCUT + 1, () => cube(random.vector(3, -50, 50), 0.1));
    const whole = createTree(3, 4);
    withoutSimd(() => buildInBuckets(whole, items));
    const { tree, buckets } = buildInSteps(items);
    expect(buckets.length).toBeGreaterThan(8);
    expect(tree.nodeCount).toBe(whole.nodeCount);
    expect(tree.links.every((word, i) => word === whole.links[i])).toBe(true);
    expect(tree.order.every((item, i) => item === whole.order[i])).toBe(true);
  });
});

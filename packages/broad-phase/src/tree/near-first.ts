// The two walks that open the nearest child first, and skip those that have come to lie beyond a falling limit.
import { EMPTY_LANE, LANES } from '../build-layout.js';
import type { NearestSearch } from '../nearest.js';
import { type Ray, TIME_SLACK } from '../ray.js';
import type { Layer } from '../store/layer.js';
import { MAX_HEIGHT, type Nodes, ROOT } from './nodes.js';

/** Measuring from the tree's origin adds a rounding to each time. */
const NODE_SLACK = TIME_SLACK * TIME_SLACK;

/** Links that wait their turn, each with its distance or time. */
class Stack {
  readonly links = new Int32Array(LANES * MAX_HEIGHT);
  readonly keys = new Float64Array(LANES * MAX_HEIGHT);

  /** Puts a link with the key at `top` in its place among those from `base` on, which have the least key on top. */
  insert(link: number, base: number, top: number): void {
    const { links, keys } = this;
    const key = keys[top];
    let at = top;
    for (; at > base && keys[at - 1] < key; at--) {
      keys[at] = keys[at - 1];
      links[at] = links[at - 1];
    }
    keys[at] = key;
    links[at] = link;
  }
}

/** A visitor may start another walk, so there is a stack for each that is under way. */
const stacks: Stack[] = [];
let walks = 0;
const laneBox = new Float64Array(6);

function freeStack(): Stack {
  const stack = (stacks[walks] ??= new Stack());
  stack.links[0] = ROOT;
  stack.keys[0] = 0;
  return stack;
}

export function searchNearest(search: NearestSearch, nodes: Nodes, layer: Layer): void {
  const stack = freeStack();
  for (let top = 1; top > 0;) {
    const node = stack.links[--top];
    if (stack.keys[top] > search.limit) continue;
    for (let lane = node, base = top; lane < node + LANES; lane++) {
      const link = nodes.links[lane + nodes.linkRow];
      if (link < 0) search.offer(layer, ~link);
      else if (link !== EMPTY_LANE) {
        nodes.readBox(laneBox, lane);
        search.measure(laneBox, 0);
        stack.keys[top] = search.distance;
        stack.insert(link, base, top++);
      }
    }
  }
}

export function castRay(ray: Ray, nodes: Nodes, layer: Layer): void {
  const stack = freeStack();
  walks++;
  try {
    walkRay(ray, nodes, layer, stack);
  } finally {
    walks--;
  }
}

function walkRay(ray: Ray, nodes: Nodes, layer: Layer, stack: Stack): void {
  const { bounds, links, linkRow, origin, dimension } = nodes;
  const { inverse } = ray;
  const highs = dimension * LANES;
  const x = ray.origin[0] - origin[0];
  const y = ray.origin[1] - origin[1];
  const z = ray.origin[2] - origin[2];
  const nearX = inverse[0] < 0 ? highs : 0;
  const nearY = inverse[1] < 0 ? highs : 0;
  const nearZ = inverse[2] < 0 ? highs : 0;
  for (let top = 1; top > 0;) {
    const node = stack.links[--top];
    const limit = ray.maxTime * NODE_SLACK;
    if (stack.keys[top] > limit) continue;
    if (node < 0) {
      ray.offer(layer, ~node);
      continue;
    }
    for (let lane = node, base = top; lane < node + LANES; lane++) {
      const entryX = (bounds[lane + nearX] - x) * inverse[0];
      const exitX = (bounds[lane + highs - nearX] - x) * inverse[0] * NODE_SLACK;
      const entryY = (bounds[lane + LANES + nearY] - y) * inverse[1];
      const exitY = (bounds[lane + LANES + highs - nearY] - y) * inverse[1] * NODE_SLACK;
      // A ray that lies in a face gives NaN, which none of these tests takes for a miss.
      let misses = +(entryX > exitY) | +(entryY > exitX) | +(exitX < 0) | +(exitY < 0);
      let entryZ = 0;
      if (dimension === 3) {
        entryZ = (bounds[lane + 2 * LANES + nearZ] - z) * inverse[2];
        const exitZ = (bounds[lane + 2 * LANES + highs - nearZ] - z) * inverse[2] * NODE_SLACK;
        misses |=
          +(entryX > exitZ) | +(entryY > exitZ) | +(entryZ > exitX) | +(entryZ > exitY) | +(exitZ < 0);
      }
      if (misses !== 0) continue;
      let entry = entryX > 0 ? entryX : 0;
      if (entryY > entry) entry = entryY;
      if (entryZ > entry) entry = entryZ;
      const link = links[lane + linkRow];
      if (entry > limit || entry === Infinity || link === EMPTY_LANE) continue;
      stack.keys[top] = entry;
      stack.insert(link, base, top++);
    }
  }
}

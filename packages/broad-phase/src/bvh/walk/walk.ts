/**
 * Walks a ray or a swept box through a four-wide BVH, with the slab test (Kay and Kajiya 1986, "Ray Tracing Complex
 * Scenes"). The nearest child is opened first, and those that have come to lie beyond a falling limit are skipped.
 *
 * assembly/walk.kernel.ts is the SIMD twin of `nextLeaf`. It works on the same memory, and gives the same order.
 */
import type { MovingBox } from '@carom/core';
import { type AnyTree, EMPTY_LANE, LANES, linkRow, STACK_SIZE } from '../layout.js';

/** Covers the four roundings in each of two times, so that a ray that grazes a box is never lost. */
const SLACK = 1 + 8 * Number.EPSILON;

/** No node, or no leaf. */
export const NONE = -1;

// A walk's memory. These count doubles.
const LIMIT = 0;
const SLABS = 1;
const SLAB_SIZE = 5;
/** A swept box enters with its front, and leaves with its back. */
const FRONT = 0;
const BACK = 1;
const INVERSE = 2;
const SLACK_INVERSE = 3;
// These count words.
/** The rows of the sides by which a box is entered, and by which it is left. */
const NEAR_ROW = 8;
const FAR_ROW = 9;
const TOP = 32;
const LINK_ROW = 33;
const LINK_SCALE = 34;
/** The lanes yet to visit: a key and a node for each. A key is a float32 time, with the lane in its low bits. */
const KEYS = 36;
const NODES = KEYS + STACK_SIZE;
export const WALK_BYTES = 4 * (NODES + STACK_SIZE);

const LANE_BITS = LANES - 1;
const X = SLABS;
const Y = X + SLAB_SIZE;
const Z = Y + SLAB_SIZE;

const time = /* @__PURE__ */ new Float32Array(1);
const timeBits = /* @__PURE__ */ new Int32Array(time.buffer);

/** One walk in progress. A node or a lane is named by its first word in the tree. */
export class Walk {
  readonly address: number;
  private readonly doubles: Float64Array;
  private readonly words: Int32Array;

  constructor(buffer = new ArrayBuffer(WALK_BYTES), address = 0) {
    this.address = address;
    this.doubles = new Float64Array(buffer, address, WALK_BYTES / 8);
    this.words = new Int32Array(buffer, address, WALK_BYTES / 4);
  }

  /**
   * @param origin - Where the tree's bounds are measured from.
   * @param linkScale - What a link is multiplied by to give its node.
   */
  start({ box, velocity }: MovingBox, { dimension }: AnyTree, origin: Float64Array, linkScale: number): void {
    const { doubles, words } = this;
    for (let i = 0, slab = X; i < 3; i++, slab += SLAB_SIZE) {
      // In 2D, z is y again.
      const axis = i < dimension ? i : 1;
      const inverse = 1 / velocity[axis];
      const near = axis + dimension * +(inverse < 0);
      const far = 2 * axis + dimension - near;
      doubles[slab + FRONT] = box[far] - origin[axis];
      doubles[slab + BACK] = box[near] - origin[axis];
      doubles[slab + INVERSE] = inverse;
      doubles[slab + SLACK_INVERSE] = inverse * SLACK;
      words[2 * slab + NEAR_ROW] = near * LANES;
      words[2 * slab + FAR_ROW] = far * LANES;
    }
    words[TOP] = 0;
    words[LINK_ROW] = linkRow(dimension);
    words[LINK_SCALE] = linkScale;
  }

  /** Keeps the limit finite, since a box that is never entered has an infinite time. Adding 0 turns -0 into 0. */
  limitTo({ maxTime }: MovingBox): void {
    this.doubles[LIMIT] = Math.min(maxTime * SLACK, Number.MAX_VALUE) + 0;
  }

  /** Opens `first` unless it is `NONE`, and goes on to the next leaf. Returns its lane, or `NONE`. */
  nextLeaf({ bounds, links }: AnyTree, first: number): number {
    const { words } = this;
    time[0] = this.doubles[LIMIT];
    const lastKey = timeBits[0] | LANE_BITS;
    for (let node = first; ;) {
      if (node !== NONE) this.open(bounds, node);
      if (words[TOP] === 0) return NONE;
      const top = --words[TOP];
      const key = words[KEYS + top];
      const lane = words[NODES + top] + (key & LANE_BITS);
      const link = key > lastKey ? EMPTY_LANE : links[lane + words[LINK_ROW]];
      if (link < 0) return lane;
      node = link === EMPTY_LANE ? NONE : link * words[LINK_SCALE];
    }
  }

  /** Stacks the lanes of a node that are met by the limit, the earliest on top. */
  private open(bounds: Float32Array | Float64Array, node: number): void {
    const { doubles, words } = this;
    const limit = doubles[LIMIT];
    const nearX = node + words[2 * X + NEAR_ROW];
    const nearY = node + words[2 * Y + NEAR_ROW];
    const nearZ = node + words[2 * Z + NEAR_ROW];
    const farX = node + words[2 * X + FAR_ROW];
    const farY = node + words[2 * Y + FAR_ROW];
    const farZ = node + words[2 * Z + FAR_ROW];
    const base = KEYS + words[TOP];
    for (let i = 0; i < LANES; i++) {
      const entryX = (bounds[nearX + i] - doubles[X + FRONT]) * doubles[X + INVERSE];
      const entryY = (bounds[nearY + i] - doubles[Y + FRONT]) * doubles[Y + INVERSE];
      const entryZ = (bounds[nearZ + i] - doubles[Z + FRONT]) * doubles[Z + INVERSE];
      // A ray that lies in a face gives NaN, which none of these tests takes for a miss.
      let entry = entryX > 0 ? entryX : 0;
      if (entryY > entry) entry = entryY;
      if (entryZ > entry) entry = entryZ;
      const exitX = (bounds[farX + i] - doubles[X + BACK]) * doubles[X + SLACK_INVERSE];
      const exitY = (bounds[farY + i] - doubles[Y + BACK]) * doubles[Y + SLACK_INVERSE];
      const exitZ = (bounds[farZ + i] - doubles[Z + BACK]) * doubles[Z + SLACK_INVERSE];
      if (+(entry > exitX) | +(entry > exitY) | +(entry > exitZ) | +(entry > limit)) continue;

      time[0] = entry;
      const key = (timeBits[0] & ~LANE_BITS) | i;
      const top = words[TOP]++;
      let at = KEYS + top;
      for (; at > base && words[at - 1] < key; at--) words[at] = words[at - 1];
      words[at] = key;
      words[NODES + top] = node;
    }
  }
}

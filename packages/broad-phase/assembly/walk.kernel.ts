// The walk of a ray or a swept box through a tree, four lanes at a time. Its twin is `Walk.nextLeaf` in
// src/bvh/walk/walk.ts, whose float64 arithmetic it repeats, so both give the same leaves in the same order.
// Offsets count bytes, but a node or a lane is named by its first word in the tree.
import { sortKeys } from './sort-keys';

/** A walk in progress. src/bvh/walk/walk.ts has the same layout. */
const LIMIT: usize = 0;
const SLABS: usize = 8;
const TOP: usize = 128;
const LINK_ROW: usize = 132;
const LINK_SCALE: usize = 136;
/** A store here keeps the compiler from dropping loads. */
const TOUCHED: usize = 140;
const KEYS: usize = 144;
/** Four bytes for each lane of each of a tree's 88 levels. */
const NODES: usize = KEYS + 4 * 4 * 88;

/** One axis of a walk. */
const FRONT: usize = 0;
const BACK: usize = 8;
const INVERSE: usize = 16;
const SLACK_INVERSE: usize = 24;
const NEAR_ROW: usize = 32;
const FAR_ROW: usize = 36;
const SLAB_BYTES: usize = 40;

const LANE_BITS: i32 = 3;
const NONE: i32 = -1;
const CACHE_LINE: usize = 64;

/** When two lanes' sides are reached on one axis. */
function times(lanes: usize, slab: usize, row: usize, side: usize, inverse: usize): v128 {
  const bounds = f64x2.promote_low_f32x4(v128.load64_zero(lanes + (load<u32>(slab + row) << 2)));
  return f64x2.mul(f64x2.sub(bounds, v128.load64_splat(slab + side)), v128.load64_splat(slab + inverse));
}

/** When two lanes are entered, as float32, or -1 for a miss. The second argument of pmax and pmin is ignored if NaN. */
function enter(lanes: usize, walk: usize): v128 {
  const x = walk + SLABS;
  const y = x + SLAB_BYTES;
  const z = y + SLAB_BYTES;
  let entry = f64x2.pmax(f64x2.splat(0), inline.always(times(lanes, x, NEAR_ROW, FRONT, INVERSE)));
  entry = f64x2.pmax(entry, inline.always(times(lanes, y, NEAR_ROW, FRONT, INVERSE)));
  entry = f64x2.pmax(entry, inline.always(times(lanes, z, NEAR_ROW, FRONT, INVERSE)));
  let exit = v128.load64_splat(walk, LIMIT);
  exit = f64x2.pmin(exit, inline.always(times(lanes, x, FAR_ROW, BACK, SLACK_INVERSE)));
  exit = f64x2.pmin(exit, inline.always(times(lanes, y, FAR_ROW, BACK, SLACK_INVERSE)));
  exit = f64x2.pmin(exit, inline.always(times(lanes, z, FAR_ROW, BACK, SLACK_INVERSE)));
  const missed = f64x2.gt(entry, exit);
  return v128.or(f32x4.demote_f64x2_zero(entry), i32x4.shuffle(missed, missed, 0, 2, 0, 2));
}

/** WebAssembly has no prefetch, so this loads from all the children that are to be opened. Other lanes give the root. */
function touchChildren(tree: usize, links: v128, linkScale: i32): i32 {
  const nodes = i32x4.mul(i32x4.max_s(links, i32x4.splat(0)), i32x4.splat(linkScale << 2));
  return (
    inline.always(touch(tree + i32x4.extract_lane(nodes, 0))) ^
    inline.always(touch(tree + i32x4.extract_lane(nodes, 1))) ^
    inline.always(touch(tree + i32x4.extract_lane(nodes, 2))) ^
    inline.always(touch(tree + i32x4.extract_lane(nodes, 3)))
  );
}

function touch(node: usize): i32 {
  return load<i32>(node) ^ load<i32>(node, CACHE_LINE);
}

/** Opens `node` unless it is `NONE`, and goes on to the next leaf. Returns its lane, or `NONE`. */
export function nextLeaf(walk: usize, tree: usize, node: i32): i32 {
  const links = tree + (load<u32>(walk, LINK_ROW) << 2);
  const linkScale = load<i32>(walk, LINK_SCALE);
  const lastKey = reinterpret<i32>(load<f64>(walk, LIMIT) as f32) | LANE_BITS;
  let top = walk + (load<u32>(walk, TOP) << 2);
  while (true) {
    if (node !== NONE) {
      const lanes = tree + (node << 2);
      const entries = i64x2.shuffle(
        inline.always(enter(lanes, walk)),
        inline.always(enter(lanes + 8, walk)),
        0,
        2,
      );
      const met = v128.andnot(v128.load(links + (node << 2)), i32x4.shr_s(entries, 31));
      store<i32>(walk, inline.always(touchChildren(tree, met, linkScale)), TOUCHED);
      // The lanes that are missed have negative keys, so they sort to the end and are left above the top.
      const keys = v128.or(v128.and(entries, i32x4.splat(~LANE_BITS)), i32x4(0, 1, 2, 3));
      v128.store(top, inline.always(sortKeys(keys)), KEYS);
      v128.store(top, i32x4.splat(node), NODES);
      top += (4 - popcnt(i32x4.bitmask(entries))) << 2;
    }
    if (top === walk) return NONE;
    top -= 4;
    const key = load<i32>(top, KEYS);
    const lane = load<i32>(top, NODES) + (key & LANE_BITS);
    const link = key > lastKey ? 0 : load<i32>(links + (lane << 2));
    if (link < 0) {
      store<u32>(walk, ((top - walk) >> 2) as u32, TOP);
      return lane;
    }
    node = link === 0 ? NONE : link * linkScale;
  }
  return unreachable();
}

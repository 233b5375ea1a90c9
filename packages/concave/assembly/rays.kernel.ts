// Rays against a mesh, four boxes at a time. Offsets count bytes.
// Float32 only culls, with boxes padded past its rounding, so hits are those of the TypeScript path.
import { sortKeys } from '../../broad-phase/assembly/sort-keys';
import {
  CACHE_LINE,
  COUNTS,
  HIGH_ROWS,
  IS_FLOAT64,
  LINKS,
  MESH_HIGH,
  NODES,
  ROW,
  TREE_ORIGIN,
  TRIANGLES_ADDRESS,
  TRIANGLE_BYTES,
  TRIANGLE_INDEX,
} from './layout';
import { aim, DIRECTION, meeting, passesNear } from './triangle-ray';

export { refit } from './refit';

const TIME: usize = 48;
const PART: usize = 56;
/** The address of the triangle that was hit. */
const TRIANGLE: usize = 60;
const RAY_BYTES: usize = 64;

/** Padding beside the boxes' coordinates and the mesh's size: 2 and 16 roundings to float32. */
const COORDINATE_PADDING: f64 = 1.2e-7;
const SIZE_PADDING: f64 = 1e-6;
/** As in the TypeScript path, and at least enough to clear the float32 denormals. */
const ORIGIN_PADDING: f64 = 1e-14;
const MIN_PADDING: f64 = 1e-36;

/** The lanes yet to visit: a node, and a key. A key is a float32 distance with the lane's offset in its low bits. */
const LANE_BITS: i32 = 12;
/** Four bytes for each lane of each of a tree's 64 levels. */
const STACK_BYTES: i32 = 4 * 4 * 64;
const keys = memory.data(STACK_BYTES, 16);
const keyNodes = memory.data(STACK_BYTES, 16);

/** For each axis, the walk's origin moved ahead and behind by the padding, and the distance to a unit of it. */
const slabs = memory.data(3 * 16, 16);
const AHEAD: usize = 0;
const BEHIND: usize = 4;
const PER: usize = 8;
const SLAB_BYTES: usize = 16;

export function batch(): usize {
  return (__heap_base + 63) & ~63;
}

function originPaddingOf(ray: usize): f64 {
  return ORIGIN_PADDING * (abs(load<f64>(ray)) + abs(load<f64>(ray, 8)) + abs(load<f64>(ray, 16)));
}

/**
 * Fills `slabs` for a walk that starts where the ray enters the mesh's box, so that float32 serves however far
 * away the origin is. Distances are along the ray's fastest axis. Returns that to the start, or -1 for a miss.
 */
function enter(mesh: usize, ray: usize, speed: f64, meshPadding: f64): f64 {
  const padding = meshPadding + originPaddingOf(ray);
  let start: f64 = 0;
  let end = load<f64>(ray, TIME) * speed;
  for (let axis: usize = 0; axis < 24; axis += 8) {
    const per = speed / load<f64>(ray + axis, DIRECTION);
    const toLow = (load<f64>(mesh + axis) - padding - load<f64>(ray + axis)) * per;
    const toHigh = (load<f64>(mesh + axis, MESH_HIGH) + padding - load<f64>(ray + axis)) * per;
    start = max(start, min(toLow, toHigh));
    end = min(end, max(toLow, toHigh));
    store<f32>(2 * axis, per as f32, slabs + PER);
  }
  if (!(start <= end)) return -1;
  for (let axis: usize = 0; axis < 24; axis += 8) {
    const step = load<f64>(ray + axis, DIRECTION) / speed;
    const origin = load<f64>(ray + axis) - load<f64>(mesh + axis, TREE_ORIGIN) + step * start;
    store<f32>(2 * axis, (origin + copysign(padding, step)) as f32, slabs + AHEAD);
    store<f32>(2 * axis, (origin - copysign(padding, step)) as f32, slabs + BEHIND);
  }
  return start;
}

/** The row, on one axis, of the faces that the ray meets first. */
function nearRow(axis: usize): usize {
  return axis * ROW + (load<u32>(axis * SLAB_BYTES, slabs + PER) >>> 31) * HIGH_ROWS;
}

/** The distances to a row of four faces. */
function distances(row: usize, slab: usize, side: usize): v128 {
  return f32x4.mul(f32x4.sub(v128.load(row), v128.load32_splat(slab + side)), v128.load32_splat(slab, PER));
}

/** WebAssembly has no prefetch, so this loads from each lane's target while the node's boxes are being tested. */
function touchChildren(node: usize): i32 {
  return (
    inline.always(touch(node, 0)) ^
    inline.always(touch(node, 4)) ^
    inline.always(touch(node, 8)) ^
    inline.always(touch(node, 12))
  );
}

function touch(node: usize, lane: usize): i32 {
  const target = load<u32>(node + lane, LINKS);
  return load<i32>(target) ^ load<i32>(target, CACHE_LINE);
}

/** Stacks the lanes of a node that the ray enters by `limit`, the nearest on top. Returns the new top. */
function openNode(node: usize, top: usize, limit: f32, nearX: usize, nearY: usize, nearZ: usize): usize {
  const farX = HIGH_ROWS - nearX;
  const farY = HIGH_ROWS + 2 * ROW - nearY;
  const farZ = HIGH_ROWS + 4 * ROW - nearZ;
  // The second argument of pmax and pmin is ignored if it is NaN.
  let near = f32x4.pmax(f32x4.splat(0), inline.always(distances(node + nearX, slabs, AHEAD)));
  near = f32x4.pmax(near, inline.always(distances(node + nearY, slabs + SLAB_BYTES, AHEAD)));
  near = f32x4.pmax(near, inline.always(distances(node + nearZ, slabs + 2 * SLAB_BYTES, AHEAD)));
  let far = f32x4.pmin(f32x4.splat(limit), inline.always(distances(node + farX, slabs, BEHIND)));
  far = f32x4.pmin(far, inline.always(distances(node + farY, slabs + SLAB_BYTES, BEHIND)));
  far = f32x4.pmin(far, inline.always(distances(node + farZ, slabs + 2 * SLAB_BYTES, BEHIND)));

  // Lanes that are missed get the key -1, so they sort to the end and are left above the top.
  const met = f32x4.le(near, far);
  const tagged = v128.or(v128.and(near, i32x4.splat(~LANE_BITS)), i32x4(0, 4, 8, 12));
  v128.store(top, inline.always(sortKeys(v128.or(tagged, v128.not(met)))), keys);
  v128.store(top, i32x4.splat(node as i32), keyNodes);
  return top + (popcnt(i32x4.bitmask(met)) << 2);
}

function walk<T>(mesh: usize, ray: usize, speed: f64, start: f64): void {
  const triangles = load<u32>(mesh, TRIANGLES_ADDRESS);
  const nearX = nearRow(0);
  const nearY = nearRow(1);
  const nearZ = nearRow(2);
  let time = load<f64>(ray, TIME);
  let part: u32 = u32.MAX_VALUE;
  let limit = abs(time * speed - start) as f32;
  let node = mesh + NODES;
  let top: usize = 0;
  let touched = 0;
  while (node !== 0) {
    touched ^= inline.always(touchChildren(node));
    top = inline.always(openNode(node, top, limit, nearX, nearY, nearZ));
    node = 0;
    while (top > 0) {
      top -= 4;
      const key = load<i32>(top, keys);
      if ((key & ~LANE_BITS) > reinterpret<i32>(limit)) continue;
      const lane = load<u32>(top, keyNodes) + (key & LANE_BITS);
      const first = load<u32>(lane, LINKS);
      if (first < triangles) {
        node = first;
        break;
      }
      const end = first + load<u32>(lane, COUNTS) * TRIANGLE_BYTES;
      for (let triangle = first; triangle < end; triangle += TRIANGLE_BYTES) {
        const found = inline.always(meeting<T>(triangle, ray));
        if (!(found >= 0 && found <= time && found < Infinity)) continue;
        const index = load<u32>(triangle, TRIANGLE_INDEX);
        if (found === time && part < index) continue;
        time = found;
        part = index;
        store<u32>(ray, triangle as u32, TRIANGLE);
        limit = abs(time * speed - start) as f32;
      }
    }
  }
  // Keeps the compiler from dropping the loads.
  store<i32>(keys, touched);
  store<f64>(ray, part === u32.MAX_VALUE ? Infinity : time, TIME);
  store<u32>(ray, part, PART);
}

function paddingOf(mesh: usize): f64 {
  let largest: f64 = 0;
  let size: f64 = 0;
  let distance: f64 = 0;
  for (let axis: usize = 0; axis < 24; axis += 8) {
    const low = load<f64>(mesh + axis);
    const high = load<f64>(mesh + axis, MESH_HIGH);
    const origin = load<f64>(mesh + axis, TREE_ORIGIN);
    largest = max(largest, max(origin - low, high - origin));
    distance += abs(low);
    size = max(size, high - low);
  }
  return COORDINATE_PADDING * largest + SIZE_PADDING * size + ORIGIN_PADDING * distance + MIN_PADDING;
}

export function cast(mesh: usize, count: usize): void {
  const padding = paddingOf(mesh);
  for (let ray = batch(), end = ray + count * RAY_BYTES; ray < end; ray += RAY_BYTES) {
    const speed = aim(ray);
    const start = enter(mesh, ray, speed, padding);
    if (start < 0) {
      store<f64>(ray, Infinity, TIME);
      store<i32>(ray, -1, PART);
    } else if (load<u32>(mesh, IS_FLOAT64)) walk<f64>(mesh, ray, speed, start);
    else walk<f32>(mesh, ray, speed, start);
  }
}

// A walk that pauses at each triangle near the batch's first ray, for a caller with its own rule for a hit.
let pausedTop: usize, pausedStart: f64, pausedSpeed: f64, pausedPadding: f64;
/** What is left of the leaf in which it has paused. */
let pausedTriangle: usize, pausedEnd: usize;
/** Takes what `touchChildren` loads, so that the compiler keeps the loads. */
const sink = memory.data(4, 4);

/** Starts such a walk, and returns as `nextTriangle` does. */
export function firstTriangle(mesh: usize): i32 {
  const ray = batch();
  const padding = paddingOf(mesh);
  pausedSpeed = aim(ray);
  pausedStart = enter(mesh, ray, pausedSpeed, padding);
  pausedPadding = padding + originPaddingOf(ray);
  pausedTop = 0;
  return pausedStart >= 0 && walkToLeaf(mesh, mesh + NODES) ? nextTriangle(mesh) : -1;
}

/** The index of the next triangle that the ray may meet by its time, which may have fallen; or -1. */
export function nextTriangle(mesh: usize): i32 {
  const isWide = load<u32>(mesh, IS_FLOAT64);
  while (pausedTriangle < pausedEnd || walkToLeaf(mesh, 0)) {
    const triangle = pausedTriangle;
    pausedTriangle += TRIANGLE_BYTES;
    const isNear = isWide
      ? passesNear<f64>(triangle, pausedPadding)
      : passesNear<f32>(triangle, pausedPadding);
    if (isNear) return load<i32>(triangle, TRIANGLE_INDEX);
  }
  return -1;
}

/** Opens a node, unless it is 0, and goes on to the next leaf. Returns false if there is none. */
function walkToLeaf(mesh: usize, node: usize): bool {
  const triangles = load<u32>(mesh, TRIANGLES_ADDRESS);
  const limit = abs(load<f64>(batch(), TIME) * pausedSpeed - pausedStart) as f32;
  const nearX = nearRow(0);
  const nearY = nearRow(1);
  const nearZ = nearRow(2);
  let top = pausedTop;
  while (true) {
    if (node !== 0) {
      store<i32>(sink, inline.always(touchChildren(node)));
      top = inline.always(openNode(node, top, limit, nearX, nearY, nearZ));
    }
    if (top === 0) return false;
    top -= 4;
    node = 0;
    const key = load<i32>(top, keys);
    if ((key & ~LANE_BITS) > reinterpret<i32>(limit)) continue;
    const lane = load<u32>(top, keyNodes) + (key & LANE_BITS);
    node = load<u32>(lane, LINKS);
    if (node < triangles) continue;
    pausedTop = top;
    pausedTriangle = node;
    pausedEnd = node + load<u32>(lane, COUNTS) * TRIANGLE_BYTES;
    return true;
  }
}

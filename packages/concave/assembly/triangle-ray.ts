// src/3d/mesh/ray/triangle-ray.ts, step for step. It explains the method and the constants.

/** A ray is the three doubles of its origin, then those of its direction. */
export const DIRECTION: usize = 24;

const BOOST: f64 = 4294967296;
const GRAZING: f64 = 1.0 / 256;

/** The ray in its own axes: which each is, then the origin and direction along them. */
let x: usize, y: usize, z: usize;
let originX: f64, originY: f64, originZ: f64;
let shearX: f64, shearY: f64, shearZ: f64;
let directionZ: f64;

const ROUNDING: f64 = 4 * f64.EPSILON;

/** A grazed triangle's corners, nine doubles, in a frame in which the ray is the z axis. */
const sheared = memory.data(9 * 8, 8);

/** The z of the cut's two ends. */
let low: f64, high: f64;

/** Readies the ray at this address and returns its speed. */
export function aim(ray: usize): f64 {
  z = (abs(load<f64>(ray, DIRECTION + 8)) > abs(load<f64>(ray, DIRECTION))) as usize;
  z = select<usize>(2, z, abs(load<f64>(ray, DIRECTION + 16)) > abs(load<f64>(ray + 8 * z, DIRECTION)));
  x = select<usize>(0, z + 1, z === 2);
  y = 3 - x - z;
  originX = load<f64>(ray + 8 * x);
  originY = load<f64>(ray + 8 * y);
  originZ = load<f64>(ray + 8 * z);
  shearX = load<f64>(ray + 8 * x, DIRECTION);
  shearY = load<f64>(ray + 8 * y, DIRECTION);
  shearZ = directionZ = load<f64>(ray + 8 * z, DIRECTION);
  while (shearZ !== 0 && abs(shearZ) < 1 / BOOST) {
    shearX *= BOOST;
    shearY *= BOOST;
    shearZ *= BOOST;
  }
  return abs(directionZ);
}

function coordinate<T>(vertex: usize, axis: usize): f64 {
  return load<T>(vertex + axis * sizeof<T>()) as f64;
}

/** When the aimed ray's line meets a triangle whose coordinates are of type T; negative if it does not. */
export function meeting<T>(triangle: usize, ray: usize): f64 {
  const a = load<u32>(triangle);
  const b = load<u32>(triangle, 4);
  const c = load<u32>(triangle, 8);
  const az = coordinate<T>(a, z) - originZ;
  const bz = coordinate<T>(b, z) - originZ;
  const cz = coordinate<T>(c, z) - originZ;
  const ax = (coordinate<T>(a, x) - originX) * shearZ - az * shearX;
  const ay = (coordinate<T>(a, y) - originY) * shearZ - az * shearY;
  const bx = (coordinate<T>(b, x) - originX) * shearZ - bz * shearX;
  const by = (coordinate<T>(b, y) - originY) * shearZ - bz * shearY;
  const cx = (coordinate<T>(c, x) - originX) * shearZ - cz * shearX;
  const cy = (coordinate<T>(c, y) - originY) * shearZ - cz * shearY;
  const u = bx * cy - by * cx;
  const v = cx * ay - cy * ax;
  const w = ax * by - ay * bx;
  // One branch, which is nearly always taken, in place of six that cannot be predicted.
  if ((i32(u < 0) | i32(v < 0) | i32(w < 0)) & (i32(u > 0) | i32(v > 0) | i32(w > 0))) return -1;

  const isGrazing = abs(u + v + w) <= GRAZING * (abs(bx * cy) + abs(cx * ay) + abs(ax * by));
  if (isGrazing) {
    storeCorner(0, ax, ay, az);
    storeCorner(1, bx, by, bz);
    storeCorner(2, cx, cy, cz);
  }
  let time = (isGrazing ? cut() : az + (v * (bz - az) + w * (cz - az)) / (u + v + w)) / directionZ;
  if (isGrazing && low > high) return -1;

  for (let axis: usize = 0; axis < 3; axis++) {
    const level = coordinate<T>(a, axis);
    if (level !== coordinate<T>(b, axis) || level !== coordinate<T>(c, axis)) continue;
    const speed = load<f64>(ray + 8 * axis, DIRECTION);
    const exact = (level - load<f64>(ray + 8 * axis)) / speed;
    const depth = exact * directionZ;
    if (isGrazing ? depth >= low && depth <= high : speed !== 0) time = exact;
  }
  return time === 0 ? 0 : time;
}

function shearedAlong<T>(vertex: usize, axis: usize, origin: f64, shear: f64): f64 {
  return (coordinate<T>(vertex, axis) - origin) * shearZ - (coordinate<T>(vertex, z) - originZ) * shear;
}

/** False only if the aimed ray's line misses a triangle by more than `padding`, so that any test would agree. */
export function passesNear<T>(triangle: usize, padding: f64): bool {
  const ax = shearedAlong<T>(load<u32>(triangle), x, originX, shearX);
  const ay = shearedAlong<T>(load<u32>(triangle), y, originY, shearY);
  const bx = shearedAlong<T>(load<u32>(triangle, 4), x, originX, shearX);
  const by = shearedAlong<T>(load<u32>(triangle, 4), y, originY, shearY);
  const cx = shearedAlong<T>(load<u32>(triangle, 8), x, originX, shearX);
  const cy = shearedAlong<T>(load<u32>(triangle, 8), y, originY, shearY);
  const u = bx * cy - by * cx;
  const v = cx * ay - cy * ax;
  const w = ax * by - ay * bx;
  const slack = 2 * padding * abs(shearZ) * (abs(ax) + abs(ay) + abs(bx) + abs(by) + abs(cx) + abs(cy));
  const below = i32(u < -slack) | i32(v < -slack) | i32(w < -slack);
  return !(below & (i32(u > slack) | i32(v > slack) | i32(w > slack)));
}

function storeCorner(corner: usize, x: f64, y: f64, z: f64): void {
  store<f64>(24 * corner, x, sheared);
  store<f64>(24 * corner, y, sheared + 8);
  store<f64>(24 * corner, z, sheared + 16);
}

function at(index: usize): f64 {
  return load<f64>(8 * index, sheared);
}

/** The z of the hit. There is none if `low` ends above `high`. */
function cut(): f64 {
  const reachX = max(max(abs(at(0)), abs(at(3))), abs(at(6)));
  const reachY = max(max(abs(at(1)), abs(at(4))), abs(at(7)));
  const along: usize = reachX >= reachY ? 0 : 1;
  const across = 1 - along;
  low = Infinity;
  high = -Infinity;
  let lowOffset: f64 = 0;
  let highOffset: f64 = 0;
  for (let from: usize = 6, to: usize = 0; to < 9; from = to, to += 3) {
    const fromSide = at(from + along);
    const toSide = at(to + along);
    let depth = at(to + 2);
    let offset = at(to + across);
    if (toSide !== 0) {
      if (fromSide === 0 || fromSide < 0 === toSide < 0) continue;
      depth = (at(from + 2) * toSide - depth * fromSide) / (toSide - fromSide);
      offset = (at(from + across) * toSide - offset * fromSide) / (toSide - fromSide);
    }
    if (depth < low) {
      low = depth;
      lowOffset = offset;
    }
    if (depth > high) {
      high = depth;
      highOffset = offset;
    }
  }
  const isInPlane = abs(lowOffset) + abs(highOffset) <= ROUNDING * min(reachX, reachY);
  const depth: f64 = isInPlane ? 0 : low + (high - low) * (lowOffset / (lowOffset - highOffset));
  return low === high ? low : min(max(depth, low), high);
}

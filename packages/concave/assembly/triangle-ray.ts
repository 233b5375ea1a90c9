// src/3d/triangle-ray.ts, step for step. It explains the method and the constants.

const BOOST: f64 = 4294967296;
const GRAZING: f64 = 1.0 / 256;
const EDGE_ON: f64 = 4 * f64.EPSILON;

/** The ray in its own axes: which each is, then the origin and direction along them. */
let x: usize, y: usize, z: usize;
let originX: f64, originY: f64, originZ: f64;
let shearX: f64, shearY: f64, shearZ: f64;
let directionZ: f64;

/** Readies the ray at this address, which is six doubles, and returns its speed. */
export function aim(ray: usize): f64 {
  z = (abs(load<f64>(ray, 32)) > abs(load<f64>(ray, 24))) as usize;
  z = select<usize>(2, z, abs(load<f64>(ray, 40)) > abs(load<f64>(ray + 8 * z, 24)));
  x = select<usize>(0, z + 1, z === 2);
  y = 3 - x - z;
  originX = load<f64>(ray + 8 * x);
  originY = load<f64>(ray + 8 * y);
  originZ = load<f64>(ray + 8 * z);
  shearX = load<f64>(ray + 8 * x, 24);
  shearY = load<f64>(ray + 8 * y, 24);
  shearZ = directionZ = load<f64>(ray + 8 * z, 24);
  while (shearZ !== 0 && abs(shearZ) < 1 / BOOST) {
    shearX *= BOOST;
    shearY *= BOOST;
    shearZ *= BOOST;
  }
  return abs(directionZ);
}

/** The stretch of the ray that crosses a grazed triangle's outline. */
let low: f64, high: f64;

function crossSide(fromSide: f64, fromDepth: f64, toSide: f64, toDepth: f64): void {
  if (toSide !== 0 && (fromSide === 0 || fromSide < 0 === toSide < 0)) return;
  const depth = toSide === 0 ? toDepth : (fromDepth * toSide - toDepth * fromSide) / (toSide - fromSide);
  low = min(low, depth);
  high = max(high, depth);
}

function coordinate<T>(vertex: usize, axis: usize): f64 {
  return load<T>(vertex + axis * sizeof<T>()) as f64;
}

/** When the ray's line meets a triangle whose coordinates are of type T; negative if it does not. */
export function meeting<T>(triangle: usize): f64 {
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

  const area = abs(u + v + w);
  const products = abs(bx * cy) + abs(cx * ay) + abs(ax * by);
  let depth = (u * az + v * bz + w * cz) / (u + v + w);
  if (area <= GRAZING * products) {
    const isWide = max(max(abs(ax), abs(bx)), abs(cx)) >= max(max(abs(ay), abs(by)), abs(cy));
    const aSide = isWide ? ax : ay;
    const bSide = isWide ? bx : by;
    const cSide = isWide ? cx : cy;
    low = Infinity;
    high = -Infinity;
    crossSide(cSide, cz, aSide, az);
    crossSide(aSide, az, bSide, bz);
    crossSide(bSide, bz, cSide, cz);
    if (low > high) return -1;
    depth = min(max(area <= EDGE_ON * products ? 0 : depth, low), high);
  }
  const time = depth / directionZ;
  return time === 0 ? 0 : time;
}

// Plain vector arithmetic in any dimension, for expected values. It shares nothing with the packages.
export type Vector = ArrayLike<number>;

export const add = (a: Vector, b: Vector) => Array.from(a, (x, i) => x + b[i]);
export const sub = (a: Vector, b: Vector) => Array.from(a, (x, i) => x - b[i]);
export const scale = (a: Vector, k: number) => Array.from(a, (x) => x * k);
export const dot = (a: Vector, b: Vector) => Array.from(a).reduce((sum, x, i) => sum + x * b[i], 0);
export const length = (a: Vector) => Math.sqrt(dot(a, a));
export const unit = (a: Vector) => scale(a, 1 / length(a));
export const cross = (a: Vector, b: Vector) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** The quaternion of a turn about an axis. */
export const turn = (axis: Vector, angle: number) => [
  ...scale(unit(axis), Math.sin(angle / 2)),
  Math.cos(angle / 2),
];

/** Turns a vector by a quaternion or a `[cos, sin]`, of any length; with `sign` -1, turns it back. */
export function rotate(rotation: Vector, v: Vector, sign = 1) {
  const [x, y, z, w] = unit(rotation);
  if (v.length === 2) return [x * v[0] - sign * y * v[1], x * v[1] + sign * y * v[0]];
  const axis = scale([x, y, z], sign);
  const once = cross(axis, v);
  return add(v, scale(add(scale(once, w), cross(axis, once)), 2));
}

type Placement = { position: Vector; rotation: Vector };
export const toWorld = (pose: Placement, point: Vector) => add(rotate(pose.rotation, point), pose.position);
export const toLocal = (pose: Placement, point: Vector) =>
  rotate(pose.rotation, sub(point, pose.position), -1);

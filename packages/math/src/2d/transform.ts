import { COS, SIN } from './read.js';

/** Turns a direction out of a flat pose's frame. `out` may be `v`, here and below. */
export function rotate(out: Float64Array, pose: Float64Array, v: Float64Array): void {
  const x = v[0];
  out[0] = pose[COS] * x - pose[SIN] * v[1];
  out[1] = pose[SIN] * x + pose[COS] * v[1];
}

/** Turns a direction into a flat pose's frame. */
export function unrotate(out: Float64Array, pose: Float64Array, v: Float64Array): void {
  const x = v[0];
  out[0] = pose[COS] * x + pose[SIN] * v[1];
  out[1] = pose[COS] * v[1] - pose[SIN] * x;
}

/** Carries a point out of a flat pose's frame. */
export function transformPoint(out: Float64Array, pose: Float64Array, point: Float64Array): void {
  rotate(out, pose, point);
  out[0] += pose[0];
  out[1] += pose[1];
}

/** Carries a point into a flat pose's frame. */
export function untransformPoint(out: Float64Array, pose: Float64Array, point: Float64Array): void {
  out[0] = point[0] - pose[0];
  out[1] = point[1] - pose[1];
  unrotate(out, pose, out);
}

// Small allocating helpers for drawing and set-up, in any dimension.
import { vec3 } from 'gl-matrix';

export type Vector = ArrayLike<number>;

/** a + b * scale */
export const addScaled = (a: Vector, b: Vector, scale: number): number[] =>
  Array.from(a, (x, i) => x + b[i] * scale);
export const subtract = (a: Vector, b: Vector): number[] => addScaled(a, b, -1);
export const dot = (a: Vector, b: Vector): number => Array.from(a).reduce((sum, x, i) => sum + x * b[i], 0);
export const cross = (a: number[], b: number[]): number[] => vec3.cross([], a, b) as number[];

/** Turns a vector by a unit quaternion, or with `sign` -1 turns it back. */
export function rotate(v: Vector, q: Vector, sign = 1): number[] {
  return vec3.transformQuat([], Array.from(v), [q[0], q[1], q[2], sign * q[3]]) as number[];
}

export const toWorld = (point: Vector, pose: { position: Vector; rotation: Vector }): number[] =>
  addScaled(rotate(point, pose.rotation), pose.position, 1);

/** Splits flat numbers into points of this many each. */
export const chunks = (flat: Vector, size: number): number[][] =>
  Array.from({ length: flat.length / size }, (_, i) =>
    Array.from({ length: size }, (_, k) => flat[size * i + k]),
  );

export const show = (v: Vector): string =>
  Array.from(v, (x) => (Math.round(100 * x) / 100 + 0).toFixed(2)).join(', ');

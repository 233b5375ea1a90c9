import { drift, motionA, motionB, offset } from './motion.js';

// Along one axis, the gap is the least of the gaps between pairs of points. If none of those has a second
// derivative above some bend, the gap lies above a parabola through any two of its values.

/** What the bend depends on besides the motions, and the bend itself. */
export const sweep = {
  /** How far each core reaches from its origin. */
  armA: NaN,
  armB: NaN,
  bend: NaN,
};

const relativeSpin = new Float64Array(3);

/** Lengths are passed in this array, so that none is boxed. */
const lengths = new Float64Array(2);
const LENGTH = 0;
const ACROSS = 1;

/** Writes |u| and |u × v| to `lengths`. */
function measure(u: Float64Array, v: Float64Array): void {
  const x = u[1] * v[2] - u[2] * v[1];
  const y = u[2] * v[0] - u[0] * v[2];
  const z = u[0] * v[1] - u[1] * v[0];
  lengths[LENGTH] = Math.sqrt(u[0] * u[0] + u[1] * u[1] + u[2] * u[2]);
  lengths[ACROSS] = Math.sqrt(x * x + y * y + z * z);
}

/** Sets `sweep.bend` for a unit axis, given in world space with three numbers, that turns with `axisSpin`. */
export function findBend(axis: Float64Array, axisSpin: Float64Array): void {
  measure(drift, axis);
  const speed = lengths[LENGTH];
  measure(offset, axis);
  const farthest = lengths[LENGTH] + speed;
  measure(axisSpin, axis);
  const swing = lengths[ACROSS];

  // The origins: the axis swings toward the line between them, which itself changes.
  sweep.bend = swing * (lengths[LENGTH] * farthest + 2 * speed);

  // The points of each core: they circle as seen from the axis, about a line that itself may wander.
  for (let body = 0; body < 2; body++) {
    const { spin } = body === 0 ? motionA : motionB;
    for (let i = 0; i < 3; i++) relativeSpin[i] = spin[i] - axisSpin[i];
    measure(relativeSpin, axis);
    const rate = lengths[LENGTH];
    const circling = rate * Math.min(rate, lengths[ACROSS] + rate * swing);
    measure(spin, axisSpin);
    sweep.bend += (body === 0 ? sweep.armA : sweep.armB) * (circling + lengths[ACROSS]);
  }
}

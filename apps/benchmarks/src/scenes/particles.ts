import { Random } from './random.js';
import { type Dimension, hashPairs, heading, type Scene } from './scene.js';

/** A run writes each pair of particles within `radius` once into `out`, and returns how many. */
export interface ParticlesScene extends Scene {
  dimension: Dimension;
  count: number;
  positions: Float32Array;
  radius: number;
  out: Int32Array;
}

const NEIGHBORS = 6;

/** Drifting particles with about six neighbours each. */
export function particlesScene(dimension: Dimension, count: number): ParticlesScene {
  const random = new Random(dimension * 13);
  const ball = dimension === 3 ? (4 / 3) * Math.PI : Math.PI;
  const side = ((count * ball) / NEIGHBORS) ** (1 / dimension);
  const positions = Float32Array.from({ length: count * dimension }, () => random.range(0, side));
  const velocities = positions.map(() => random.range(-0.02, 0.02));
  const out = new Int32Array(count * 4 * NEIGHBORS);
  let frame = 0;
  const step = (): void => {
    frame++;
    for (let i = 0; i < positions.length; i++) positions[i] += heading(frame, i % 240) * velocities[i];
  };
  return {
    ops: 0,
    dimension,
    count,
    positions,
    radius: 1,
    out,
    step,
    digest: hashPairs.bind(undefined, out),
  };
}

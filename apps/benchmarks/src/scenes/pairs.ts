import { Random } from './random.js';
import { type Dimension, hashPairs, heading, type Scene } from './scene.js';

/** `mixed` has sizes from 1 to 1,000, in clusters. In `sleepy`, one box in 100 moves. */
export type PairsKind = 'uniform' | 'mixed' | 'sleepy';

/** A run writes each overlapping pair once into `out`, and returns how many. */
export interface PairsScene extends Scene {
  dimension: Dimension;
  kind: PairsKind;
  count: number;
  /** Each box's lowest corner, then its highest. */
  boxes: Float64Array;
  /** Each box's displacement in the last step. */
  delta: Float64Array;
  /** The ids that move. */
  moved: Int32Array;
  /** The same, as flags. */
  isMover: Uint8Array;
  out: Int32Array;
}

/** Minima lie on this grid and maxima off it, so that nothing merely touches. */
const snap = (x: number): number => Math.round(x * 1024) / 1024;

/** A power law from 0.1 up, with one giant in 1,000 spread evenly in log size up to 100. */
function mixedSize(random: Random, dimension: Dimension, index: number): number {
  if (index % 1000 === 0) return index === 0 ? 100 : 10 ** random.range(0.5, 2);
  return Math.min(100, 0.1 * (1 - random.next()) ** (-1 / (dimension * 0.55)));
}

export function pairsScene(dimension: Dimension, kind: PairsKind, count: number): PairsScene {
  const random = new Random(dimension * 1000 + count + kind.length);
  const isMixed = kind === 'mixed';
  const volumePerBox = isMixed ? (dimension === 3 ? 150 : 30) : 2 ** dimension / 2;
  const side = (volumePerBox * count) ** (1 / dimension);
  const clusters = Array.from({ length: 32 }, () => ({
    centre: [0, 1, 2].map(() => random.next() * side),
    sigma: side * (dimension === 3 ? random.range(0.006, 0.03) : random.range(0.004, 0.02)),
  }));

  const boxes = new Float64Array(count * 2 * dimension);
  const velocities = new Float64Array(count * dimension);
  const phases = new Uint8Array(count);
  for (let i = 0; i < count; i++) {
    const size = isMixed ? mixedSize(random, dimension, i) : 1;
    const cluster = isMixed && i % 1000 !== 0 && random.next() < 0.9 ? clusters[random.int(32)] : undefined;
    phases[i] = random.int(240);
    for (let axis = 0, at = i * 2 * dimension; axis < dimension; axis++, at++) {
      const width = size * random.range(0.75, 1.25);
      const centre = cluster ? cluster.centre[axis] + cluster.sigma * random.gauss() : random.next() * side;
      boxes[at] = snap(centre - width / 2);
      boxes[at + dimension] = boxes[at] + snap(width) + 1 / 2048;
      velocities[i * dimension + axis] = snap(random.range(-0.05, 0.05) * Math.min(size, 1));
    }
  }

  const spacing = kind === 'sleepy' ? 100 : 1;
  const moved = Int32Array.from({ length: count / spacing }, (_, i) => i * spacing);
  const isMover = Uint8Array.from({ length: count }, (_, i) => Number(i % spacing === 0));
  const delta = new Float64Array(count * dimension);
  const out = new Int32Array(count * 64);
  let frame = 0;
  const step = (): void => {
    frame++;
    for (let i = 0; i < count; i += spacing) {
      for (let axis = 0, at = i * 2 * dimension; axis < dimension; axis++, at++) {
        const move = heading(frame, phases[i]) * velocities[i * dimension + axis];
        delta[i * dimension + axis] = move;
        boxes[at] += move;
        boxes[at + dimension] += move;
      }
    }
  };
  const digest = hashPairs.bind(undefined, out);
  return { ops: 0, dimension, kind, count, boxes, delta, moved, isMover, out, step, digest };
}

// The dense counting-sort grid that a particle simulation would write for itself, knowing its own bounds.
import type { ParticlesScene } from '../scenes/particles.js';
import type { Contenders, SetUp } from './contender.js';

/** Cells of room on every side, for the particles' drift and so that no neighbour falls off the grid. */
const PADDING = 8;

const grid: SetUp<ParticlesScene> = ({ dimension, count, positions, radius, out }) => {
  const side = Math.ceil(positions.reduce((a, b) => Math.max(a, b)) / radius) + 2 * PADDING;
  const starts = new Int32Array(side ** dimension + 1);
  const cells = new Int32Array(count);
  const ids = new Int32Array(count);
  const sorted = new Float32Array(3 * count);
  // Half of the neighbouring rows, so that each pair is met once. A row is three cells along x.
  const layer = side * side;
  const rows = dimension === 2 ? [0, side] : [0, side, layer - side, layer, layer + side];

  const sort = (): void => {
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      let cell = 0;
      for (let axis = dimension - 1; axis >= 0; axis--) {
        cell = cell * side + ((positions[i * dimension + axis] / radius + PADDING) | 0);
      }
      starts[(cells[i] = cell)]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let i = 0; i < count; i++) {
      const slot = --starts[cells[i]];
      ids[slot] = i;
      for (let axis = 0; axis < dimension; axis++) sorted[3 * slot + axis] = positions[i * dimension + axis];
    }
  };

  return () => {
    sort();
    let end = 0;
    for (let a = 0; a < count; a++) {
      const x = sorted[3 * a];
      const y = sorted[3 * a + 1];
      const z = sorted[3 * a + 2];
      for (let row = 0, home = cells[ids[a]]; row < rows.length; row++) {
        const middle = home + rows[row];
        for (let b = row === 0 ? a + 1 : starts[middle - 1], last = starts[middle + 2]; b < last; b++) {
          const dx = sorted[3 * b] - x;
          const dy = sorted[3 * b + 1] - y;
          const dz = sorted[3 * b + 2] - z;
          if (dx * dx + dy * dy + dz * dz > radius * radius) continue;
          out[end++] = ids[a];
          out[end++] = ids[b];
        }
      }
    }
    return end >> 1;
  };
};

export const contenders: Contenders = { neighbors2d: { grid }, neighbors3d: { grid } };

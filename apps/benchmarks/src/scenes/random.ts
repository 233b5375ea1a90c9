import type { Dimension } from './scene.js';
import { unit } from './vectors.js';

/** Seeded draws. `SCENE_SEED=n` gives other scenes of the same kinds. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed + 7919 * Number(process.env.SCENE_SEED ?? 0);
  }

  next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let z = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
    return ((z ^ (z >>> 15)) >>> 0) / 2 ** 32;
  }

  /** Exact in float32, so that float32 and float64 contenders see the same input. */
  range(low: number, high: number): number {
    return Math.fround(low + (high - low) * this.next());
  }

  int(below: number): number {
    return Math.floor(this.next() * below);
  }

  gauss(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }

  direction(dimension: Dimension = 3): number[] {
    return unit([this.gauss(), this.gauss(), dimension === 3 ? this.gauss() : 0]);
  }

  /** In 2D, a turn about z. */
  quaternion(dimension: Dimension): number[] {
    const tilt = dimension === 3 ? [this.gauss(), this.gauss()] : [0, 0];
    return unit([...tilt, this.gauss(), this.gauss()]);
  }

  spinAxis(dimension: Dimension): number[] {
    return dimension === 3 ? this.direction() : [0, 0, 1];
  }
}

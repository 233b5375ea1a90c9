import { overlappingPixels, pixelMask } from '@carom/concave/2d';
import { createPose, intersects } from '@carom/queries/2d';
import type { Figure } from '../targets.js';
import { bestTimes } from './measure.js';

const SIZE = 128;
const DIRECTIONS = 64;
const REPEATS = 100;

/** Each says whether a sprite is opaque at a distance from its middle, as a share of its radius, and at an angle. */
const SPRITES: Record<string, (reach: number, angle: number) => boolean> = {
  discs: (reach) => reach < 1,
  ships: (reach, angle) => reach < 0.65 + 0.35 * Math.cos(3 * angle),
  stars: (reach, angle) => reach < 0.6 + 0.4 * Math.cos(7 * angle),
};

function paint(isOpaque: (reach: number, angle: number) => boolean): Uint8ClampedArray {
  return new Uint8ClampedArray(4 * SIZE * SIZE).map((_, at) => {
    const [x, y] = [(at >> 2) % SIZE, Math.floor(at / 4 / SIZE)].map((pixel) => (2 * pixel + 1) / SIZE - 1);
    return isOpaque(Math.hypot(x, y), Math.atan2(y, x)) ? 255 : 0;
  });
}

/** The usual test: the alphas of both images, over the rectangle that they share, until two are opaque. */
function overlapsByLoop(a: Uint8ClampedArray, b: Uint8ClampedArray, dx: number, dy: number): boolean {
  const [left, right] = [Math.max(0, dx), Math.min(SIZE, SIZE + dx)];
  for (let y = Math.max(0, dy); y < Math.min(SIZE, SIZE + dy); y++) {
    for (let x = left; x < right; x++) {
      if (a[4 * (y * SIZE + x) + 3] > 127 && b[4 * ((y - dy) * SIZE + x - dx) + 3] > 127) return true;
    }
  }
  return false;
}

/** Two sprites are brought together from each direction, and stop a pixel short of touching. */
export function sprites(rounds: number): Figure[] {
  return Object.entries(SPRITES).flatMap(([name, isOpaque]): Figure[] => {
    const [dataA, dataB] = [paint(isOpaque), paint(isOpaque)];
    const [a, b] = [dataA, dataB].map((data) => pixelMask({ data, width: SIZE, height: SIZE }));
    const origin = createPose();
    const places = Array.from({ length: DIRECTIONS }, (_, i) => {
      const angle = (2 * Math.PI * i) / DIRECTIONS;
      const shiftAt = (gap: number): number[] =>
        [Math.cos(angle), Math.sin(angle)].map((x) => Math.round(gap * x) | 0);
      let gap = 2 * SIZE;
      while (!intersects(a, origin, b, createPose(shiftAt(gap - 1)))) gap--;
      const [dx, dy] = shiftAt(gap);
      return { dx, dy, pose: createPose([dx, dy]) };
    });

    let hits = 0;
    const repeated = (test: () => void) => (): void => {
      for (let i = 0; i < REPEATS; i++) test();
    };
    const [loop, touching, counting] = bestTimes(
      [
        repeated(() =>
          places.forEach(({ dx, dy }) => (hits += Number(overlapsByLoop(dataA, dataB, dx, dy)))),
        ),
        repeated(() => places.forEach(({ pose }) => (hits += Number(intersects(a, origin, b, pose))))),
        repeated(() => places.forEach(({ dx, dy }) => (hits += overlappingPixels(a, b, dx, dy)))),
      ],
      4 * rounds,
    );
    if (hits > 0) throw new Error(`The ${name} should not overlap`);
    const label = `Two ${name} of ${SIZE} × ${SIZE} that nearly touch`;
    return [
      { label: `${label}: intersects`, value: (1000 * touching) / (REPEATS * DIRECTIONS), unit: 'µs' },
      { label: `${label}: a loop over intersects`, value: loop / touching, unit: '×', atLeast: 10 },
      { label: `${label}: a loop over overlappingPixels`, value: loop / counting, unit: '×', atLeast: 10 },
    ];
  });
}

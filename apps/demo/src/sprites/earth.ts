import { addScaled, subtract, type Vector } from '../vectors.js';
import { paint, PIXEL_SIZE } from './sprite.js';

const [COLUMNS, ROWS] = [184, 88];
export const EARTH_SIZE = [COLUMNS * PIXEL_SIZE, ROWS * PIXEL_SIZE];
/** In pixels. */
const SPADE_RADIUS = 7;

function isEarth(x: number, y: number): boolean {
  const isCave = Math.hypot((x - 15) / 2.4, y - 3.2 - 0.4 * Math.sin(x)) < 1.3;
  return y < 7.4 + 0.9 * Math.sin(0.55 * x - 1.5) + 0.25 * Math.sin(1.3 * x) && !isCave;
}

/** Hills with a cave, as a mask that is dug pixel by pixel. Points are measured from its bottom left corner. */
export class Earth {
  readonly mask = paint(COLUMNS, ROWS, isEarth);
  /** The column and row of each pixel that has been dug out. */
  readonly dug: number[][] = [];

  /** Digs all the way between two points, since a quick drag reports few. */
  dig(from: Vector, to = from): void {
    const way = subtract(to, from);
    const steps = Math.ceil(Math.hypot(...way) / PIXEL_SIZE) || 1;
    for (let step = 1; step <= steps; step++) this.digAt(addScaled(from, way, step / steps));
  }

  refill(): void {
    for (const [x, y] of this.dug.splice(0)) this.mask.setPixel(x, y, true);
  }

  private digAt(point: number[]): void {
    const [column, row] = point.map((x) => Math.floor(x / PIXEL_SIZE));
    for (let y = Math.max(row - SPADE_RADIUS, 0); y < Math.min(row + SPADE_RADIUS, ROWS); y++) {
      for (let x = Math.max(column - SPADE_RADIUS, 0); x < Math.min(column + SPADE_RADIUS, COLUMNS); x++) {
        if (Math.hypot(x - column, y - row) >= SPADE_RADIUS || !this.mask.getPixel(x, y)) continue;
        this.mask.setPixel(x, y, false);
        this.dug.push([x, y]);
      }
    }
  }
}

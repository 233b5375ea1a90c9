// The rings that run between a mask's solid pixels and its empty ones, found by walking along the pixels' sides.
import type { Mask } from './pixel-mask.js';

/** For each heading, from +x toward +y: its step, and which of the pixels at a corner lies ahead on the left. */
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
const LEFT_X = [0, -1, -1, 0];
const LEFT_Y = [0, 0, -1, -1];

/**
 * Gives the corners of each ring, in the shape's frame, with the solid on the left if y is up. Pixels that meet only at
 * a corner are not joined.
 */
export function contoursOf({ bitmap, width, height, pixelSize }: Mask): Float64Array[] {
  /** The pixels along whose side of least y a ring has run. Every ring has such a side. */
  const isWalked = new Uint8Array(width * height);
  const hasOnLeft = (x: number, y: number, heading: number): boolean =>
    bitmap.has(x + LEFT_X[heading & 3], y + LEFT_Y[heading & 3]);

  function walk(startX: number, startY: number): Float64Array {
    const corners: number[] = [];
    let [x, y, heading] = [startX, startY, 0];
    do {
      if (heading === 0) isWalked[y * width + x] = 1;
      x += STEP_X[heading];
      y += STEP_Y[heading];
      const turn = !hasOnLeft(x, y, heading) ? 1 : hasOnLeft(x, y, heading - 1) ? -1 : 0;
      if (turn !== 0) corners.push(x * pixelSize, y * pixelSize);
      heading = (heading + turn) & 3;
    } while (x !== startX || y !== startY || heading !== 0);
    return new Float64Array(corners);
  }

  const rings: Float64Array[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (bitmap.has(x, y) && !bitmap.has(x, y - 1) && !isWalked[y * width + x]) rings.push(walk(x, y));
    }
  }
  return rings;
}

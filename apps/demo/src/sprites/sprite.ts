import {
  createPose,
  type PixelMask,
  pixelMask,
  type Pose,
  toGeometry,
  traceOutline,
} from '@carom/concave/2d';
import { place } from '../flat/figure.js';
import { fan, type Geometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { type Color, faded, WHITE } from '../palette.js';
import { chunks } from '../vectors.js';

export const PIXEL_SIZE = 1 / 8;

/** Makes a mask from what is solid at each pixel's middle, in the scene's units. */
export function paint(width: number, height: number, isSolid: (x: number, y: number) => boolean): PixelMask {
  const data = new Uint8Array(width * height).map((_, i) =>
    isSolid(((i % width) + 0.5) * PIXEL_SIZE, (Math.floor(i / width) + 0.5) * PIXEL_SIZE) ? 255 : 0,
  );
  return pixelMask({ data, width, height, pixelSize: PIXEL_SIZE });
}

/** A rectangle for each run of solid pixels in a row. */
function geometryOf(mask: PixelMask): Geometry {
  const corners: number[][] = [];
  for (let y = 0; y < mask.height; y++) {
    for (let x = 0, start = 0; x <= mask.width; x++) {
      if (x < mask.width && mask.getPixel(x, y)) continue;
      if (x > start) corners.push(...fan(chunks([start, y, x, y, x, y + 1, start, y + 1], 2)));
      start = x + 1;
    }
  }
  const vertices = corners.flatMap(([x, y]) => [x * PIXEL_SIZE, y * PIXEL_SIZE, 0, 0, 0, 1]);
  return { vertices: new Float32Array(vertices), edges: [] };
}

/** A mask at a pose, which is drawn as it is now. */
export class Sprite {
  readonly mask: PixelMask;
  readonly pose: Pose;
  color: Color;
  private drawn: { version: number; geometry: Geometry } | undefined;

  constructor(mask: PixelMask, position: number[], color: Color) {
    this.mask = mask;
    this.pose = createPose(position);
    this.color = color;
  }

  draw({ glass }: Sketch): void {
    const { mask } = this;
    if (this.drawn?.version !== mask.version)
      this.drawn = { version: mask.version, geometry: geometryOf(mask) };
    glass.solid(this.drawn.geometry, this.pose, faded(this.color, 0.8));
  }

  /** Traces it, and returns how many parts that gave and a call that draws their outline. */
  trace(pixels: number): { partCount: number; draw(sketch: Sketch): void } {
    const outline = traceOutline(this.mask, { tolerance: pixels * PIXEL_SIZE });
    const { positions, indices } = toGeometry(outline);
    const points = chunks(positions, 2);
    return {
      partCount: outline.partCount,
      draw: ({ overlay }): void => {
        for (const [tail, head] of chunks(indices, 2)) {
          overlay.line(place(points[tail], this.pose), place(points[head], this.pose), WHITE);
        }
      },
    };
  }
}

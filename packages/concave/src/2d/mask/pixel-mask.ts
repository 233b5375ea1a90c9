import type { CompositeShape, ReadonlyPose, Shape } from '@carom/core/2d';
import {
  checkBoolean,
  checkKeys,
  checkLimit,
  checkNumber,
  invalid,
  isList,
  MAX_PARTS,
} from '@carom/math/internal';
import { CellGrid } from '../grid/cell-grid.js';
import type { Piece } from '../grid/piece.js';
import { AlignedPair } from './aligned-pair.js';
import { Bitmap } from './bitmap.js';

/** What {@link pixelMask} takes. An `ImageData` is such a record. */
export interface PixelMaskOptions {
  /**
   * The pixels, row by row: four numbers each, of which the last is the alpha, or the alpha alone. Pixel (x, y) is the
   * square from (x, y) to (x + 1, y + 1), times `pixelSize`, and `y * width + x` is its `part` in results.
   */
  readonly data: ArrayLike<number>;
  /** How many pixels make a row. */
  readonly width: number;
  /** How many rows there are. */
  readonly height: number;
  /** A pixel is solid if its alpha is above this; 127 by default. For data of 0s and 1s, pass 0. */
  readonly threshold?: number | undefined;
  /** The side of a pixel in the shape's frame; above 0, and 1 by default. */
  readonly pixelSize?: number | undefined;
}

/** The solid pixels of an image, any of which can be changed. */
export interface PixelMask extends CompositeShape {
  /** How many pixels make a row. */
  readonly width: number;
  /** How many rows there are. */
  readonly height: number;
  /** The side of a pixel in the shape's frame. */
  readonly pixelSize: number;
  /** Rises with each change. */
  readonly version: number;
  /** Whether a pixel is solid. It throws outside the image. */
  getPixel(x: number, y: number): boolean;
  /** Makes a pixel solid or empty. It throws outside the image. */
  setPixel(x: number, y: number, solid: boolean): void;
}

/** What an `ImageData` has besides, where those are keys of its own. */
interface ImageFields {
  readonly colorSpace?: unknown;
  readonly pixelFormat?: unknown;
}

const KEYS = ['data', 'width', 'height', 'threshold', 'pixelSize', 'colorSpace', 'pixelFormat'] as const;

const RGBA = 4;

const aligned = /* @__PURE__ */ new AlignedPair();

/** @internal */
export class Mask extends CellGrid implements PixelMask {
  readonly type = 'pixelMask';
  readonly width: number;
  readonly height: number;
  readonly pixelSize: number;
  readonly bitmap: Bitmap;

  constructor(width: number, height: number, pixelSize: number, isSolid: (pixel: number) => boolean) {
    super({ columns: width, rows: height, cellWidth: pixelSize, cellHeight: pixelSize });
    this.width = width;
    this.height = height;
    this.pixelSize = pixelSize;
    this.bitmap = new Bitmap(width, height, isSolid);
    this.fill((pixel) => this.bitmap.has(pixel % width, (pixel / width) | 0));
  }

  getPixel(x: number, y: number): boolean {
    this.checkCell(x, y, 'x', 'y');
    return this.isFilled(x, y);
  }

  setPixel(x: number, y: number, solid: boolean): void {
    if (this.getPixel(x, y) === checkBoolean(solid, 'solid')) return;
    this.bitmap.toggle(x, y);
    this.setFilled(x, y, solid);
  }

  piecesAt(): readonly Piece[] {
    return this.full;
  }

  intersectsWhole(pose: ReadonlyPose, other: Shape, otherPose: ReadonlyPose): boolean | undefined {
    return this.isLike(other) && aligned.load(this, pose, other, otherPose)
      ? aligned.touches(this.bitmap, other.bitmap)
      : undefined;
  }

  findWayOut(out: Float64Array, pose: ReadonlyPose, other: Shape, otherPose: ReadonlyPose): boolean {
    return (
      this.isLike(other) &&
      aligned.load(this, pose, other, otherPose) &&
      aligned.findWayOut(out, this.bitmap, other.bitmap)
    );
  }

  private isLike(other: unknown): other is Mask {
    return other instanceof Mask && other.pixelSize === this.pixelSize;
  }

  toJSON(): object {
    const { type, width, height, pixelSize } = this;
    const data = Array.from({ length: width * height }, (_, i) =>
      Number(this.isFilled(i % width, (i / width) | 0)),
    );
    return { type, data, width, height, threshold: 0, pixelSize };
  }
}

/** @internal */
export function checkMask(mask: unknown, name: string): Mask {
  if (mask instanceof Mask) return mask;
  throw invalid(name, 'a shape from pixelMask', (mask as Shape | undefined)?.type ?? mask);
}

function checkSide(side: number, name: string): number {
  if (!Number.isInteger(side) || side < 1) throw invalid(name, 'an integer of 1 or more', side);
  return side;
}

/**
 * Makes a solid of the opaque pixels of an image, for pixel-perfect sprites and for ground that can be dug. It works at
 * any angle and scale, and shapes slide along it without catching between pixels. The image is copied.
 *
 * @example
 * ```ts
 * import { createPose, pixelMask } from '@carom/concave/2d';
 * import { containsPoint } from '@carom/queries/2d';
 *
 * const ground = pixelMask({ data: new Uint8Array(64 * 16).fill(255), width: 64, height: 16 });
 * ground.setPixel(10, 0, false);
 * console.log(containsPoint([10.5, 0.5], ground, createPose())); // false
 * ```
 */
export function pixelMask(options: PixelMaskOptions): PixelMask {
  const image: PixelMaskOptions & ImageFields = options;
  checkKeys(image, KEYS, 'options', 'pixelMask');
  const {
    data,
    width,
    height,
    pixelSize = 1,
    threshold = image.pixelFormat === 'rgba-float16' ? 0.5 : 127,
  } = image;
  const count = checkSide(width, 'width') * checkSide(height, 'height');
  checkLimit(count, MAX_PARTS, 'pixels');
  if (!isList(data) || (data.length !== count && data.length !== RGBA * count)) {
    throw invalid('data', `a flat list of ${count} or ${RGBA * count} numbers: 1 or 4 for each pixel`, data);
  }
  checkNumber(threshold, 'threshold');
  if (!(checkNumber(pixelSize, 'pixelSize') > 0)) throw invalid('pixelSize', 'above 0', pixelSize);
  checkNumber(pixelSize * Math.max(width, height), 'the size of the mask');

  const channels = data.length / count;
  return new Mask(width | 0, height | 0, pixelSize, (pixel) => {
    const at = (pixel + 1) * channels - 1;
    return (Number.isFinite(data[at]) ? data[at] : checkNumber(data[at], `data[${at}]`)) > threshold;
  });
}

/**
 * Counts the solid pixels of two masks that coincide, with `b` shifted by whole pixels. It compares 32 at a time, and
 * `pixelSize` plays no part. Pixels that only touch do not count, as they do in `intersects`.
 *
 * @example
 * ```ts
 * import { overlappingPixels, pixelMask } from '@carom/concave/2d';
 *
 * const block = pixelMask({ data: new Uint8Array(8 * 8).fill(255), width: 8, height: 8 });
 * console.log(overlappingPixels(block, block, 6, -5), overlappingPixels(block, block, 8, 0)); // 6 0
 * ```
 */
export function overlappingPixels(a: PixelMask, b: PixelMask, dx: number, dy: number): number {
  const first = checkMask(a, 'a').bitmap;
  const second = checkMask(b, 'b').bitmap;
  if (!Number.isInteger(dx)) throw invalid('dx', 'a whole number of pixels (use Math.round)', dx);
  if (!Number.isInteger(dy)) throw invalid('dy', 'a whole number of pixels (use Math.round)', dy);
  if (dx >= first.width || dy >= first.height || -dx >= second.width || -dy >= second.height) return 0;
  return first.countOverlap(second, dx | 0, dy | 0, 0, 0, MAX_PARTS);
}

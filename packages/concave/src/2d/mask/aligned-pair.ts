/**
 * Two masks of one scale and at one angle, whose pixels lie on parallel grids, so that their bitmaps can be compared.
 *
 * At a shift between whole pixels, the masks overlap if they do at either whole shift beside it. So the nearest shift
 * that frees them has, on each axis, a whole number or the value that it has now, and those can all be tried.
 */
import type { ReadonlyPose } from '@carom/core/2d';
import { Isometry } from '@carom/core/kit/2d';
import type { Bitmap } from './bitmap.js';

interface Image {
  readonly width: number;
  readonly height: number;
  readonly pixelSize: number;
}

/** What placing a pixel can be off by, as a share of the masks' size. */
const ROUNDING = 8 * Number.EPSILON;

/** The shifts to try grow as the square of the depth. Past this many pixels, the search among parts takes over. */
const MAX_DEPTH = 256;

/** The `i`th of the whole numbers round a value, from the nearest outward, after the value itself. */
function candidate(value: number, i: number): number {
  const nearest = Math.floor(value + 0.5);
  const step = (value < nearest ? -1 : 1) * (i & 1 ? -(i >> 1) : i >> 1);
  return i === 0 ? value : nearest + step;
}

export class AlignedPair {
  private readonly poseA = new Isometry();
  private readonly poseB = new Isometry();
  /** Where B lies from A, in pixels. */
  private dx = Infinity;
  private dy = Infinity;
  private pixelSize = Infinity;
  /** Whether their whole images touch. */
  private isNear = false;

  /** Returns whether the two are at one angle. */
  load(a: Image, poseA: ReadonlyPose, b: Image, poseB: ReadonlyPose): boolean {
    this.poseA.read(poseA, 'poseA');
    this.poseB.read(poseB, 'poseB');
    const { cos, sin } = this.poseA;
    if (cos !== this.poseB.cos || sin !== this.poseB.sin) return false;
    const x = this.poseB.x - this.poseA.x;
    const y = this.poseB.y - this.poseA.y;
    const dx = (cos * x + sin * y) / a.pixelSize;
    const dy = (cos * y - sin * x) / a.pixelSize;
    const wholeX = Math.floor(dx + 0.5);
    const wholeY = Math.floor(dy + 0.5);
    const slack = ROUNDING * (a.width + a.height + b.width + b.height);
    this.dx = Math.abs(dx - wholeX) <= slack ? wholeX : dx;
    this.dy = Math.abs(dy - wholeY) <= slack ? wholeY : dy;
    this.pixelSize = a.pixelSize;
    this.isNear = this.dx <= a.width && this.dy <= a.height && -this.dx <= b.width && -this.dy <= b.height;
    return true;
  }

  /** A pixel touches all that lie within one pixel of it: two or three along each axis. */
  touches(a: Bitmap, b: Bitmap): boolean {
    if (!this.isNear) return false;
    const left = (Math.ceil(this.dx) - 1) | 0;
    const top = (Math.ceil(this.dy) - 1) | 0;
    const smearX = (Math.floor(this.dx) + 1 - left) | 0;
    const smearY = (Math.floor(this.dy) + 1 - top) | 0;
    return a.countOverlap(b, left, top, smearX, smearY, 1) > 0;
  }

  /** Writes the shortest translation of A, in the world, that frees it. Returns false if it is free, or too deep. */
  findWayOut(out: Float64Array, a: Bitmap, b: Bitmap): boolean {
    if (!this.isNear) return false;
    const { dx, dy, pixelSize } = this;
    const { cos, sin } = this.poseA;
    let least = MAX_DEPTH * MAX_DEPTH;
    for (let row = 0; ; row++) {
      const y = candidate(dy, row);
      const top = Math.floor(y) | 0;
      if ((dy - y) * (dy - y) >= least) break;
      for (let column = 0; ; column++) {
        const x = candidate(dx, column);
        const left = Math.floor(x) | 0;
        const squared = (dx - x) * (dx - x) + (dy - y) * (dy - y);
        if (squared >= least) break;
        if (a.countOverlap(b, left, top, x > left ? 1 : 0, y > top ? 1 : 0, 1) > 0) continue;
        least = squared;
        out[0] = pixelSize * (cos * (dx - x) - sin * (dy - y));
        out[1] = pixelSize * (sin * (dx - x) + cos * (dy - y));
      }
    }
    return least > 0 && least < MAX_DEPTH * MAX_DEPTH;
  }
}

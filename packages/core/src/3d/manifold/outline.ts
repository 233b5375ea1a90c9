// The outline of a face, carried into the contact's frame, and the lengths by which two of them are compared.
import { TRANSLATION } from '@carom/math/internal/3d';
import type { Face } from '../../api/shape.js';
import { HEIGHT, X, Y } from './flat-patch.js';

/** A point this little outside a side, as a fraction of the width, is on it: room for error in the normal. */
export const FLUSH_FRACTION = 1e-11;
/** What a dot product of differences can be off by, as a fraction of its terms. */
export const PLANE_ROUNDING = 8 * Number.EPSILON;

/** A face whose cosine with the normal is less than this is seen edge-on. */
const EDGE_ON = 8 * Number.EPSILON;

/** A face of Carom's own, which grows to hold any number of corners. */
export class Outline implements Face {
  count = 0;
  points: Float64Array;
  ids: Int32Array;
  /** Whether it joins faces that are not quite in one plane. */
  isBent = false;
  /** The normal about which it winds counter-clockwise, as long as twice its area. `measure` finds it. */
  readonly area = new Float64Array(3);

  constructor(capacity: number) {
    this.points = new Float64Array(3 * capacity);
    this.ids = new Int32Array(capacity);
  }

  /** Sets the count of corners. Those that it held may be lost. */
  resize(count: number): void {
    this.count = count;
    if (count <= this.ids.length) return;
    this.points = new Float64Array(6 * count);
    this.ids = new Int32Array(2 * count);
  }

  /** Carries the corners out of a transform's frame. */
  transform(m: Float64Array): void {
    const { count, points } = this;
    for (let at = 0; at < 3 * count; at += 3) {
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      points[at + X] = m[0] * x + m[1] * y + m[2] * z + m[TRANSLATION];
      points[at + Y] = m[3] * x + m[4] * y + m[5] * z + m[TRANSLATION + 1];
      points[at + HEIGHT] = m[6] * x + m[7] * y + m[8] * z + m[TRANSLATION + 2];
    }
  }

  /** Whether, once measured, it has an area as seen along the normal. */
  isFacing(): boolean {
    const { area } = this;
    return Math.abs(area[HEIGHT]) > EDGE_ON * (Math.abs(area[X]) + Math.abs(area[Y]));
  }

  /** Finds `area`, and takes this face into `sizes`. */
  measure(sizes: FaceSizes): void {
    const { count, points, area } = this;
    const firstX = points[0];
    const firstY = points[1];
    const firstZ = points[2];
    // The corner before, from the first.
    let ux = 0;
    let uy = 0;
    let uz = 0;
    let areaX = 0;
    let areaY = 0;
    let areaZ = 0;
    let shortest = Infinity;
    let widest = 0;
    for (let at = 3; at < 3 * count; at += 3) {
      const vx = points[at] - firstX;
      const vy = points[at + 1] - firstY;
      const vz = points[at + 2] - firstZ;
      areaX += uy * vz - uz * vy;
      areaY += uz * vx - ux * vz;
      areaZ += ux * vy - uy * vx;
      const side = (vx - ux) * (vx - ux) + (vy - uy) * (vy - uy) + (vz - uz) * (vz - uz);
      const span = vx * vx + vy * vy + vz * vz;
      if (side < shortest && side > 0) shortest = side;
      if (span > widest) widest = span;
      ux = vx;
      uy = vy;
      uz = vz;
    }
    const lastSide = ux * ux + uy * uy + uz * uz;
    if (lastSide < shortest && lastSide > 0) shortest = lastSide;
    area[0] = areaX;
    area[1] = areaY;
    area[2] = areaZ;

    const width = Math.sqrt(widest);
    const farthest = Math.max(Math.abs(firstX), Math.abs(firstY), Math.abs(firstZ), width);
    if (shortest < sizes.shortestSquared) sizes.shortestSquared = shortest;
    if (farthest > sizes.farthest) sizes.farthest = farthest;
    if (width > 0 && width < sizes.width) sizes.width = width;
  }
}

/** The lengths by which two faces are compared. They start as Infinity so that the fields hold doubles. */
export class FaceSizes {
  /** The square of the shortest side. */
  shortestSquared = Infinity;
  /** The largest coordinate, roughly, which sets the size of rounding errors. */
  farthest = Infinity;
  /** The lesser of the two faces' widths, roughly. */
  width = Infinity;
  /** How far a height may be off because a face is bent; 0 if both are flat. */
  heightError = Infinity;
  /** A point whose distance is more than this is not wanted, unless it is the deepest. */
  reach = Infinity;

  /** Measures two flat faces, and wants all their points. A half-space's face has no corners. */
  measure(faceA: Outline, faceB: Outline): void {
    this.shortestSquared = this.width = this.reach = Infinity;
    this.farthest = this.heightError = 0;
    if (faceA.count > 0) faceA.measure(this);
    if (faceB.count > 0) faceB.measure(this);
    if (this.width === Infinity) this.width = 0;
  }
}

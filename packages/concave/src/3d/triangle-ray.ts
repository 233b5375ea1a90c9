// A watertight ray-triangle test, after Woop, Benthin and Wald. Each corner is sheared, by itself, into a frame
// in which the ray is the z axis. Triangles that share an edge then compute the same area for it, and rounding
// cannot flip that area's sign, so no ray passes between them.
// assembly/rays.kernel.ts takes the same steps, and gives the same bits.
import { NO_PART } from '@carom/core/internal';

/** A direction shorter than its reciprocal is scaled by this power of two, so that no product underflows. */
const BOOST = 4294967296;

/** An area this small beside the products that it came from has lost 8 bits, so its depth is checked. */
const GRAZING = 1 / 256;

/** An area this small beside those products is all rounding: the ray lies in the triangle's plane. */
const EDGE_ON = 4 * Number.EPSILON;

/** How far boxes are grown, beside a shape's coordinates: far more than a hit can stray from its triangle. */
const SHAPE_PADDING = 1e-11;

/** And beside the ray's origin: some tens of steps of float64. */
const ORIGIN_PADDING = 1e-14;

/** The sheared corners, when the ray grazes: how far each lies to one side of the ray, then along it. */
const outline = new Float64Array(6);

/** Is told each triangle that a walk comes to. */
export interface TriangleVisitor {
  /** It may lower the ray's `time`. */
  visit(ray: TriangleRay, triangle: number): void;
}

/** A ray, and the first triangle that it has hit so far. */
export class TriangleRay {
  readonly origin = new Float64Array(3);
  readonly direction = new Float64Array(3);
  /** The time of the first hit so far, or the latest time that counts. */
  time = Infinity;
  part = NO_PART;
  /** The time at which the ray meets the triangle that `meets` last accepted, and whether that is on an edge. */
  meeting = Infinity;
  isOnEdge = false;
  /** The direction's largest component, without its sign. */
  speed = Infinity;
  /** How far to grow a box, so that no hit within it is culled whatever the order of the walk. */
  padding = Infinity;

  /** The axis along which the ray moves fastest is z. */
  private x = 0;
  private y = 1;
  private z = 2;
  private readonly shear = new Float64Array(3);
  private depth = Infinity;

  /** Readies the ray in `origin`, `direction` and `time` for a shape that lies within `bounds`. */
  aim(bounds: Float64Array): void {
    const { origin, direction, shear } = this;
    let z = Math.abs(direction[1]) > Math.abs(direction[0]) ? 1 : 0;
    if (Math.abs(direction[2]) > Math.abs(direction[z])) z = 2;
    this.x = (z + 1) % 3;
    this.y = (z + 2) % 3;
    this.z = z;
    this.speed = Math.abs(direction[z]);
    shear[0] = direction[this.x];
    shear[1] = direction[this.y];
    shear[2] = direction[z];
    while (shear[2] !== 0 && Math.abs(shear[2]) < 1 / BOOST) for (let i = 0; i < 3; i++) shear[i] *= BOOST;

    let reach = 0;
    for (let i = 0; i < 6; i++) reach += Math.abs(bounds[i]);
    const distance = Math.abs(origin[0]) + Math.abs(origin[1]) + Math.abs(origin[2]);
    this.padding = SHAPE_PADDING * reach + ORIGIN_PADDING * distance;
    this.part = NO_PART;
  }

  /** Keeps a triangle if it is the first hit so far. Of equal hits, the lowest part wins. */
  test(corners: Float64Array, part: number): void {
    if (!this.meets(corners) || this.meeting > this.time) return;
    if (this.meeting === this.time && this.part !== NO_PART && this.part < part) return;
    this.time = this.meeting;
    this.part = part;
  }

  /** Whether the ray meets the triangle with these nine coordinates, at any time from 0 on. */
  meets(corners: Float64Array): boolean {
    const { origin, shear, x, y, z } = this;
    const az = corners[z] - origin[z];
    const bz = corners[3 + z] - origin[z];
    const cz = corners[6 + z] - origin[z];
    // Multiplying through, rather than dividing by the direction, keeps exact touches exact.
    const ax = (corners[x] - origin[x]) * shear[2] - az * shear[0];
    const ay = (corners[y] - origin[y]) * shear[2] - az * shear[1];
    const bx = (corners[3 + x] - origin[x]) * shear[2] - bz * shear[0];
    const by = (corners[3 + y] - origin[y]) * shear[2] - bz * shear[1];
    const cx = (corners[6 + x] - origin[x]) * shear[2] - cz * shear[0];
    const cy = (corners[6 + y] - origin[y]) * shear[2] - cz * shear[1];
    const u = bx * cy - by * cx;
    const v = cx * ay - cy * ax;
    const w = ax * by - ay * bx;
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) return false;

    const area = Math.abs(u + v + w);
    const products = Math.abs(bx * cy) + Math.abs(cx * ay) + Math.abs(ax * by);
    this.depth = (u * az + v * bz + w * cz) / (u + v + w);
    if (area <= GRAZING * products) {
      const isWide =
        Math.max(Math.abs(ax), Math.abs(bx), Math.abs(cx)) >=
        Math.max(Math.abs(ay), Math.abs(by), Math.abs(cy));
      outline[0] = isWide ? ax : ay;
      outline[1] = az;
      outline[2] = isWide ? bx : by;
      outline[3] = bz;
      outline[4] = isWide ? cx : cy;
      outline[5] = cz;
      if (!this.clampDepth(area <= EDGE_ON * products)) return false;
    }
    this.meeting = this.depth / this.direction[z] + 0;
    this.isOnEdge = u === 0 || v === 0 || w === 0;
    return this.meeting >= 0 && this.meeting < Infinity;
  }

  /**
   * Keeps `depth` within the stretch of the ray that crosses `outline`, and returns whether there is one. In the
   * triangle's plane, the hit is the point of that stretch nearest to the ray's origin.
   */
  private clampDepth(isInPlane: boolean): boolean {
    let low = Infinity;
    let high = -Infinity;
    for (let from = 4, to = 0; to < 6; from = to, to += 2) {
      const fromSide = outline[from];
      const toSide = outline[to];
      if (toSide !== 0 && (fromSide === 0 || fromSide < 0 === toSide < 0)) continue;
      const depth =
        toSide === 0
          ? outline[to + 1]
          : (outline[from + 1] * toSide - outline[to + 1] * fromSide) / (toSide - fromSide);
      low = Math.min(low, depth);
      high = Math.max(high, depth);
    }
    this.depth = Math.min(Math.max(isInPlane ? 0 : this.depth, low), high);
    return low <= high;
  }
}

// The overlap of a box's face with any other, as seen along the normal: the commonest patch, and the simplest.
//
// The patch's frame is laid in the box's face, with its heights along the normal. That face is then a rectangle about
// the origin at height 0, and each side of the other is cut to it as in Liang-Barsky line clipping (1984). Points get
// the ids that `overlapFaces` would give them.
import { TRANSLATION } from '@carom/math/internal/3d';
import { pinnedNumbers } from '../../memory/arrays.js';
import { DISTANCE, type FlatPatch, HEIGHT, POINT_SIZE, X, Y } from './flat-patch.js';
import { cornerAt, mergeLast } from './names.js';
import { type FaceSizes, FLUSH_FRACTION, type Outline, PLANE_ROUNDING } from './outline.js';
import { CORNER_FRACTION, cornerFeature, edgeFeature, NO_FEATURE, pointId } from './patch.js';

/** The normal and the other shape's origin, in the box's frame. */
const normal = /* @__PURE__ */ pinnedNumbers(3);
const origin = /* @__PURE__ */ pinnedNumbers(3);

/** The face that a box turns toward a contact. Its lengths start as NaN so that the fields hold doubles. */
export class BoxFace {
  /** 1 if the normal leaves the box, and -1 if it enters. */
  private outward = 1;
  private halfX = NaN;
  private halfY = NaN;
  /** How far it lies from the box's centre. */
  private level = NaN;
  /** A corner is named by the signs of its coordinates: by the face's own bit, and these where x and y are positive. */
  private ownBit = 0;
  private bitX = 0;
  private bitY = 0;

  /**
   * Takes the face that is most nearly square to the normal, and empties a patch with its frame laid in that face.
   *
   * @param fromOther - Receives the transform from the other shape's frame into the patch's.
   */
  load(
    patch: FlatPatch,
    fromOther: Float64Array,
    half: Float64Array,
    outward: number,
    normalInA: Float64Array,
    m: Float64Array,
  ): void {
    const isOfA = outward > 0;
    for (let i = 0; i < 3; i++) {
      const x = m[i];
      const y = m[3 + i];
      const z = m[6 + i];
      normal[i] = isOfA ? normalInA[i] : x * normalInA[0] + y * normalInA[1] + z * normalInA[2];
      origin[i] = isOfA ? m[TRANSLATION + i] : -(x * m[9] + y * m[10] + z * m[11]);
    }
    const alongX = Math.abs(normal[0]);
    const alongY = Math.abs(normal[1]);
    const alongZ = Math.abs(normal[2]);
    const w = alongZ > alongX && alongZ > alongY ? 2 : +(alongY > alongX);
    const u = w === 2 ? 0 : w + 1;
    const v = 3 - w - u;
    const isPositive = +(outward * normal[w] > 0);
    const level = (2 * isPositive - 1) * (this.level = half[w]);
    this.outward = outward;
    this.halfX = half[u];
    this.halfY = half[v];
    this.ownBit = isPositive << w;
    this.bitX = 1 << u;
    this.bitY = 1 << v;

    // A point's height is how far it goes along the normal to meet the face, and its x and y are where it does.
    const scale = 1 / normal[w];
    const normalU = normal[u];
    const normalV = normal[v];
    const { fromA: axes } = patch;
    const row = isOfA ? 3 : 1;
    for (let i = 0, column = 0; i < 3; i++, column += 4 - row) {
      const rise = (fromOther[6 + i] = m[w * row + column] * scale);
      fromOther[i] = m[u * row + column] - rise * normalU;
      fromOther[3 + i] = m[v * row + column] - rise * normalV;
      axes[i] = isOfA ? +(i === u) : m[3 * i + u];
      axes[3 + i] = isOfA ? +(i === v) : m[3 * i + v];
      axes[6 + i] = normalInA[i];
      axes[TRANSLATION + i] = isOfA ? +(i === w) * level : m[3 * i + w] * level + m[TRANSLATION + i];
    }
    const height = (fromOther[TRANSLATION + HEIGHT] = (origin[w] - level) * scale);
    fromOther[TRANSLATION + X] = origin[u] - height * normalU;
    fromOther[TRANSLATION + Y] = origin[v] - height * normalV;
    patch.count = 0;
  }

  /** Takes this face into `sizes`. */
  measure(sizes: FaceSizes): void {
    const { halfX, halfY, level } = this;
    const side = 2 * (halfX < halfY ? halfX : halfY);
    const width = 2 * Math.sqrt(halfX * halfX + halfY * halfY);
    if (side * side < sizes.shortestSquared) sizes.shortestSquared = side * side;
    if (width + level > sizes.farthest) sizes.farthest = width + level;
    if (width < sizes.width || sizes.width === 0) sizes.width = width;
  }

  /** Fills the empty patch from a measured face. A point out of reach is left out, unless it may be the deepest. */
  overlap(out: FlatPatch, other: Outline, sizes: FaceSizes): void {
    out.reserve(2 * other.count + 4);
    const covered = this.cutSides(out, other, sizes);
    if (covered !== 0 && other.count > 2 && other.isFacing()) this.addCorners(out, other, covered, sizes);
  }

  /** Adds the ends of what is left of each of the other's sides. Returns a bit for each own corner within them all. */
  private cutSides(out: FlatPatch, { count, points: corners, ids, area }: Outline, sizes: FaceSizes): number {
    const { halfX, halfY, ownBit, bitX, bitY } = this;
    const isOfA = this.outward > 0;
    const { points, cornerGaps } = out;
    const rounding = PLANE_ROUNDING * sizes.farthest;
    const allowance = rounding + FLUSH_FRACTION * sizes.width;
    const limitX = halfX + allowance;
    const limitY = halfY + allowance;
    const near = CORNER_FRACTION * CORNER_FRACTION * sizes.shortestSquared;
    const winding = area[HEIGHT] < 0 ? -1 : 1;
    let covered = 0b1111;
    let least = Infinity;
    // A bit for each id so far. Most ids find theirs clear, and so are new.
    let seen = 0;
    // A line has one side, and not two.
    for (let tail = count === 2 ? 0 : count - 1, head = +(count === 2); head < count; tail = head++) {
      const tailX = corners[3 * tail + X];
      const tailY = corners[3 * tail + Y];
      const headX = corners[3 * head + X];
      const headY = corners[3 * head + Y];
      const runX = headX - tailX;
      const runY = headY - tailY;
      const spanX = Math.abs(runX);
      const spanY = Math.abs(runY);
      const inside = winding * (runY * tailX - runX * tailY) + rounding * (spanX + spanY);
      const byX = winding * runY * halfX;
      const byY = winding * runX * halfY;
      covered &=
        +(byY - byX <= inside) |
        (+(byY + byX <= inside) << 1) |
        (+(-byY - byX <= inside) << 2) |
        (+(byX - byY <= inside) << 3);

      // Each axis is mirrored, so that the side runs up it.
      const startX = runX < 0 ? -tailX : tailX;
      const startY = runY < 0 ? -tailY : tailY;
      const endX = runX < 0 ? -headX : headX;
      const endY = runY < 0 ? -headY : headY;
      if (startX > limitX || startY > limitY || endX < -limitX || endY < -limitY) continue;
      const enterX = startX >= -limitX ? 0 : endX > -halfX ? (-halfX - startX) / spanX : 1;
      const enterY = startY >= -limitY ? 0 : endY > -halfY ? (-halfY - startY) / spanY : 1;
      const exitX = endX <= limitX ? 1 : startX < halfX ? (halfX - startX) / spanX : 0;
      const exitY = endY <= limitY ? 1 : startY < halfY ? (halfY - startY) / spanY : 0;
      const enter = enterX > enterY ? enterX : enterY;
      const exit = exitX < exitY ? exitX : exitY;
      if ((enter - exit) * (spanX + spanY) > allowance) continue;

      const tailHeight = corners[3 * tail + HEIGHT];
      const rise = corners[3 * head + HEIGHT] - tailHeight;
      const squared = runX * runX + runY * runY;
      // A head that is not cut off comes as the next side's tail.
      for (let end = 0, t = enter; end <= +(exit < 1 || count === 2); end++, t = exit) {
        const height = tailHeight + t * rise;
        const distance = isOfA ? height : 0 - height;
        if (distance < least) least = distance;
        else if (distance > sizes.reach) continue;
        const point = out.count++;
        const x = (points[POINT_SIZE * point + X] = tailX + t * runX);
        const y = (points[POINT_SIZE * point + Y] = tailY + t * runY);
        points[POINT_SIZE * point + HEIGHT] = isOfA ? 0 : height;
        points[POINT_SIZE * point + DISTANCE] = distance;

        const shortX = halfX - Math.abs(x);
        const shortY = halfY - Math.abs(y);
        const ownGap = shortX * shortX + shortY * shortY;
        const otherGap = (t < 0.5 ? t * t : (1 - t) * (1 - t)) * squared;
        const corner = ownBit | (bitX & -(x > 0)) | (bitY & -(y > 0));
        let own = ownGap <= near ? cornerFeature(corner) : NO_FEATURE;
        let others = otherGap <= near ? cornerFeature(ids[t < 0.5 ? tail : head]) : NO_FEATURE;
        if (own === NO_FEATURE && others === NO_FEATURE) {
          own = edgeFeature(corner, corner ^ (shortX < shortY ? bitY : bitX));
          others = edgeFeature(ids[tail], ids[head]);
        }
        cornerGaps[point] = ownGap < otherGap ? ownGap : otherGap;
        const id = (out.ids[point] = pointId(isOfA ? own : others, isOfA ? others : own));
        if (seen & (1 << (id & 31))) mergeLast(out, sizes);
        seen |= 1 << (id & 31);
      }
    }
    return covered;
  }

  /** Adds the corners that have a bit in `covered`, each across from the other face's plane. */
  private addCorners(out: FlatPatch, other: Outline, covered: number, sizes: FaceSizes): void {
    const { halfX, halfY, ownBit, bitX, bitY } = this;
    const isOfA = this.outward > 0;
    const { points: corners, area } = other;
    const { points, cornerGaps } = out;
    const slopeX = area[X] / area[HEIGHT];
    const slopeY = area[Y] / area[HEIGHT];
    for (let i = 0; i < 4; i++) {
      if (!(covered & (1 << i))) continue;
      const point = out.count++;
      const x = (points[POINT_SIZE * point + X] = i & 1 ? halfX : -halfX);
      const y = (points[POINT_SIZE * point + Y] = i & 2 ? halfY : -halfY);
      const height = corners[HEIGHT] - slopeX * (x - corners[X]) - slopeY * (y - corners[Y]);
      points[POINT_SIZE * point + HEIGHT] = isOfA ? 0 : height;
      points[POINT_SIZE * point + DISTANCE] = isOfA ? height : 0 - height;
      cornerGaps[point] = 0;
      const own = cornerFeature(ownBit | (i & 1 ? bitX : 0) | (i & 2 ? bitY : 0));
      const others = cornerAt(other, -1, out, point, sizes);
      out.ids[point] = pointId(isOfA ? own : others, isOfA ? others : own);
      mergeLast(out, sizes);
    }
  }
}

/**
 * The point nearest the origin outside a growing union of rounded convex polygons.
 *
 * Each is the Minkowski difference of two parts, whose border is made of sides and arcs. The point lies at the foot of
 * the origin on one of those, or where two of them cross. So all such places wait in a heap, the nearest first, and each
 * is checked against the union only when its turn comes.
 */
import type { ConvexShape, Polytope, Pose } from '@carom/core/2d';
import { withRoom } from '@carom/core/internal';
import { SlotHeap } from '@carom/core/kit/common';
import type { Obstacles, PlacedPart } from '../pair/space.js';

/** The bound on its work: pairs of sides and arcs that are compared. */
const MAX_WORK = 1_000_000;

// A side's or an arc's row starts with its box. A side has a point and its outward normal; an arc, its centre.
const X = 4;
const Y = 5;
const NORMAL_X = 6;
const NORMAL_Y = 7;
/** 0 for a side. */
const RADIUS = 8;
const CURVE_SIZE = 9;

// A corner of a polygon: where it lies, and then the unit direction and the length of the side that starts there.
const ALONG_X = 2;
const ALONG_Y = 3;
const LENGTH = 4;
const CORNER_SIZE = 5;

/** A part's vertices, from +x toward +y, in the frame of the pair. */
class Core {
  xy = new Float64Array(16);
  count = 0;
  /** The vertex at hand, which is the lowest at first, and how many sides are still to come. */
  at = 0;
  sidesLeft = 0;

  load({ vertices }: Polytope, { position, rotation }: Pose, sign: number): void {
    const xy = (this.xy = withRoom(this.xy, vertices.length));
    this.count = vertices.length >> 1;
    this.sidesLeft = this.count > 1 ? this.count : 0;
    this.at = 0;
    for (let i = 0; i < vertices.length; i += 2) {
      xy[i] = sign * (position[0] + rotation[0] * vertices[i] - rotation[1] * vertices[i + 1]);
      xy[i + 1] = sign * (position[1] + rotation[1] * vertices[i] + rotation[0] * vertices[i + 1]);
      if ((xy[i + 1] - xy[this.at + 1] || xy[i] - xy[this.at]) < 0) this.at = i;
    }
  }

  get next(): number {
    return (this.at + 2) % (2 * this.count);
  }
}

export class RoundedUnion implements Obstacles<2> {
  readonly point = new Float64Array(2);
  readonly normal = new Float64Array(2);
  tolerance = NaN;
  padding = NaN;
  count = 0;

  private readonly a = new Core();
  private readonly b = new Core();
  /** Polygon `i` has the corners from `starts[i]` up to `starts[i + 1]`. */
  private corners = new Float64Array(32 * CORNER_SIZE);
  private starts = new Int32Array(8);
  private radii = new Float64Array(8);
  private curves = new Float64Array(64 * CURVE_SIZE);
  private curveEnd = 0;
  private places = new Float64Array(128);
  private placeCount = 0;
  private readonly heap = new SlotHeap(64);
  /** Nothing nearer than this is outside. */
  private least = NaN;
  /** The place that `offer` takes, and how far `measure` found the point to lie outside a polygon. */
  private x = NaN;
  private y = NaN;
  private gap = NaN;
  private work = 0;

  clear(): void {
    this.count = this.curveEnd = this.placeCount = this.heap.size = this.work = 0;
    this.point[0] = this.point[1] = this.least = 0;
  }

  add(a: PlacedPart<2>, b: PlacedPart<2>): boolean {
    const shapeA = a.shape as ConvexShape;
    const shapeB = b.shape as ConvexShape;
    if (shapeA.polytope === undefined || shapeB.polytope === undefined) return false;
    const polygon = this.count++;
    this.starts = withRoom(this.starts, polygon + 2);
    this.radii = withRoom(this.radii, polygon + 1);
    this.radii[polygon] = shapeA.radius + shapeB.radius + this.padding;
    this.a.load(shapeA.polytope, a.pose, -1);
    this.b.load(shapeB.polytope, b.pose, 1);
    this.sumCores(polygon);
    if (!this.covers(polygon)) return false;

    const older = this.curveEnd;
    this.listCurves(polygon);
    this.work += ((older / CURVE_SIZE) * ((this.curveEnd - older) / CURVE_SIZE)) | 0;
    if (this.work > MAX_WORK) return false;
    for (let curve = older; curve < this.curveEnd; curve += CURVE_SIZE) this.offerCrossings(curve, older);
    return this.findPoint();
  }

  touches(polygon: number): boolean {
    this.measure(polygon);
    return this.gap <= this.tolerance;
  }

  /** Merges the sides of the two cores by their angles, which gives their Minkowski sum. */
  private sumCores(polygon: number): void {
    const { a, b, point } = this;
    const start = this.starts[polygon];
    const corners = (this.corners = withRoom(this.corners, start + (a.count + b.count) * CORNER_SIZE));
    let end = start;
    do {
      corners[end] = a.xy[a.at] + b.xy[b.at] + point[0];
      corners[end + 1] = a.xy[a.at + 1] + b.xy[b.at + 1] + point[1];
      const turn =
        (a.xy[a.next] - a.xy[a.at]) * (b.xy[b.next + 1] - b.xy[b.at + 1]) -
        (a.xy[a.next + 1] - a.xy[a.at + 1]) * (b.xy[b.next] - b.xy[b.at]);
      const takesA = a.sidesLeft > 0 && (b.sidesLeft === 0 || turn >= 0);
      const takesB = b.sidesLeft > 0 && (a.sidesLeft === 0 || turn <= 0);
      let x = 0;
      let y = 0;
      for (let side = takesA ? 0 : 1; side < (takesB ? 2 : 1); side++) {
        const core = side === 0 ? a : b;
        x += core.xy[core.next] - core.xy[core.at];
        y += core.xy[core.next + 1] - core.xy[core.at + 1];
        core.at = core.next;
        core.sidesLeft--;
      }
      const length = (corners[end + LENGTH] = Math.sqrt(x * x + y * y));
      corners[end + ALONG_X] = length > 0 ? x / length : 1;
      corners[end + ALONG_Y] = length > 0 ? y / length : 0;
      if (length > 0 || (end === start && a.sidesLeft + b.sidesLeft === 0)) end += CORNER_SIZE;
    } while (a.sidesLeft + b.sidesLeft > 0);
    this.starts[polygon + 1] = end;
  }

  /** Sets `gap`, which is negative inside, and `normal`, for the point and a polygon. */
  private measure(polygon: number): void {
    const { corners, point, normal, starts } = this;
    let gap = -Infinity;
    for (let at = starts[polygon], before = starts[polygon + 1] - CORNER_SIZE; at < starts[polygon + 1];) {
      const x = point[0] - corners[at];
      const y = point[1] - corners[at + 1];
      const along = x * corners[at + ALONG_X] + y * corners[at + ALONG_Y];
      const isPastBefore = x * corners[before + ALONG_X] + y * corners[before + ALONG_Y] > 0;
      const height = x * corners[at + ALONG_Y] - y * corners[at + ALONG_X];
      // Where the sides are in line but for rounding, a point within may seem to be past both.
      const isOutside =
        height + x * corners[before + ALONG_Y] - y * corners[before + ALONG_X] > -this.tolerance;
      const isOffCorner = at === before || (along < 0 && isPastBefore && isOutside);
      const distance = isOffCorner ? Math.sqrt(x * x + y * y) : -Infinity;
      if (Math.max(height, distance) > gap) {
        const isRadial = distance > Math.max(height, 0);
        gap = Math.max(height, distance);
        normal[0] = isRadial ? x / distance : corners[at + ALONG_Y];
        normal[1] = isRadial ? y / distance : -corners[at + ALONG_X];
      }
      before = at;
      at += CORNER_SIZE;
    }
    this.gap = gap - this.radii[polygon];
  }

  private covers(polygon: number): boolean {
    this.measure(polygon);
    return this.gap < -this.tolerance / 2;
  }

  /** Lists a polygon's sides and arcs, and offers the foot of each. */
  private listCurves(polygon: number): void {
    const { corners, starts } = this;
    const end = starts[polygon + 1];
    this.curves = withRoom(
      this.curves,
      this.curveEnd + 2 * CURVE_SIZE * ((end - starts[polygon]) / CORNER_SIZE),
    );
    for (let at = starts[polygon], before = end - CORNER_SIZE; at < end; before = at, at += CORNER_SIZE) {
      if (this.radii[polygon] > 0) this.addArc(polygon, before, at);
      if (corners[at + LENGTH] > 0) this.addSide(polygon, at);
    }
  }

  private addSide(polygon: number, corner: number): void {
    const { corners, curves, tolerance } = this;
    const at = this.curveEnd;
    const normalX = (curves[at + NORMAL_X] = corners[corner + ALONG_Y]);
    const normalY = (curves[at + NORMAL_Y] = -corners[corner + ALONG_X]);
    for (let axis = 0; axis < 2; axis++) {
      const from = corners[corner + axis] + this.radii[polygon] * curves[at + NORMAL_X + axis];
      const to = from + corners[corner + LENGTH] * corners[corner + ALONG_X + axis];
      curves[at + X + axis] = from;
      curves[at + axis] = Math.min(from, to) - tolerance;
      curves[at + 2 + axis] = Math.max(from, to) + tolerance;
    }
    curves[at + RADIUS] = 0;
    this.curveEnd += CURVE_SIZE;
    const offset = normalX * curves[at + X] + normalY * curves[at + Y];
    this.x = offset * normalX;
    this.y = offset * normalY;
    this.offer(at, at);
  }

  /** The arc round a corner turns from the normal of the side before to that of its own; round a lone one, all the way. */
  private addArc(polygon: number, before: number, corner: number): void {
    const { corners, curves, tolerance } = this;
    const at = this.curveEnd;
    const radius = (curves[at + RADIUS] = this.radii[polygon]);
    for (let side = 0; side < 4; side++) {
      const axis = side & 1;
      const sign = side < 2 ? -1 : 1;
      const isWithin =
        corner === before ||
        (sign * corners[before + ALONG_X + axis] >= 0 && sign * corners[corner + ALONG_X + axis] <= 0);
      const toNormal = axis === 0 ? sign : -sign;
      const reach = isWithin
        ? 1
        : Math.max(toNormal * corners[before + ALONG_Y - axis], toNormal * corners[corner + ALONG_Y - axis]);
      curves[at + side] = corners[corner + axis] + sign * (radius * reach + tolerance);
    }
    const x = (curves[at + X] = corners[corner]);
    const y = (curves[at + Y] = corners[corner + 1]);
    this.curveEnd += CURVE_SIZE;
    const distance = Math.sqrt(x * x + y * y);
    this.x = distance > 0 ? x - radius * (x / distance) : radius * corners[corner + ALONG_Y];
    this.y = distance > 0 ? y - radius * (y / distance) : -radius * corners[corner + ALONG_X];
    this.offer(at, at);
  }

  /** Offers where a curve crosses each of those before `end`. */
  private offerCrossings(curve: number, end: number): void {
    const { curves } = this;
    for (let other = 0; other < end; other += CURVE_SIZE) {
      if (curves[curve] > curves[other + 2] || curves[curve + 2] < curves[other]) continue;
      if (curves[curve + 1] > curves[other + 3] || curves[curve + 3] < curves[other + 1]) continue;
      const wider = curves[curve + RADIUS] > curves[other + RADIUS] ? curve : other;
      const tighter = curve + other - wider;
      if (curves[wider + RADIUS] === 0) this.crossSides(curve, other);
      else if (curves[tighter + RADIUS] === 0) this.crossArc(wider, tighter);
      else this.crossArc(tighter, wider);
    }
  }

  private crossSides(side: number, other: number): void {
    const { curves } = this;
    const alongX = -curves[side + NORMAL_Y];
    const alongY = curves[side + NORMAL_X];
    const height =
      (curves[other + X] - curves[side + X]) * curves[other + NORMAL_X] +
      (curves[other + Y] - curves[side + Y]) * curves[other + NORMAL_Y];
    const along = height / (alongX * curves[other + NORMAL_X] + alongY * curves[other + NORMAL_Y]);
    this.x = curves[side + X] + along * alongX;
    this.y = curves[side + Y] + along * alongY;
    this.offer(side, other);
  }

  /** Two circles cross where either meets their radical axis, so that stands in for a side. */
  private crossArc(arc: number, other: number): void {
    const { curves } = this;
    const radius = curves[arc + RADIUS];
    const otherRadius = curves[other + RADIUS];
    const x = curves[other + X] - curves[arc + X];
    const y = curves[other + Y] - curves[arc + Y];
    const apart = Math.sqrt(x * x + y * y);
    const normalX = otherRadius > 0 ? x / apart : curves[other + NORMAL_X];
    const normalY = otherRadius > 0 ? y / apart : curves[other + NORMAL_Y];
    const height =
      otherRadius > 0
        ? ((apart - otherRadius) * (apart + otherRadius) + radius * radius) / (2 * apart)
        : x * normalX + y * normalY;
    if (!(Math.abs(height) <= radius + this.tolerance)) return;
    const halfChord = Math.sqrt(Math.max((radius - height) * (radius + height), 0));
    for (let sign = -1; sign < 2; sign += 2) {
      this.x = curves[arc + X] + height * normalX - sign * halfChord * normalY;
      this.y = curves[arc + Y] + height * normalY + sign * halfChord * normalX;
      this.offer(arc, other);
    }
  }

  /** Queues the place at hand, if it lies in the boxes of two curves. One that is on neither does no harm. */
  private offer(curve: number, other: number): void {
    const { x, y, heap } = this;
    const distance = Math.sqrt(x * x + y * y);
    if (!this.isInBox(curve) || !this.isInBox(other) || distance < this.least - this.tolerance) return;
    const place = this.placeCount++;
    this.places = withRoom(this.places, 2 * place + 2);
    heap.keys = withRoom(heap.keys, place + 1);
    this.places[2 * place] = x;
    this.places[2 * place + 1] = y;
    heap.keys[place] = distance;
    heap.push(place);
  }

  private isInBox(curve: number): boolean {
    const { curves, x, y } = this;
    return x >= curves[curve] && y >= curves[curve + 1] && x <= curves[curve + 2] && y <= curves[curve + 3];
  }

  private findPoint(): boolean {
    const { heap, point, places } = this;
    while (heap.size > 0) {
      const place = heap.pop();
      point[0] = places[2 * place];
      point[1] = places[2 * place + 1];
      this.least = heap.keys[place];
      let polygon = this.count - 1;
      while (polygon >= 0 && !this.covers(polygon)) polygon--;
      if (polygon < 0) return true;
    }
    return false;
  }
}

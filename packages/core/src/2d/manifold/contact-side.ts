import type { Face, Polygon } from '../../api/shape.js';
import { pinnedNumbers } from '../../memory/arrays.js';
import { isHalfSpace } from '../../pair/checks.js';
import { tolerances } from '../../pair/tolerances.js';
import { PLANE_SIZE } from '../api/planes.js';
import type { ConvexShape, Shape } from '../api/types.js';
import type { Isometry } from '../pair/isometry.js';
import { next as nextIndex, previous as previousIndex, walkToVertex } from '../pair/polygon.js';

/** A half-space's side ends here, far beyond any shape, so that no arithmetic meets an infinity. */
const HALF_SPACE_REACH = 1e100;

/** A feature's number is a vertex's, with a mark if it means the side. Two fit an integer that is never boxed. */
export const FEATURE_BITS = 15;
const SIDE_MARK = 0x4000;
const VERTEX_MASK = 0x3fff;

/** Faces this near in angle count as one side: rounding an outline to float32 bends a side by less. */
export const MAX_BEND = 1e-5;

const { minSquaredLength } = tolerances;
const direction = /* @__PURE__ */ pinnedNumbers(2);
const ends = /* @__PURE__ */ pinnedNumbers(4);
const face: Face = { count: 0, points: new Float64Array(32), ids: new Int32Array(16) };

function isInLine(planes: Float64Array, first: number, second: number): boolean {
  const x = planes[PLANE_SIZE * first] - planes[PLANE_SIZE * second];
  const y = planes[PLANE_SIZE * first + 1] - planes[PLANE_SIZE * second + 1];
  return Math.abs(x) + Math.abs(y) <= MAX_BEND;
}

/** The face of a polygon that best faces `direction`. */
function findBestFace(planes: Float64Array, count: number): number {
  const after = walkToVertex(planes, direction, 0);
  const before = previousIndex(after, count);
  const lean =
    (planes[PLANE_SIZE * after] - planes[PLANE_SIZE * before]) * direction[0] +
    (planes[PLANE_SIZE * after + 1] - planes[PLANE_SIZE * before + 1]) * direction[1];
  return before + (after - before) * +(lean >= 0);
}

/** One end of a side: how far along the contact's normal, and where along its tangent. The fields start as NaN so that they hold doubles. */
class End {
  height = NaN;
  place = NaN;
  /** Its feature number. */
  id = 0;
}

/** The straight stretch of surface that a shape turns toward a contact. */
export class ContactSide {
  /** False for a curve or a lone point, which leaves the other fields unset. */
  isStraight = false;
  /** Whether it joins faces that are not quite in line, and so may bulge between its ends. */
  isBent = false;
  /** The end with the lower place, and the other. */
  readonly low = new End();
  readonly high = new End();
  /** The feature number of what lies between them. */
  id = 0;

  /**
   * @param pose - Carries the shape into the contact's frame.
   * @param outward - 1 if the contact's normal leaves the shape, and -1 if it enters.
   */
  load(shape: Shape, pose: Isometry, outward: number): void {
    const convex = shape as ConvexShape;
    direction[0] = outward * pose.cos;
    direction[1] = -outward * pose.sin;
    this.isBent = this.isStraight = false;
    if (isHalfSpace(shape)) this.loadHalfSpace(pose);
    else if (convex.polytope?.halfExtents) this.loadBox(convex, convex.polytope.halfExtents, pose, outward);
    else if (convex.polytope !== undefined) this.loadPolygon(convex, convex.polytope, pose, outward);
    else this.loadOwnFace(convex, pose, outward);
  }

  private loadHalfSpace(pose: Isometry): void {
    const { low, high } = this;
    this.isStraight = true;
    this.id = SIDE_MARK;
    low.height = high.height = pose.x;
    low.place = -(high.place = HALF_SPACE_REACH);
  }

  /** A box's corners are numbered counter-clockwise from that of +x and -y. */
  private loadBox(shape: ConvexShape, half: Float64Array, pose: Isometry, outward: number): void {
    const isOnY = +(Math.abs(direction[1]) > Math.abs(direction[0]));
    const isNegative = +(direction[isOnY] < 0);
    const x = (1 - 2 * isNegative) * half[0];
    const y = (1 - 2 * isNegative) * half[1];
    ends[0] = x;
    ends[1] = (2 * isOnY - 1) * y;
    ends[2] = (1 - 2 * isOnY) * x;
    ends[3] = y;
    const tail = 2 * isNegative + isOnY;
    this.nameEnds(this.placeEnds(shape, ends, 0, 1, pose, outward), tail, (tail + 1) & 3);
  }

  private loadPolygon(
    shape: ConvexShape,
    { vertices, planes }: Polygon,
    pose: Isometry,
    outward: number,
  ): void {
    const count = vertices.length >> 1;
    if (count === 1) return;
    const best = findBestFace(planes, count);
    let tail = best;
    let head = nextIndex(best, count);
    while (head !== tail && isInLine(planes, best, previousIndex(tail, count)))
      tail = previousIndex(tail, count);
    while (head !== tail && isInLine(planes, best, head)) head = nextIndex(head, count);
    this.isBent = head !== nextIndex(tail, count);
    this.nameEnds(this.placeEnds(shape, vertices, tail, head, pose, outward), tail, head);
  }

  private loadOwnFace(shape: ConvexShape, pose: Isometry, outward: number): void {
    face.count = 0;
    shape.supportingFace?.(face, direction);
    if (face.count < 2) return;
    this.nameEnds(this.placeEnds(shape, face.points, 0, 1, pose, outward), face.ids[0], face.ids[1]);
  }

  /** Makes the ends of two of a shape's points. Returns whether the tail is the low one. */
  private placeEnds(
    { radius }: ConvexShape,
    points: Float64Array,
    tail: number,
    head: number,
    { x, y, cos, sin }: Isometry,
    outward: number,
  ): boolean {
    const tailX = points[2 * tail];
    const tailY = points[2 * tail + 1];
    const headX = points[2 * head];
    const headY = points[2 * head + 1];
    const rise = cos * (headX - tailX) - sin * (headY - tailY);
    const run = sin * (headX - tailX) + cos * (headY - tailY);
    const squared = rise * rise + run * run;
    this.isStraight = squared >= minSquaredLength;

    // The rounding moves the side along its own normal, which may lean from the contact's.
    const isTailLow = !(run < 0);
    const growth = radius === 0 ? 0 : ((isTailLow ? outward : -outward) * radius) / Math.sqrt(squared);
    const first = isTailLow ? this.low : this.high;
    const second = isTailLow ? this.high : this.low;
    first.height = x + cos * tailX - sin * tailY + growth * run;
    first.place = y + sin * tailX + cos * tailY - growth * rise;
    second.height = x + cos * headX - sin * headY + growth * run;
    second.place = y + sin * headX + cos * headY - growth * rise;
    return isTailLow;
  }

  private nameEnds(isTailLow: boolean, tail: number, head: number): void {
    this.id = SIDE_MARK | (tail & VERTEX_MASK);
    this.low.id = (isTailLow ? tail : head) & VERTEX_MASK;
    this.high.id = (isTailLow ? head : tail) & VERTEX_MASK;
  }
}

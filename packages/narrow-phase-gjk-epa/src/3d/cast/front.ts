/**
 * The vertex, edge or triangle of some points that a ball meets first as it moves from the origin along z, and the
 * plane at which it does.
 *
 * Of all the planes that have the points behind them, that is the one which the ball reaches last: a convex program
 * with a constraint for each point, of which three at most are tight. A new point that lies beyond the plane is one of
 * those, as in Seidel 1991, "Small-Dimensional Linear Programming and Convex Hulls Made Easy".
 */
import { pinnedNumbers } from '@carom/core/kit';

/** Most casts take under six points. Only rounding, or hulls of thousands, can lead to this many. */
export const MAX_POINTS = 48;

// Constants of the file, for the speed that `difference.ts` tells of. A point is an offset into `points`.
const points = pinnedNumbers(3 * MAX_POINTS);
const feature = new Int32Array(new ArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
const former = new Int32Array(new ArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
const normal = pinnedNumbers(3);
const weights = pinnedNumbers(3);

class Front {
  readonly points = points;
  /** The first `count` are its points. */
  readonly feature = feature;
  count = 0;
  /** Faces the ball, and is not unit. If the ball passes the points by, its z is 0. */
  readonly normal = normal;
  /** What `weigh` found. */
  readonly weights = weights;
  radius = NaN;
  /** The length that `isPassedBy` and `weigh` allow for rounding. */
  tolerance = NaN;

  /** Adds a point that lies beyond the plane, or the first. */
  add(p: number): void {
    const formerCount = this.count;
    for (let i = 0; i < formerCount; i++) former[i] = feature[i];
    this.meetVertex(p);
    for (let i = 0; i < formerCount; i++) {
      if (!isBeyond(former[i], p)) continue;
      this.meetEdge(p, former[i]);
      for (let j = 0; j < i; j++) if (isBeyond(former[j], p)) this.meetFace(p, former[i], former[j]);
    }
  }

  /** Whether a point lies clearly beyond any of its own, along a `normal` that has been made unit. */
  isPassedBy(p: number): boolean {
    let isPassed = +(this.count === 0);
    for (let i = 0; i < this.count; i++) {
      const x = points[p] - points[feature[i]];
      const y = points[p + 1] - points[feature[i] + 1];
      const z = points[p + 2] - points[feature[i] + 2];
      isPassed |= +(x * normal[0] + y * normal[1] + z * normal[2] > this.tolerance);
    }
    return isPassed !== 0;
  }

  /**
   * Finds the contact as a mean of the feature's points, given a unit `normal` that is not square to z. Returns false
   * if rounding has left it off the feature.
   */
  weigh(): boolean {
    const { count, radius } = this;
    const p = feature[0];
    const q = feature[+(count > 1)];
    const r = feature[count - 1];
    const x = -radius * normal[0] - points[p];
    const y = -radius * normal[1] - points[p + 1];
    const ux = points[q] - points[p];
    const uy = points[q + 1] - points[p + 1];
    const vx = points[r] - points[p];
    const vy = points[r + 1] - points[p + 1];
    let u = 0;
    let v = 0;
    if (count === 2) u = (x * ux + y * uy) / (ux * ux + uy * uy);
    if (count === 3) {
      u = (x * vy - y * vx) / (ux * vy - uy * vx);
      v = (ux * y - uy * x) / (ux * vy - uy * vx);
    }
    weights[1] = u = Math.max(0, Math.min(u, 1));
    weights[2] = v = Math.max(0, Math.min(v, 1 - u));
    weights[0] = 1 - u - v;
    return Math.abs(u * ux + v * vx - x) + Math.abs(u * uy + v * vy - y) <= this.tolerance;
  }

  private meetVertex(p: number): void {
    feature[0] = p;
    this.count = 1;
    const x = (normal[0] = -points[p]);
    const y = (normal[1] = -points[p + 1]);
    const room = this.radius * this.radius - (x * x + y * y);
    normal[2] = -Math.sqrt((room + Math.abs(room)) / 2);
  }

  /** Meets the whole line through two points. */
  private meetEdge(p: number, q: number): void {
    feature[1] = q;
    this.count = 2;
    const x = points[q] - points[p];
    const y = points[q + 1] - points[p + 1];
    const z = points[q + 2] - points[p + 2];
    const across = x * x + y * y;
    const aside = x * points[p + 1] - y * points[p];
    const room = this.radius * this.radius * across - aside * aside;
    const back = Math.sqrt((room + Math.abs(room)) / (2 * (across + z * z)));
    normal[0] = aside * y + back * x * z;
    normal[1] = back * y * z - aside * x;
    normal[2] = -back * across;
  }

  /** Meets the whole plane through three points. */
  private meetFace(p: number, q: number, r: number): void {
    feature[2] = r;
    this.count = 3;
    const ux = points[q] - points[p];
    const uy = points[q + 1] - points[p + 1];
    const uz = points[q + 2] - points[p + 2];
    const vx = points[r] - points[p];
    const vy = points[r + 1] - points[p + 1];
    const vz = points[r + 2] - points[p + 2];
    const z = ux * vy - uy * vx;
    const sign = 1 - 2 * +(z > 0);
    normal[0] = sign * (uy * vz - uz * vy);
    normal[1] = sign * (uz * vx - ux * vz);
    normal[2] = sign * z;
  }
}

/** Whether `q` lies beyond the plane through `p`. */
function isBeyond(q: number, p: number): boolean {
  const x = points[q] - points[p];
  const y = points[q + 1] - points[p + 1];
  const z = points[q + 2] - points[p + 2];
  return x * normal[0] + y * normal[1] + z * normal[2] > 0;
}

export type { Front };
export const front = new Front();

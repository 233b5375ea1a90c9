// The overlap of two convex outlines in the plane, in time linear in their corners.
//
// As in Sutherland-Hodgman clipping ("Reentrant Polygon Clipping", 1974), each side of one outline, the window, cuts the
// other. But that one is a linked ring, and a cut looks only at the corners that it removes: they surround the corner
// that lies farthest out, which moves on round the ring as the sides turn, like a rotating caliper.
import { withRoom } from '../../memory/arrays.js';
import { HEIGHT, X, Y } from './flat-patch.js';
import { type FaceSizes, FLUSH_FRACTION, type Outline, PLANE_ROUNDING } from './outline.js';

// The links of a corner. Its side is the one that leaves it: `i` of the subject, or `~i` of the window.
export const NEXT = 0;
export const PREVIOUS = 1;
export const SIDE = 2;

/** What is left of an outline, the subject, as it is cut. A corner is known by where it starts in both arrays. */
export class Ring {
  /** How many corners are linked. */
  count = 0;
  /** One of them. */
  start = 0;
  /** The x, y and height of each corner. */
  points = new Float64Array(3 * 32);
  links = new Int32Array(3 * 32);

  /** Leaves the part of `subject` that lies within `window`, which must have an area. */
  clip(subject: Outline, window: Outline, sizes: FaceSizes): void {
    this.load(subject, 2 * window.count);
    const { points, links } = this;
    const { count: sideCount, points: corners } = window;
    const allowance = FLUSH_FRACTION * sizes.width + PLANE_ROUNDING * sizes.farthest;
    const isReversed = window.area[HEIGHT] < 0;
    let { count } = this;
    let unused = 3 * count;
    let outermost = 0;
    let isFirst = true;

    for (let i = 0; i < sideCount; i++) {
      // The sides are taken counter-clockwise, as the ring is linked.
      const side = isReversed ? sideCount - 1 - i : i;
      const after = side + 1 === sideCount ? 0 : side + 1;
      const tail = 3 * (isReversed ? after : side);
      const head = 3 * (isReversed ? side : after);
      const nx = corners[head + Y] - corners[tail + Y];
      const ny = corners[tail + X] - corners[head + X];
      const offset = nx * corners[tail + X] + ny * corners[tail + Y];
      const slack = (Math.abs(nx) + Math.abs(ny)) * allowance;
      if (slack === 0) continue;

      // Climb on past corners that only rounding sets lower. The first side has no start, and tries them all.
      let most = nx * points[outermost + X] + ny * points[outermost + Y] - offset;
      for (let tried = 1, at = outermost; tried < count; tried++) {
        at = links[at + NEXT];
        const outside = nx * points[at + X] + ny * points[at + Y] - offset;
        if (outside > most) {
          most = outside;
          outermost = at;
        } else if (outside < most - slack && !isFirst) break;
      }
      isFirst = false;
      if (most <= slack) continue;

      // Each way round, drop the corners that lie outside, and put one where the outline crosses the side.
      for (let way = NEXT; way <= PREVIOUS; way++) {
        let last = outermost;
        let lastOutside = most;
        let kept = links[last + way];
        let outside = nx * points[kept + X] + ny * points[kept + Y] - offset;
        while (outside > slack) {
          if (--count === 0) {
            this.count = 0;
            return;
          }
          last = kept;
          lastOutside = outside;
          kept = links[last + way];
          outside = nx * points[kept + X] + ny * points[kept + Y] - offset;
        }
        const t = outside < 0 ? outside / (outside - lastOutside) : 0;
        const added = unused + 3 * way;
        points[added + X] = points[kept + X] + t * (points[last + X] - points[kept + X]);
        points[added + Y] = points[kept + Y] + t * (points[last + Y] - points[kept + Y]);
        points[added + HEIGHT] = points[kept + HEIGHT] + t * (points[last + HEIGHT] - points[kept + HEIGHT]);
        links[added + way] = kept;
        links[kept + (way ^ 1)] = added;
        links[added + (way ^ 1)] = unused + 3 * (way ^ 1);
        links[added + SIDE] = way === NEXT ? links[last + SIDE] : ~side;
      }
      outermost = unused;
      unused += 6;
      count++;
    }
    this.count = count;
    this.start = outermost;
  }

  /** Links an outline's corners counter-clockwise, and makes room for more. */
  private load({ count, points: corners, area }: Outline, extra: number): void {
    if (3 * (count + extra) > this.links.length) {
      this.points = withRoom(this.points, 3 * (count + extra));
      this.links = withRoom(this.links, 3 * (count + extra));
    }
    const { points, links } = this;
    const forward = area[HEIGHT] < 0 ? PREVIOUS : NEXT;
    for (let corner = 0, before = count - 1; corner < count; before = corner++) {
      const at = 3 * corner;
      points[at + X] = corners[at + X];
      points[at + Y] = corners[at + Y];
      points[at + HEIGHT] = corners[at + HEIGHT];
      links[3 * before + forward] = at;
      links[at + (forward ^ 1)] = 3 * before;
      links[at + SIDE] = forward === NEXT ? corner : before;
    }
    this.count = count;
  }
}

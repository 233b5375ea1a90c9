// Reads a polygon's outline and holes, and finds where they intersect or touch, by testing the edges whose
// boxes meet in a BVH.
import { StaticBvh } from '@carom/broad-phase/2d';
import { CaromError, createIdList, type PointLayout } from '@carom/core/2d';
import { checkLimit, invalid, MAX_POINTS, readPoints } from '@carom/math/internal';
import { distanceToSide, pickPoints, spreadOf, turnOf } from '@carom/shapes/internal';

/** One closed loop of an outline. */
interface Ring {
  /** What the caller knows it as: `points` or `holes[i]`. */
  readonly name: string;
  /** Its points, as given, are the outline's from `first` up to, but not including, `end`. */
  readonly first: number;
  readonly end: number;
  /** Those of its points that do not repeat the next, in the caller's order. */
  readonly corners: number[];
  /** Positive if it turns from +x toward +y. */
  readonly area: number;
}

/** A region's outer ring and then its holes. Points are known by their index in `xy`. */
export interface Outline {
  readonly xy: Float64Array;
  readonly rings: Ring[];
  /** Points that lie within this of each other, or of an edge, are taken to touch. */
  readonly rounding: number;
}

function ringOf({ xy, rounding }: Outline, name: string, first: number, end: number): Ring {
  const corners: number[] = [];
  let area = 0;
  for (let point = first; point < end; point++) {
    const next = point + 1 < end ? point + 1 : first;
    if (distanceToSide(xy, point, next, next) > rounding) corners.push(point);
    area += turnOf(xy, first, point, next) / 2;
  }
  return { name, first, end, corners, area };
}

/** Copies an outline and its holes, each typed in any way, or throws. */
export function readOutline(points: unknown, holes: unknown = [], layout?: PointLayout): Outline {
  if (!Array.isArray(holes)) throw invalid('holes', 'an array of outlines', holes);
  const names = ['points', ...Array.from(holes, (_, i) => `holes[${i}]`)];
  const lists = [points, ...holes].map((list, i) => readPoints(list, 2, names[i], layout));
  const length = lists.reduce((sum, list) => sum + list.length, 0);
  checkLimit(length / 2, MAX_POINTS, 'points');

  const xy = new Float64Array(length);
  const starts = [0];
  lists.forEach((list, i) => {
    xy.set(list, 2 * starts[i]);
    starts.push(starts[i] + list.length / 2);
  });
  const outline: Outline = { xy, rings: [], rounding: spreadOf(xy, 2).rounding };
  names.forEach((name, i) => outline.rings.push(ringOf(outline, name, starts[i], starts[i + 1])));
  return outline;
}

/** The two ends of each edge of the outer ring, or its one point twice. */
export function outerEdges({ xy, rings: [{ corners }] }: Outline): Float64Array[] {
  const loop = corners.length > 0 ? corners : [0];
  return loop.map((tail, i) => pickPoints(xy, [tail, loop[(i + 1) % loop.length]], 2));
}

/** A stretch of an edge shorter than this many roundings has no middle that is clear of its ends. */
const SHORTEST_STRETCH = 16;

interface Edge {
  readonly ring: Ring;
  readonly tail: number;
  readonly head: number;
  /** 1 if the solid lies to its left, and -1 if to its right. */
  readonly sense: number;
  /** Where other edges touch it, as a fraction of the way from tail to head. */
  readonly touches: { fraction: number; other: Edge }[];
}

/** How an outline's rings meet. */
interface Inspection {
  /** Set if it crosses itself, or has a hole astray. */
  readonly error: CaromError | undefined;
  readonly touchesItself: boolean;
}

function nameOf({ ring, tail }: Edge): string {
  return `edge ${tail - ring.first} of ${ring.name}`;
}

/**
 * Checks that an outline winds once around its region and never around anything else. Rings may touch
 * themselves and each other, at points or along edges, so long as they do not pass through.
 */
export function inspectOutline({ xy: points, rings, rounding }: Outline): Inspection {
  /** The outline's points, and a spare one at index `probe`. */
  const xy = new Float64Array(points.length + 2);
  xy.set(points);
  const probe = points.length / 2;
  const edges = rings.flatMap((ring, i) => {
    const sense = ring.area >= 0 === (i === 0) ? 1 : -1;
    const { corners } = ring;
    return corners.map((tail, j): Edge => ({
      ring,
      tail,
      head: corners[(j + 1) % corners.length],
      sense,
      touches: [],
    }));
  });
  const tree = new StaticBvh(edges.flatMap(boxOf));
  const found = createIdList();
  return { error: findFault(), touchesItself: edges.some((edge) => edge.touches.length > 0) };

  function findFault(): CaromError | undefined {
    for (const [i, edge] of edges.entries()) {
      for (const j of tree.query(found, boxOf(edge))) {
        if (j > i && crosses(edge, edges[j]))
          return crossing(edge, edges[j], fractionAtCrossing(edge, edges[j]));
      }
    }
    // Every patch that the rings mark off is beside a touch, or has a whole ring as its border.
    for (const edge of edges) {
      const error = edge.touches.length > 0 ? checkBesideTouches(edge) : undefined;
      if (error) return error;
    }
    const stray = edges.find(
      (edge) => edge.tail === edge.ring.corners[0] && edge.touches.length === 0 && !isSoundAt(edge, 0.5),
    );
    if (!stray) return undefined;
    const problem = `${stray.ring.name} does not lie within the solid: it is outside points, or inside another hole`;
    return new CaromError('INVALID_GEOMETRY', `${problem}. Make an island a shape of its own.`);
  }

  function boxOf({ tail, head }: Edge): number[] {
    const low = (axis: number): number => Math.min(xy[2 * tail + axis], xy[2 * head + axis]) - rounding;
    const high = (axis: number): number => Math.max(xy[2 * tail + axis], xy[2 * head + axis]) + rounding;
    return [low(0), low(1), high(0), high(1)];
  }

  function stepOf({ tail, head }: Edge, axis: number): number {
    return xy[2 * head + axis] - xy[2 * tail + axis];
  }

  /** Notes where the ends of `other` touch `edge`, other than by following it. Returns whether they meet it at all. */
  function noteTouches(edge: Edge, other: Edge): boolean {
    const { tail, head } = edge;
    const ends = [other.tail, other.head].filter((end) => distanceToSide(xy, end, tail, head) <= rounding);
    for (const end of ends) {
      if (end === tail || end === head) continue;
      edge.touches.push({
        fraction: distanceToSide(xy, end, tail, tail) / distanceToSide(xy, head, tail, tail),
        other,
      });
    }
    return ends.length > 0;
  }

  function crosses(a: Edge, b: Edge): boolean {
    const meets = [noteTouches(a, b), noteTouches(b, a)];
    return !meets.includes(true) && straddles(a, b) && straddles(b, a);
  }

  function straddles(edge: Edge, { tail, head }: Edge): boolean {
    return turnOf(xy, tail, head, edge.tail) > 0 !== turnOf(xy, tail, head, edge.head) > 0;
  }

  function fractionAtCrossing(edge: Edge, { tail, head }: Edge): number {
    const before = turnOf(xy, tail, head, edge.tail);
    return before / (before - turnOf(xy, tail, head, edge.head));
  }

  function checkBesideTouches(edge: Edge): CaromError | undefined {
    const touches = edge.touches.sort((a, b) => a.fraction - b.fraction);
    const length = distanceToSide(xy, edge.head, edge.tail, edge.tail);
    for (let i = 0; i <= touches.length; i++) {
      const [from, to] = [touches[i - 1]?.fraction ?? 0, touches[i]?.fraction ?? 1];
      if ((to - from) * length <= SHORTEST_STRETCH * rounding || isSoundAt(edge, (from + to) / 2)) continue;
      const { other, fraction } = touches[Math.max(i - 1, 0)];
      return crossing(edge, other, fraction);
    }
    return undefined;
  }

  /** Whether the outline winds 0 or 1 times on each side of a point of an edge, by counting along a ray from it. */
  function isSoundAt(edge: Edge, fraction: number): boolean {
    const point = pointOn(edge, fraction);
    xy.set(point, 2 * probe);
    const along = Math.abs(stepOf(edge, 1)) >= Math.abs(stepOf(edge, 0)) ? 0 : 1;
    const across = 1 - along;
    let beyond = 0;
    let here = 0;
    for (const i of tree.query(found, [...point, ...point.with(along, Infinity)])) {
      const { tail, head, sense } = edges[i];
      const isRising = xy[2 * head + across] > point[across];
      if (isRising === xy[2 * tail + across] > point[across]) continue;
      const way = isRising === (along === 0) ? 1 : -1;
      if (distanceToSide(xy, probe, tail, head) <= 2 * rounding) here += way * sense;
      else if (way * turnOf(xy, tail, head, probe) > 0) beyond += way * sense;
    }
    return [beyond, beyond + here].every((winding) => winding === 0 || winding === 1);
  }

  function pointOn(edge: Edge, fraction: number): number[] {
    return [0, 1].map((axis) => xy[2 * edge.tail + axis] + fraction * stepOf(edge, axis));
  }

  function crossing(a: Edge, b: Edge, fraction: number): CaromError {
    const [first, second] = a.tail < b.tail ? [a, b] : [b, a];
    const place = pointOn(a, fraction).map((value) => Number(value.toPrecision(12)));
    const problem = `The outline crosses itself: ${nameOf(first)} meets ${nameOf(second)} at (${place.join(', ')})`;
    return new CaromError(
      'INVALID_GEOMETRY',
      `${problem}. Reorder its points, or split it there. Edge i starts at point i.`,
    );
  }
}

/**
 * Turns any rings into a planar graph, whose edges meet only at their ends and know the winding number on each side.
 *
 * A line sweeps from -x to +x, and up each upright, holding the edges that it meets in order. Two can cross only after
 * they have been neighbours there (Bentley and Ottmann 1979), so n points with k crossings take O((n + k) log n).
 *
 * One rule deals with rounding: an edge that passes within a tolerance of a vertex is cut there, and a crossing is only
 * one more vertex. That can bend one edge across another, so the result is not trusted until an exact predicate
 * (Shewchuk 1997) has shown it to be planar. If it is not, the sweep starts again with a wider tolerance.
 *
 * No library serves here. clipper2-ts 2.0, libtess 1.2, jsts 2.12's snap rounder and sweepline-intersections 2.0 take
 * quadratic time on a star, and the first fills some rings wrongly where edges overlap. @velipso/polybool 2.0 and
 * martinez-polygon-clipping 0.8 have no nonzero rule. polygon-clipping 0.15, polyclip-ts 0.16 and @turf/unkink-polygon 7.5
 * throw on some rings.
 */
import { spreadOf } from '@carom/shapes/internal';
import { orient2d } from 'robust-predicates';
import TinyQueue from 'tinyqueue';
import { cut, firstOf, itemsOf, join, lastOf, type Sequence, single } from './sequence.js';

/** Closed loops of points. Ring `i` has the points from `starts[i]` up to, but not including, `starts[i + 1]`. */
export interface Rings {
  readonly xy: Float64Array;
  readonly starts: readonly number[];
}

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Vertex extends Point {
  /** Its place in the order of the sweep; -1 until it is reached. */
  index: number;
  /** The edges that end and that start here, from the lowest up. */
  ending: Edge[];
  starting: Edge[];
  /** The edges that pass next below it and above it. */
  under: Edge | undefined;
  over: Edge | undefined;
  /** The two edges that made it by crossing, if it is no point of a ring. */
  readonly crossing: readonly [Edge, Edge] | undefined;
}

/** It runs in the order of the sweep. The side above an upright one is that of -x. */
export interface Edge {
  readonly tail: Vertex;
  head: Vertex;
  /** The point at which the ring's edge starts that it is a piece of; one of them, where several overlap. */
  readonly source: number;
  /** How much the winding number rises from below it to above it, and what it is there. */
  rise: number;
  winding: number;
}

export interface Arrangement {
  /** In the order of the sweep. */
  readonly vertices: readonly Vertex[];
  /** The crossing that was one too many, at which the sweep gave up. */
  readonly excess: Vertex | undefined;
}

/** How much wider the tolerance is for each new start. */
const WIDENING = 4;

/** `senses` has -1 for each ring that is to count as if it ran the other way. */
export function arrange(rings: Rings, maxCrossings: number, senses: readonly number[] = []): Arrangement {
  for (let tolerance = spreadOf(rings.xy, 2).rounding; ; tolerance *= WIDENING) {
    const arrangement = new Sweep(rings, senses, tolerance).run(maxCrossings);
    if (arrangement) return arrangement;
  }
}

function vertexAt(x: number, y: number, crossing?: [Edge, Edge]): Vertex {
  return { x, y, index: -1, ending: [], starting: [], under: undefined, over: undefined, crossing };
}

function addEdge(tail: Vertex, head: Vertex, rise: number, source: number): void {
  tail.starting.push({ tail, head, source, rise, winding: 0 });
}

/** Negative if the sweep reaches `a` first. */
function compare(a: Point, b: Point): number {
  return a.x - b.x || a.y - b.y;
}

/** How far a point lies above an edge's line, times the edge's length. Its sign is exact. */
function heightOver({ tail, head }: Edge, { x, y }: Point): number {
  return orient2d(head.x, head.y, tail.x, tail.y, x, y);
}

/**
 * If this holds of every vertex, no edges cross: two neighbours are then in order both where they became neighbours and
 * where they ceased to be, and the first crossing would have to be of neighbours (Shamos and Hoey 1976).
 */
function liesBetweenNeighbors(vertex: Vertex): boolean {
  const { under, over } = vertex;
  return (!under || heightOver(under, vertex) > 0) && (!over || heightOver(over, vertex) < 0);
}

/**
 * The values that one coordinate takes, with those that lie within the tolerance made one. That welds vertices, and
 * stands an edge upright that is nearly so, which the sweep would otherwise pass before it met what touches it.
 */
class Axis {
  readonly values: number[] = [];

  constructor(xy: Float64Array, axis: number, tolerance: number) {
    let last = -Infinity;
    for (const value of xy.filter((_, i) => i % 2 === axis).sort()) {
      if (value - last > tolerance) this.values.push((last = value));
    }
  }

  /** The index of the last value that is no greater than this one, or 0. */
  rankOf(value: number): number {
    let low = 0;
    for (let high = this.values.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.values[middle] <= value) low = middle;
      else high = middle;
    }
    return low;
  }

  snap(value: number, reach: number): number {
    const near = this.values[this.rankOf(value + reach)];
    return Math.abs(near - value) <= reach ? near : value;
  }
}

class Sweep {
  /** Points that lie within this of each other, or of an edge, are taken to touch. */
  private readonly tolerance: number;
  private readonly xs: Axis;
  private readonly ys: Axis;
  /** A crossing waits for a ring's point at the same place, which makes it needless. */
  private readonly queue = new TinyQueue<Vertex>([], (a, b) => compare(a, b) || +!b.crossing - +!a.crossing);
  private readonly vertices: Vertex[] = [];
  private line: Sequence<Edge> = undefined;

  constructor({ xy, starts }: Rings, senses: readonly number[], tolerance: number) {
    this.tolerance = tolerance;
    this.xs = new Axis(xy, 0, tolerance);
    this.ys = new Axis(xy, 1, tolerance);
    const welded = this.weld(xy);
    for (let ring = 0; ring + 1 < starts.length; ring++) {
      const sense = senses[ring] ?? 1;
      for (let point = starts[ring]; point < starts[ring + 1]; point++) {
        const from = welded[point];
        const to = welded[point + 1 < starts[ring + 1] ? point + 1 : starts[ring]];
        if (compare(from, to) < 0) addEdge(from, to, sense, point);
        else if (from !== to) addEdge(to, from, -sense, point);
      }
    }
  }

  /** Queues a vertex for each place, and returns that of each point. */
  private weld(xy: Float64Array): Vertex[] {
    const { xs, ys } = this;
    const byPlace = new Map<number, Vertex>();
    return Array.from({ length: xy.length / 2 }, (_, point) => {
      const [column, row] = [xs.rankOf(xy[2 * point]), ys.rankOf(xy[2 * point + 1])];
      const place = column * ys.values.length + row;
      let vertex = byPlace.get(place);
      if (vertex === undefined) {
        byPlace.set(place, (vertex = vertexAt(xs.values[column], ys.values[row])));
        this.queue.push(vertex);
      }
      return vertex;
    });
  }

  /** Returns undefined if the order came into doubt. */
  run(maxCrossings: number): Arrangement | undefined {
    const { vertices, queue } = this;
    let crossings = 0;
    for (let vertex = queue.pop(); vertex; vertex = queue.pop()) {
      // Where one of two edges has been cut since, its remainder was tested anew.
      if (vertex.crossing?.some((edge) => edge.head.index >= 0)) continue;
      if (vertex.crossing && ++crossings > maxCrossings) return { vertices, excess: vertex };
      if (!this.pass(vertex)) return undefined;
    }
    return this.line === undefined && vertices.every(liesBetweenNeighbors)
      ? { vertices, excess: undefined }
      : undefined;
  }

  /** Ends the edges that reach a vertex, and puts those that leave it in their place. Returns false if in doubt. */
  private pass(vertex: Vertex): boolean {
    const [below, rest] = cut(this.line, (edge) => this.sideOf(edge, vertex) > 0);
    const [through, above] = cut(rest, (edge) => this.sideOf(edge, vertex) === 0);
    vertex.ending = itemsOf(through);
    for (const edge of vertex.ending) {
      if (edge.head.index >= 0 || this.sideOf(edge, vertex) !== 0) return false;
      if (edge.head !== vertex) addEdge(vertex, edge.head, edge.rise, edge.source);
      edge.head = vertex;
    }
    if (vertex.crossing?.some((edge) => edge.head !== vertex)) return false;
    vertex.index = this.vertices.push(vertex) - 1;
    const under = (vertex.under = lastOf(below));
    const over = (vertex.over = firstOf(above));
    vertex.starting = this.fanOf(vertex.starting);

    let fan: Sequence<Edge>;
    let winding = under?.winding ?? 0;
    for (const edge of vertex.starting) {
      edge.winding = winding += edge.rise;
      fan = join(fan, single(edge));
    }
    this.line = join(join(below, fan), above);
    return (
      this.queueCrossing(under, vertex.starting[0] ?? over, vertex) &&
      this.queueCrossing(vertex.starting.at(-1), over, vertex)
    );
  }

  /** 1 if a point lies above an edge, -1 if below, and 0 if it touches. */
  private sideOf(edge: Edge, point: Point): number {
    const { tail, head } = edge;
    if (point === head) return 0;
    const [stepX, stepY] = [head.x - tail.x, head.y - tail.y];
    const [x, y] = [point.x - tail.x, point.y - tail.y];
    const fraction = Math.min(1, Math.max(0, (x * stepX + y * stepY) / (stepX * stepX + stepY * stepY) || 0));
    const [offX, offY] = [x - fraction * stepX, y - fraction * stepY];
    if (offX * offX + offY * offY <= this.tolerance * this.tolerance) return 0;
    return heightOver(edge, point) > 0 ? 1 : -1;
  }

  /** Sorts the edges that leave a vertex from the lowest up. Of two that overlap, the shorter stands for both. */
  private fanOf(edges: Edge[]): Edge[] {
    const fan: Edge[] = [];
    for (const edge of edges.sort((a, b) => heightOver(b, a.head) || compare(b.head, a.head))) {
      const last = fan.at(-1);
      const [short, long] = last && compare(last.head, edge.head) < 0 ? [last, edge] : [edge, last];
      if (long === undefined || this.sideOf(long, short.head) !== 0) {
        fan.push(edge);
        continue;
      }
      if (long.head !== short.head) addEdge(short.head, long.head, long.rise, long.source);
      short.rise += long.rise;
      fan[fan.length - 1] = short;
    }
    return fan;
  }

  /** Queues the point where two new neighbours cross, if they do. Returns false if it cannot be put in order. */
  private queueCrossing(lower: Edge | undefined, upper: Edge | undefined, now: Vertex): boolean {
    if (lower === undefined || upper === undefined) return true;
    const [short, long] = compare(lower.head, upper.head) < 0 ? [lower, upper] : [upper, lower];
    const { tail, head } = short;
    if (this.sideOf(long, head) !== (short === lower ? 1 : -1)) return true;

    const fraction = heightOver(long, tail) / (heightOver(long, tail) - heightOver(long, head));
    const [x, y] = [tail.x + fraction * (head.x - tail.x), tail.y + fraction * (head.y - tail.y)];
    const reach = this.tolerance / 2;
    const snapped = { x: this.xs.snap(x, reach), y: this.ys.snap(y, reach) };
    // On a steep edge, rounding can put the point behind the sweep or past the end.
    const margin = Math.min(reach, (head.x - now.x) / 2);
    const nudged = { x: Math.min(Math.max(x, now.x + margin / 8), head.x - margin), y };
    const point = [snapped, nudged].find((point) => compare(now, point) < 0 && compare(point, head) < 0);
    if (point) this.queue.push(vertexAt(point.x, point.y, [lower, upper]));
    return point !== undefined;
  }
}

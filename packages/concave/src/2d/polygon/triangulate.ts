/**
 * Triangulates the inside of an arrangement, in O(n log n).
 *
 * The vertices are taken in the order of the sweep, and each cuts off all the triangles that it can see behind it, as
 * in a monotone polygon (Garey, Johnson, Preparata and Tarjan 1978). That leaves slivers, so diagonals are then flipped
 * toward the Delaunay triangulation (Lawson 1977).
 */
import { orient2d } from 'robust-predicates';
import type { Edge, Vertex } from './arrangement.js';

/** Triangles that turn from +x toward +y. Half-edge `i` is of triangle `i / 3`, and starts at vertex `tails[i]`. */
export interface Triangulation {
  readonly xy: Float64Array;
  readonly tails: number[];
  /** For each half-edge, the one that runs the other way, or `NO_TWIN` on the outline. */
  readonly twins: Int32Array;
}

export const NO_TWIN = -1;

/** Four corners that are within this share of lying on one circle keep their diagonal, lest it flip for ever. */
const COCIRCULAR = 1e-6;

/**
 * What is not yet cut up between two neighbours on the sweep line. It is bounded behind by two concave chains of
 * vertices, which run from the tails of the upper and the lower edge to the last vertex that was met.
 */
interface Funnel {
  fromLower: number[];
  fromUpper: number[];
}

/** Twice the area of a triangle, positive if it turns from +x toward +y. Its sign is exact. */
export function turnAt(xy: Float64Array, a: number, b: number, c: number): number {
  return orient2d(xy[2 * c], xy[2 * c + 1], xy[2 * b], xy[2 * b + 1], xy[2 * a], xy[2 * a + 1]);
}

export function nextInTriangle(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}

export function triangulate(
  vertices: readonly Vertex[],
  isInside: (winding: number) => boolean,
): Triangulation {
  const xy = new Float64Array(2 * vertices.length);
  for (const { x, y, index } of vertices) [xy[2 * index], xy[2 * index + 1]] = [x, y];
  const tails = cutFunnels(xy, vertices, isInside);
  const triangulation = { xy, tails, twins: pairEdges(tails, vertices.length) };
  flipSlivers(triangulation);
  return triangulation;
}

function cutFunnels(
  xy: Float64Array,
  vertices: readonly Vertex[],
  isInside: (winding: number) => boolean,
): number[] {
  const tails: number[] = [];
  /** By the edge below each. What is outside has none. */
  const funnels = new Map<Edge | undefined, Funnel | undefined>();

  /** Cuts off the links at the end of a chain that face a vertex, which lies above the chain if `sense` is 1. */
  function cutVisible(chain: number[], vertex: number, sense: number, isAllVisible: boolean): void {
    while (chain.length > 1) {
      const [before, last] = [chain[chain.length - 2], chain[chain.length - 1]];
      if (!isAllVisible && sense * turnAt(xy, last, vertex, before) <= 0) return;
      tails.push(vertex, sense > 0 ? before : last, sense > 0 ? last : before);
      chain.pop();
    }
  }

  /** Takes in a vertex on a funnel's lower edge, if `sense` is 1, or on its upper one. */
  function advance(funnel: Funnel | undefined, vertex: number, sense: number): Funnel | undefined {
    if (funnel === undefined) return undefined;
    const [near, far] =
      sense > 0 ? [funnel.fromLower, funnel.fromUpper] : [funnel.fromUpper, funnel.fromLower];
    // The near chain is cut off whole, which leaves the vertex joined to the far one.
    cutVisible(near, vertex, -sense, true);
    cutVisible(far, vertex, sense, false);
    far.push(vertex);
    return sense > 0 ? { fromLower: [vertex], fromUpper: far } : { fromLower: far, fromUpper: [vertex] };
  }

  for (const { index, under, ending, starting } of vertices) {
    if (ending.length + starting.length === 0) continue;
    let [lower, upper] = [funnels.get(under), funnels.get(ending.at(-1))];
    if (ending.length === 0 && lower) {
      const last = lower.fromLower[lower.fromLower.length - 1];
      upper = { fromLower: [last], fromUpper: lower.fromUpper };
      lower.fromUpper = [last];
    }
    [lower, upper] = [advance(lower, index, -1), advance(upper, index, 1)];
    for (const edge of ending) {
      const closed = edge === ending.at(-1) ? undefined : funnels.get(edge);
      if (closed) cutVisible(closed.fromLower, index, -1, true);
      if (closed) cutVisible(closed.fromUpper, index, 1, true);
      funnels.delete(edge);
    }

    if (starting.length === 0 && lower && upper) lower.fromUpper = upper.fromUpper;
    funnels.set(under, lower);
    for (const edge of starting) {
      if (edge === starting.at(-1)) funnels.set(edge, upper);
      else if (isInside(edge.winding)) funnels.set(edge, { fromLower: [index], fromUpper: [index] });
    }
  }
  return tails;
}

function pairEdges(tails: number[], vertexCount: number): Int32Array {
  const twins = new Int32Array(tails.length).fill(NO_TWIN);
  const single = new Map<number, number>();
  tails.forEach((tail, edge) => {
    const head = tails[nextInTriangle(edge)];
    const twin = single.get(head * vertexCount + tail);
    if (twin === undefined) return void single.set(tail * vertexCount + head, edge);
    single.delete(head * vertexCount + tail);
    [twins[edge], twins[twin]] = [twin, edge];
  });
  return twins;
}

/** The dot product of the two sides at corner `a` of a triangle. */
export function dotAt(xy: Float64Array, a: number, b: number, c: number): number {
  const [x, y] = [xy[2 * a], xy[2 * a + 1]];
  return (xy[2 * b] - x) * (xy[2 * c] - x) + (xy[2 * b + 1] - y) * (xy[2 * c + 1] - y);
}

/** Whether the angles at `left` and `right`, across the diagonal from `tail` to `head`, sum to over half a turn. */
function shouldFlip(xy: Float64Array, tail: number, head: number, left: number, right: number): boolean {
  const first = turnAt(xy, left, tail, head) * dotAt(xy, right, tail, head);
  const second = turnAt(xy, right, head, tail) * dotAt(xy, left, tail, head);
  return (
    first + second < -COCIRCULAR * (Math.abs(first) + Math.abs(second)) &&
    turnAt(xy, tail, right, left) > 0 &&
    turnAt(xy, head, left, right) > 0
  );
}

/** Reaching the Delaunay triangulation can take n² flips. Any triangulation is right, so this stops at n log n. */
function flipSlivers({ xy, tails, twins }: Triangulation): void {
  const link = (edge: number, twin: number): void => {
    twins[edge] = twin;
    if (twin !== NO_TWIN) twins[twin] = edge;
  };
  let flipsLeft = tails.length * (32 - Math.clz32(tails.length));
  const suspects = Array.from(tails.keys()).filter((edge) => edge < twins[edge]);
  for (let edge = suspects.pop(); edge !== undefined && flipsLeft > 0; edge = suspects.pop()) {
    const twin = twins[edge];
    if (twin === NO_TWIN) continue;
    const [afterEdge, afterTwin] = [nextInTriangle(edge), nextInTriangle(twin)];
    const [beforeEdge, beforeTwin] = [nextInTriangle(afterEdge), nextInTriangle(afterTwin)];
    const [left, right] = [tails[beforeEdge], tails[beforeTwin]];
    if (!shouldFlip(xy, tails[edge], tails[twin], left, right)) continue;
    tails[edge] = right;
    tails[twin] = left;
    link(edge, twins[beforeTwin]);
    link(twin, twins[beforeEdge]);
    link(beforeEdge, beforeTwin);
    suspects.push(edge, afterEdge, twin, afterTwin);
    flipsLeft -= 3;
  }
}

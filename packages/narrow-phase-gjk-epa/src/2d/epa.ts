import type { ConvexShape } from '@carom/core/2d';
import { pairBounds, separation } from '@carom/core/internal/2d';
import { findSupport, X, Y } from './difference.js';
import { addsNothing, loadEdge, writeWitness } from './edge.js';
import { Outline } from './outline.js';

/**
 * Curves that are about as deep all round, such as two circles with one centre, leave EPA nothing to close in
 * on. After this many splits its shallowest direction is right to about 1e-8 of the depth.
 */
const MAX_CURVE_SPLITS = 512;

/** Each further split halves the edge beside that direction, so float64 is spent in about 30. */
const MAX_REFINEMENTS = 64;

const outline = /* @__PURE__ */ new Outline();

function countVertices(shape: ConvexShape): number {
  return shape.polytope === undefined ? 0 : shape.polytope.vertices.length >> 1;
}

/**
 * Grows a triangle around the origin until its nearest edge lies on the outline of the difference, and writes
 * that edge to `separation`. Returns whether it got there.
 */
export function runEpa(a: ConvexShape, b: ConvexShape, triangle: Float64Array): boolean {
  const searchLimit = MAX_CURVE_SPLITS + countVertices(a) + countVertices(b);
  const limit = searchLimit + MAX_REFINEMENTS;
  outline.reset(triangle, limit + 4);
  const { vertices } = outline;
  let shallowest = Infinity;
  let promising = 0;

  for (let splits = 0; ; splits++) {
    const tail = splits < searchLimit ? outline.takeNearest() : promising;
    const head = outline.headOf(tail);
    const apex = outline.end;
    loadEdge(vertices, tail, head);
    findSupport(vertices, apex, a, b);
    const isDone =
      addsNothing(vertices, tail, head, apex) ||
      turnsBack(vertices, tail, apex) ||
      turnsBack(vertices, apex, head);
    if (isDone || splits === limit) {
      writeWitness(vertices, tail, head);
      return isDone;
    }
    outline.split(tail);

    // The depth falls as the normal turns away from its own support, so that half of the edge holds more hope.
    const normalX = separation.normalX;
    const normalY = separation.normalY;
    const depth = normalX * vertices[apex + X] + normalY * vertices[apex + Y];
    if (depth < shallowest || tail === promising) {
      promising = normalX * vertices[apex + Y] > normalY * vertices[apex + X] ? tail : apex;
      shallowest = Math.min(shallowest, depth);
    }
  }
}

/**
 * Whether a new edge would have the origin outside it. That happens only when the edge that it splits is so
 * short that rounding has turned its normal, and then there is nothing more to gain.
 */
function turnsBack(vertices: Float64Array, tail: number, head: number): boolean {
  const alongX = vertices[head + X] - vertices[tail + X];
  const alongY = vertices[head + Y] - vertices[tail + Y];
  const outside = vertices[tail + Y] * alongX - vertices[tail + X] * alongY;
  return outside > pairBounds.slack * (Math.abs(alongX) + Math.abs(alongY));
}

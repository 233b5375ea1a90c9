import { supportVertexOf } from '@carom/core/internal';
import { NONE } from './layout.js';
import { type Side, sideA } from './side.js';

/** The axis with the widest gap so far between two polytopes, and the features that gave it. */
export const best = {
  gap: -Infinity,
  /** The shape whose face or edge gave it. */
  side: sideA,
  /** Its unit direction, out of that shape, in that shape's frame. */
  normal: new Float64Array(3),
  /** That shape's face, or `NONE` if it was an edge. */
  face: NONE,
  /** Where that shape's edge starts in its `edges`. */
  edgeAt: NONE,
  /** The other shape's vertex that lies deepest along the axis. */
  vertex: 0,
  /** For two edges, the vertex at the far end of the other shape's. */
  farVertex: 0,
};

const inward = new Float64Array(3);

/** Carries the plane that starts at `planes[at]` from a side's frame into the other shape's. */
export function carryPlane(out: Float64Array, side: Side, planes: Float64Array, at: number): void {
  const m = side.fromOther;
  const x = planes[at];
  const y = planes[at + 1];
  const z = planes[at + 2];
  out[0] = m[0] * x + m[3] * y + m[6] * z;
  out[1] = m[1] * x + m[4] * y + m[7] * z;
  out[2] = m[2] * x + m[5] * y + m[8] * z;
  out[3] = planes[at + 3] - (m[9] * x + m[10] * y + m[11] * z);
}

/** Returns a side's vertex that lies lowest along a normal in its own frame. */
export function lowestVertex(side: Side, normal: Float64Array, hint: number): number {
  inward[0] = -normal[0];
  inward[1] = -normal[1];
  inward[2] = -normal[2];
  return supportVertexOf(side.shape, inward, hint);
}

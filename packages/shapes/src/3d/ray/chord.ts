// Clips a line to the inside of some planes (Cyrus and Beck 1978): it enters at the last plane that it
// crosses going in, and leaves at the first that it crosses going out.
import type { Chord } from '@carom/core';
import { clipByKernel, type Line } from '@carom/core/internal';
import { pinnedNumbers } from '@carom/core/kit';
import type { ClipLine } from '../../convex.js';

/** Clips a line to the one shape that it was made for. Returns false if the line misses. */
export type Clipper = (out: Chord, line: Line) => boolean;

/** Makes the `clipLine` of a core within `boundingBall` that is grown by `radius`. */
export function makeClipLine(boundingBall: Float64Array, radius: number, clipper: Clipper): ClipLine {
  const size = { boundingBall, radius };
  return (out, ray) => clipByKernel(out, ray, size, clipper);
}

// The two ends of a chord are found alike, as the least of some times: for the entry, time runs backward.
const ENTRY = 0;
const EXIT = 1;
const ends = /* @__PURE__ */ pinnedNumbers(2);
/** The same, with each plane pushed out by the line's slack. */
const looseEnds = /* @__PURE__ */ pinnedNumbers(2);
/** The plane that made each end, or -1. */
const endPlanes = new Int32Array(2);

/** Starts a chord that is the whole line, for `cutChord` to shorten. */
export function openChord(out: Chord): void {
  out.enter = -Infinity;
  out.exit = looseEnds[ENTRY] = looseEnds[EXIT] = Infinity;
}

/**
 * Cuts a chord to what lies behind the first `count` planes, and returns whether any is left. If the line
 * only grazes them, what is left is a single time.
 */
export function cutChord(out: Chord, line: Line, planes: Float64Array, count: number): boolean {
  const { origin, direction, slack, middle, span } = line;
  ends[ENTRY] = -out.enter;
  ends[EXIT] = out.exit;
  endPlanes[ENTRY] = endPlanes[EXIT] = -1;
  for (let at = 0; at < 4 * count; at += 4) {
    const x = planes[at];
    const y = planes[at + 1];
    const z = planes[at + 2];
    const depth = planes[at + 3] - (x * origin[0] + y * origin[1] + z * origin[2]);
    const rate = x * direction[0] + y * direction[1] + z * direction[2];
    const drift = Math.abs(rate) * span;
    const middleDepth = depth - rate * middle;
    if (middleDepth + drift < -slack) return false;
    // A line that keeps clear of a plane, or lies in it, does not cross it anywhere near the shape.
    const crosses = +(middleDepth - drift < -2 * slack);
    const end = +(rate > 0);
    const time = depth / Math.abs(rate);
    const looseTime = (depth + slack) / Math.abs(rate);
    // One branch, which is nearly always taken, in place of three that cannot be predicted.
    if (!(crosses & (+(time < ends[end]) | +(looseTime < looseEnds[end])))) continue;
    if (looseTime < looseEnds[end]) looseEnds[end] = looseTime;
    if (time >= ends[end]) continue;
    ends[end] = time;
    endPlanes[end] = at;
  }
  for (let axis = 0; axis < 3; axis++) {
    if (endPlanes[ENTRY] >= 0) out.enterNormal[axis] = planes[endPlanes[ENTRY] + axis];
    if (endPlanes[EXIT] >= 0) out.exitNormal[axis] = planes[endPlanes[EXIT] + axis];
  }
  out.enter = -ends[ENTRY];
  out.exit = ends[EXIT];
  if (out.enter > out.exit) out.enter = out.exit = Math.min(out.enter, looseEnds[EXIT]);
  return -looseEnds[ENTRY] <= looseEnds[EXIT];
}

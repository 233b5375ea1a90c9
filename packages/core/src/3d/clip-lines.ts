import type { Face } from '../shape.js';
import { CORNER_SHARE, cornerFeature, NO_FEATURE, pointId } from './feature-id.js';
import { appendPoint, type Patch } from './patch.js';

/** How two lines may miss each other sideways and still lie along each other. */
export interface LineRoom {
  /** The widest miss that is put down to error in the normal. */
  error: number;
  /** The radius of the capsule whose side the second line is, or 0. Its curve takes up a wider miss. */
  capsuleRadius: number;
}

/** A miss of up to this share of a capsule's radius turns its surface by no more than 3°. */
const CAPSULE_SHARE = 0.05;

const aside = new Float64Array(3);

/** Fills a patch with the ends of the stretch over which two lines lie along each other, if they do. */
export function overlapLines(
  out: Patch,
  lineA: Face,
  lineB: Face,
  normal: Float64Array,
  room: LineRoom,
): void {
  out.count = 0;
  const a = lineA.points;
  const b = lineB.points;
  // Where B's ends fall along A, from 0 to 1, as seen along the normal.
  let rise = 0;
  for (let axis = 0; axis < 3; axis++) rise += (a[3 + axis] - a[axis]) * normal[axis];
  let squared = 0;
  let first = 0;
  let second = 0;
  for (let axis = 0; axis < 3; axis++) {
    const along = a[3 + axis] - a[axis] - rise * normal[axis];
    squared += along * along;
    first += along * (b[axis] - a[axis]);
    second += along * (b[3 + axis] - a[axis]);
  }
  first /= squared;
  second /= squared;
  const low = Math.max(Math.min(first, second), 0);
  const high = Math.min(Math.max(first, second), 1);
  if (!(low < high)) return;
  const near = CORNER_SHARE * Math.min(Math.abs(second - first), 1);

  for (let end = 0; end < 2; end++) {
    const s = end === 0 ? low : high;
    const t = (s - first) / (second - first);
    const point = appendPoint(out);
    const { pointA, pointB } = point;
    point.distance = 0;
    for (let axis = 0; axis < 3; axis++) {
      pointA[axis] = a[axis] + s * (a[3 + axis] - a[axis]);
      aside[axis] = b[axis] + t * (b[3 + axis] - b[axis]) - pointA[axis];
      point.distance += aside[axis] * normal[axis];
    }
    let missSquared = 0;
    for (let axis = 0; axis < 3; axis++) {
      aside[axis] -= point.distance * normal[axis];
      missSquared += aside[axis] * aside[axis];
    }
    const radius = room.capsuleRadius;
    const miss = Math.sqrt(missSquared);
    if (miss <= CAPSULE_SHARE * radius) point.distance += radius - Math.sqrt(radius * radius - missSquared);
    else if (miss > room.error) out.count--;
    for (let axis = 0; axis < 3; axis++) pointB[axis] = pointA[axis] + point.distance * normal[axis];

    const endOfB = first < second ? end : 1 - end;
    const isAtA = Math.abs(s - end) <= near;
    const isAtB = Math.abs(s - (endOfB === 0 ? first : second)) <= near;
    point.id = pointId(
      isAtA ? cornerFeature(lineA.ids[end]) : NO_FEATURE,
      isAtB ? cornerFeature(lineB.ids[endOfB]) : NO_FEATURE,
    );
  }
}

// Cuts a triangle along the lines where others cross it, by a binary space partition of its plane (Fuchs, Kedem and
// Naylor 1980). No crossing then passes through a piece.
import { dot, length } from '@carom/math/internal';
import { minus, plusScaled, unit } from '@carom/shapes/internal';
import { crossOf } from '@carom/shapes/internal/3d';
import { writeVectorArea } from '../composite/triangle.js';

/** The corners of a convex polygon, or the ends of a segment. */
export type Figure = Float64Array[];

interface Plane {
  readonly point: Float64Array;
  readonly normal: Float64Array;
}

/** More crossings than this are first halved, since along a convex curve each would part none of the others. */
const FEW_CROSSINGS = 8;

const vectorArea = new Float64Array(3);

/** A quick test by the planes of two triangles, which spares `dissect` most of the first one's neighbours. */
export function mayCut(corners: Float64Array, other: Float64Array, slack: number): boolean {
  return spanOf(corners, other, slack) === 'across' && spanOf(other, corners, slack) !== 'aside';
}

/** How one triangle lies to the plane of another: across it, with just an edge on it, or neither. */
function spanOf(corners: Float64Array, plane: Float64Array, slack: number): 'across' | 'edge' | 'aside' {
  writeVectorArea(vectorArea, plane);
  const limit = slack * Math.sqrt(dot(vectorArea, vectorArea));
  let above = 0;
  let below = 0;
  for (let at = 0; at < 9; at += 3) {
    let height = 0;
    for (let axis = 0; axis < 3; axis++) height += vectorArea[axis] * (corners[at + axis] - plane[axis]);
    if (height > limit) above++;
    if (height < -limit) below++;
  }
  if (above > 0 && below > 0) return 'across';
  return above + below === 1 ? 'edge' : 'aside';
}

/** Corners within `slack` of a plane lie on it. */
export function dissect(triangle: Figure, normal: Float64Array, others: Figure[], slack: number): Figure[] {
  const planeAlong = ([tail, head]: Figure): Plane => ({
    point: tail,
    normal: unit(crossOf(minus(head, tail), normal)),
  });
  const splitAll = (segments: Figure[], plane: Plane): Figure[][] => {
    const halves = segments.map((segment) => split(segment, plane, slack));
    return (['below', 'above'] as const).map((side) => halves.map((half) => half[side]).filter(isSegment));
  };
  const isSegment = (ends: Figure): boolean => ends.length === 2 && length(minus(ends[0], ends[1])) > slack;

  let crossings = others
    .map((other) => split(other, { point: triangle[0], normal }, slack).on)
    .filter(isSegment);
  triangle.forEach(
    (corner, i) => ([crossings] = splitAll(crossings, planeAlong([corner, triangle[(i + 1) % 3]]))),
  );

  const pieces: Figure[] = [];
  const pending: [Figure, Figure[]][] = [[triangle, crossings]];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [piece, segments] = next;
    if (piece.length < 3) continue;
    if (segments.length === 0) {
      pieces.push(piece);
      continue;
    }
    let plane = segments.length > FEW_CROSSINGS ? medianPlane(segments) : undefined;
    let sides = plane && splitAll(segments, plane);
    if (!plane || !sides || sides.some((side) => side.length === segments.length)) {
      plane = planeAlong(segments[0]);
      sides = splitAll(segments.slice(1), plane);
    }
    const { below, above } = split(piece, plane, slack);
    pending.push([below, sides[0]], [above, sides[1]]);
  }
  return pieces;
}

/** Parts the segments' tails in two, across the axis on which they spread most. */
function medianPlane(segments: Figure[]): Plane {
  const sorted = [0, 1, 2].map((axis) => segments.map(([tail]) => tail).sort((a, b) => a[axis] - b[axis]));
  const spreads = sorted.map((tails, axis) => tails[tails.length - 1][axis] - tails[0][axis]);
  const axis = spreads.indexOf(Math.max(...spreads));
  const normal = new Float64Array(3);
  normal[axis] = 1;
  return { point: sorted[axis][segments.length >> 1], normal };
}

/** What lies on the plane belongs to both sides too. A side that holds nothing else is empty. */
function split(figure: Figure, plane: Plane, slack: number): Record<'below' | 'on' | 'above', Figure> {
  const heights = figure.map((corner) => dot(plane.normal, minus(corner, plane.point)));
  const signs = heights.map((height) => (Math.abs(height) > slack ? Math.sign(height) : 0));
  const [below, on, above]: Figure[] = [[], [], []];
  const add = (point: Float64Array, sign: number): void => {
    if (sign <= 0) below.push(point);
    if (sign === 0) on.push(point);
    if (sign >= 0) above.push(point);
  };
  figure.forEach((corner, i) => {
    add(corner, signs[i]);
    // A segment has one edge, where a loop of two corners would have two.
    const next = figure.length > 2 ? (i + 1) % figure.length : 1;
    if (signs[i] * signs[next] < 0) {
      add(plusScaled(corner, minus(figure[next], corner), heights[i] / (heights[i] - heights[next])), 0);
    }
  });
  return { below: signs.includes(-1) ? below : [], on, above: signs.includes(1) ? above : [] };
}

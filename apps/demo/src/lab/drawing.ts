// What the lessons' pictures share.
import { type ConvexShape, cone } from '@carom/shapes';
import { quat } from 'gl-matrix';
import { convexGeometry, type Geometry } from '../gl/geometry.js';
import type { Layer, Placement, Sketch } from '../gl/sketch.js';
import { AMBER, CORAL, type Color, faded, TEAL, VIOLET, WHITE } from '../palette.js';
import { addScaled, chunks, cross, dot } from '../vectors.js';
import type { Ball, FramingCamera } from './framing.js';
import { cornersOf, type Pair, scaled, support, unit } from './specimen.js';

export const PAIR_COLORS = [TEAL, VIOLET];

const ARROWHEAD = convexGeometry(cone({ radius: 0.3, halfHeight: 0.5 }), 12);
const geometries = new Map<ConvexShape, Geometry>();

/** Places a solid so that its y axis runs along a direction. */
export const along = (position: number[], direction: number[]): Placement => ({
  position,
  rotation: quat.rotationTo([], [0, 1, 0], direction),
});

export function drawArrow(
  layer: Layer,
  start: number[],
  direction: number[],
  length: number,
  color: Color,
  head: number,
): void {
  layer.ray(start, direction, length - head, color);
  layer.solid(ARROWHEAD, along(addScaled(start, direction, length - head / 2), direction), color, head);
}

/** The two shapes and their names. A rounded shape shows its core, on which both methods work. */
export function drawPair({ glass, captions }: Sketch, pair: Pair): void {
  pair.forEach(({ shape, pose }, i) => {
    const color = PAIR_COLORS[i];
    const geometry = geometries.get(shape) ?? convexGeometry(shape, 48);
    geometries.set(shape, geometry);
    glass.solid(geometry, pose, faded(color, 0.42));
    const points = cornersOf({ shape, pose });
    for (const [tail, head] of chunks(shape.polytope?.edges ?? [], 4))
      glass.line(points[tail], points[head], faded(color, 0.8));
    captions.push({ text: 'AB'[i], at: pose.position });
  });
}

// The measures of an axis's picture, in radii of the ball about the pair.
const CLEARANCE = 0.12;
const SHADOW_OFFSET = 0.035;
const OVERHANG = 0.08;

/** Holds the pair and `drawShadows` on any axis. */
export const withShadows = ({ centre, radius }: Ball): Ball => ({
  centre,
  radius: radius * Math.hypot(1 + CLEARANCE, 1 + OVERHANG),
});

const showGap = (gap: number): string => `${gap > 0 ? 'gap' : 'overlap'} ${Math.abs(gap).toFixed(2)}`;

/** Lays an axis beside the shapes as the camera sees them, with each one's shadow and the gap between the two. */
export function drawShadows(
  { overlay, captions }: Sketch,
  pair: Pair,
  axis: number[],
  { centre, radius }: Ball,
  { right, up, back }: FramingCamera,
): void {
  const across = cross(axis, back);
  const sideways = Math.hypot(...across) > 1e-6 ? unit(across) : right;
  const aside = scaled(sideways, dot(sideways, addScaled(right, up, -0.6)) < 0 ? -1 : 1);
  const reach =
    Math.max(...pair.map((specimen) => dot(support(specimen, aside), aside))) - dot(centre, aside);
  const onAxis = (height: number, offset = 0): number[] =>
    addScaled(
      addScaled(centre, aside, reach + (CLEARANCE + offset) * radius),
      axis,
      height - dot(centre, axis),
    );

  const [[startA, endA], [startB, endB]] = pair.map((specimen, i) => {
    const ends = [-1, 1].map((sign) => support(specimen, scaled(axis, sign)));
    const heights = ends.map((end) => dot(end, axis));
    const shadow = heights.map((height) => onAxis(height, (2 * i - 1) * SHADOW_OFFSET));
    ends.forEach((end, k) => overlay.line(end, shadow[k], faded(PAIR_COLORS[i], 0.45), 1));
    overlay.line(shadow[0], shadow[1], PAIR_COLORS[i], 6);
    return heights;
  });
  const [start, end] = [Math.min(startA, startB), Math.max(endA, endB)];
  overlay.line(onAxis(start - OVERHANG * radius), onAxis(end + OVERHANG * radius), AMBER);
  overlay.line(onAxis(endA), onAxis(startB), startB > endA ? WHITE : CORAL, 5);
  captions.push({
    text: showGap(startB - endA),
    at: onAxis((endA + startB) / 2, 0.16 + 0.24 * Math.abs(dot(aside, right))),
  });
}

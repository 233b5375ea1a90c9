/**
 * The border of a thick chain, whose capsules overlap at every joint, and wherever it crosses or nears itself.
 *
 * The border lies on the two sides of each segment, and on an arc round the outside of each joint. Each of those is cut
 * where the outline of a nearby capsule may cross it, and loses the pieces whose middles that capsule covers. Of two
 * that coincide, the earlier in the chain stays.
 */
import { StaticBvh } from '@carom/broad-phase/2d';
import { createIdList } from '@carom/core/2d';
import { atan2, dot, length } from '@carom/math/internal';
import { minus, plusScaled, pointAt, spreadOf, unit } from '@carom/shapes/internal';
import { type Arc, type Line, pointOn, type Stretch } from './border.js';

const TURN = 2 * Math.PI;

interface Segment extends Line {
  readonly size: number;
  /** Unit vectors along it, and to its left. */
  readonly along: Float64Array;
  readonly left: Float64Array;
}

/** From one fraction of a stretch to another. */
type Span = readonly [from: number, to: number];

/** Takes the chain's points, with the first repeated at the end if it is closed. */
export function* borderOfStroke(path: Float64Array, radius: number): Iterable<Stretch> {
  const tolerance = spreadOf(Float64Array.of(0, 0, radius, radius), 2).rounding + spreadOf(path, 2).rounding;
  const segments = segmentsOf(path, tolerance);
  if (segments.length === 0) return yield { center: pointAt(path, 0, 2), radius, from: 0, turn: TURN };
  const tree = new StaticBvh(segments.flatMap(({ tail, head }) => boxAround(tail, head, radius + tolerance)));
  const nearby = createIdList();

  /** What is left of a stretch. It comes of segment `own`, or of the joint at its tail. */
  function exposed(stretch: Stretch, own: number): Stretch[] {
    const box =
      'tail' in stretch
        ? boxAround(stretch.tail, stretch.head, 0)
        : boxAround(stretch.center, stretch.center, radius);
    let spans: Span[] = [[0, 1]];
    for (const other of tree.query(nearby, box)) {
      const cuts = [0, 1, ...cutsOf(stretch, segments[other], radius).filter((cut) => cut > 0 && cut < 1)];
      cuts.sort((a, b) => a - b);
      for (let i = 1; i < cuts.length; i++) {
        const [from, to] = [cuts[i - 1], cuts[i]];
        const isLive = from < to && spans.some((span) => span[0] < to && from < span[1]);
        if (isLive && covers(other, stretch, own, (from + to) / 2)) spans = without(spans, from, to);
      }
      if (spans.length === 0) break;
    }
    return spans.map((span) => partOf(stretch, span));
  }

  function covers(other: number, stretch: Stretch, own: number, fraction: number): boolean {
    const { tail, head, along, left, size } = segments[other];
    const offset = minus(pointOn(stretch, fraction), tail);
    const travel = Math.min(Math.max(dot(offset, along), 0), size);
    const gap = length(plusScaled(offset, along, -travel)) - radius;
    if (Math.abs(gap) > tolerance) return gap < 0;
    if ('center' in stretch) {
      const joint = travel < size / 2 ? other : other + 1;
      return joint < own && length(minus(joint === other ? tail : head, stretch.center)) <= tolerance;
    }
    // Sides that face each other are both inside.
    const isFacing = dot(offset, left) * dot(minus(stretch.head, stretch.tail), along) > 0;
    return travel > 0 && travel < size && (other < own || isFacing);
  }

  for (const [index, { tail, head, left }] of segments.entries()) {
    yield* exposed(jointOf(tail, segments[index - 1], segments[index], radius), index);
    yield* exposed({ tail: plusScaled(tail, left, -radius), head: plusScaled(head, left, -radius) }, index);
    yield* exposed({ tail: plusScaled(head, left, radius), head: plusScaled(tail, left, radius) }, index);
  }
  // A closed chain needs no care of its own: its two end caps cover each other but for the joint.
  const last = segments[segments.length - 1];
  yield* exposed(jointOf(last.head, last, undefined, radius), segments.length);
}

function segmentsOf(path: Float64Array, tolerance: number): Segment[] {
  const segments: Segment[] = [];
  for (let i = 1, tail = pointAt(path, 0, 2); 2 * i < path.length; i++) {
    const head = pointAt(path, i, 2);
    const step = minus(head, tail);
    if (length(step) <= tolerance) continue;
    const along = unit(step);
    segments.push({ tail, head, size: length(step), along, left: Float64Array.of(-along[1], along[0]) });
    tail = head;
  }
  return segments;
}

function boxAround(a: Float64Array, b: Float64Array, margin: number): number[] {
  return [...a.map((x, i) => Math.min(x, b[i]) - margin), ...a.map((x, i) => Math.max(x, b[i]) + margin)];
}

function angleOf([x, y]: Float64Array): number {
  return atan2(y, x);
}

/** The arc round the outside of a joint, or round an end, where one of the segments is missing. */
function jointOf(
  center: Float64Array,
  before: Segment | undefined,
  after: Segment | undefined,
  radius: number,
): Arc {
  if (before === undefined || after === undefined) {
    const from = angleOf(((before ?? after) as Segment).left) + (before ? Math.PI : 0);
    return { center, radius, from, turn: Math.PI };
  }
  const turn = atan2(dot(after.along, before.left), dot(after.along, before.along));
  return {
    center,
    radius,
    from: turn > 0 ? angleOf(before.left) + Math.PI : angleOf(after.left),
    turn: Math.abs(turn),
  };
}

/** Fractions of a stretch, among which are all those where it meets the outline of a segment's capsule. */
function cutsOf(stretch: Stretch, { tail, head, along, left }: Segment, radius: number): number[] {
  return [
    ...[radius, -radius].flatMap((offset) => cutsAtLine(stretch, plusScaled(tail, left, offset), left)),
    ...[tail, head].flatMap((end) => [
      ...cutsAtLine(stretch, end, along),
      ...cutsAtCircle(stretch, end, radius),
    ]),
  ];
}

/** The line goes through a point, across a unit normal. An arc that misses it is cut where it comes nearest. */
function cutsAtLine(stretch: Stretch, point: Float64Array, normal: Float64Array): number[] {
  if ('tail' in stretch) {
    return [dot(minus(point, stretch.tail), normal) / dot(minus(stretch.head, stretch.tail), normal)];
  }
  const cos = Math.min(Math.max(dot(minus(point, stretch.center), normal) / stretch.radius, -1), 1);
  const spread = atan2(Math.sqrt(1 - cos * cos), cos);
  return [spread, -spread].map(
    (off) => ((angleOf(normal) + off - stretch.from + 3 * TURN) % TURN) / stretch.turn,
  );
}

function cutsAtCircle(stretch: Stretch, center: Float64Array, radius: number): number[] {
  if ('center' in stretch) {
    // Circles of one size meet halfway between their centres.
    const step = minus(center, stretch.center);
    return length(step) > 0 ? cutsAtLine(stretch, plusScaled(center, step, -0.5), unit(step)) : [];
  }
  const [step, offset] = [minus(stretch.head, stretch.tail), minus(center, stretch.tail)];
  const middle = dot(offset, step) / dot(step, step);
  const miss = plusScaled(offset, step, -middle);
  const half = Math.sqrt(Math.max(radius * radius - dot(miss, miss), 0)) / length(step);
  return [middle - half, middle + half];
}

function without(spans: Span[], from: number, to: number): Span[] {
  return spans
    .flatMap(([start, end]): Span[] => [
      [start, Math.min(end, from)],
      [Math.max(start, to), end],
    ])
    .filter(([start, end]) => start < end);
}

function partOf(stretch: Stretch, [from, to]: Span): Stretch {
  if ('tail' in stretch) return { tail: pointOn(stretch, from), head: pointOn(stretch, to) };
  return { ...stretch, from: stretch.from + from * stretch.turn, turn: (to - from) * stretch.turn };
}

// The separating axis test with nothing left out. The library skips the axes that cannot win, and has closed forms for
// simple pairs, so its own course would teach little. It comes to the same answer.
import { createContact, type Polytope } from '@carom/core';
import { EDGE_SIZE } from '@carom/core/kit';
import { sat } from '@carom/narrow-phase-sat';
import { vec3 } from 'gl-matrix';
import { chunks, cross, rotate, subtract } from '../vectors.js';
import { argumentsOf, cornersOf, type Pair, scaled, type Specimen, support, unit } from './specimen.js';

export type Source = 'a face of A' | 'a face of B' | 'an edge of each' | 'the nearest points';

export interface Axis {
  source: Source;
  /** Of unit length, and from A toward B. */
  direction: number[];
  /** What gives it: the corners of a face, two edges, or the two nearest points. */
  features: number[][][];
}

export interface SatStep extends Axis {
  /** Where the shadow of each shape starts and ends on the axis. */
  shadows: number[][];
  /** From the end of A's shadow to the start of B's, and so below 0 if they overlap. */
  gap: number;
  /** Which step has had the widest gap so far. */
  best: number;
}

interface Edge {
  ends: number[][];
  direction: number[];
  /** The normals of the faces that meet at it. A capsule's core has none. */
  left: number[];
  right: number[];
}

/** Lengths and cosines that differ by less than this are equal. */
const ROUNDING = 1e-9;
/** A hull's merged faces are not quite flat, and one axis too many does no harm. */
const ARC_SLACK = 1e-6;
const NO_NORMAL = [0, 0, 0];

const { dot } = vec3;

function featuresOf({ shape, pose }: Specimen): {
  faces: { normal: number[]; corners: number[][] }[];
  edges: Edge[];
} {
  const { planes, faceStarts, faceVertices, edges } = shape.polytope as Polytope;
  const points = cornersOf({ shape, pose });
  const faces = chunks(planes, 4).map((plane, face) => ({
    normal: rotate(plane.slice(0, 3), pose.rotation),
    corners: Array.from(faceVertices.subarray(faceStarts[face], faceStarts[face + 1]), (i) => points[i]),
  }));
  return {
    faces,
    edges: chunks(edges, EDGE_SIZE).map(([tail, head, left, right]) => ({
      ends: [points[tail], points[head]],
      direction: unit(subtract(points[head], points[tail])),
      left: faces[left]?.normal ?? NO_NORMAL,
      right: faces[right]?.normal ?? NO_NORMAL,
    })),
  };
}

/** Whether an edge is its shape's foremost along `sign` times the cross product of it and another. */
const isForemost = ({ left, right }: Edge, { direction }: Edge, sign: number): boolean =>
  sign * dot(direction, left) >= -ARC_SLACK && sign * dot(direction, right) <= ARC_SLACK;

/** The normal of each face, and the direction square to each two edges that could be the first to meet. */
function* listAxes(pair: Pair): Generator<Axis> {
  const [a, b] = pair.map(featuresOf);
  for (const { normal, corners } of a.faces)
    yield { source: 'a face of A', direction: normal, features: [corners] };
  for (const { normal, corners } of b.faces)
    yield { source: 'a face of B', direction: scaled(normal, -1), features: [corners] };
  for (const edgeA of a.edges) {
    for (const edgeB of b.edges) {
      for (let sign = 1; sign >= -1; sign -= 2) {
        if (!isForemost(edgeA, edgeB, sign) || !isForemost(edgeB, edgeA, sign)) continue;
        const square = cross(edgeA.direction, edgeB.direction);
        if (Math.hypot(...square) < ROUNDING) continue;
        yield {
          source: 'an edge of each',
          direction: scaled(unit(square), sign),
          features: [edgeA.ends, edgeB.ends],
        };
      }
    }
  }
}

/** Parallel axes cast the same shadows, so each line is tried once. */
function groupByLine(axes: Iterable<Axis>): Axis[][] {
  const groups = new Map<string, Axis[]>();
  for (const axis of axes) {
    const [key] = [1, -1]
      .map((sign) => axis.direction.map((x) => Math.round((sign * x) / ROUNDING)).join())
      .sort();
    groups.set(key, [...(groups.get(key) ?? []), axis]);
  }
  return [...groups.values()];
}

const shadowsOn = (direction: number[], pair: Pair): number[][] =>
  pair.map((specimen) => [-1, 1].map((sign) => dot(support(specimen, scaled(direction, sign)), direction)));

/** Each axis in turn, or none for a pair that SAT does not take. */
export function satSteps(pair: Pair): SatStep[] {
  const [a, b] = pair;
  if (!sat.supports(a.shape, b.shape)) return [];
  const answer = createContact();
  sat.contact(answer, ...argumentsOf(pair), { maxDistance: Infinity });
  // Where axes tie, as those of two boxes about one centre do, the library's choice is followed.
  const normal = [...answer.normal];
  const isChosen = (direction: number[]): boolean => Math.hypot(...subtract(direction, normal)) < ARC_SLACK;
  const steps: SatStep[] = [];
  let best = 0;

  function tryLine(axes: Axis[]): void {
    let direction = scaled(axes[0].direction, dot(axes[0].direction, normal) < 0 ? -1 : 1);
    let shadows = shadowsOn(direction, pair);
    if (shadows[0][0] - shadows[1][1] > shadows[1][0] - shadows[0][1] + ROUNDING) {
      direction = scaled(direction, -1);
      shadows = shadows.map(([start, end]) => [-end, -start]);
    }
    const between = shadows[1][0] - shadows[0][1];
    const gap = Math.abs(between) < ROUNDING ? 0 : between;
    const lead = gap - (steps[best]?.gap ?? -Infinity);
    if (lead > ROUNDING || (lead > -ROUNDING && isChosen(direction))) best = steps.length;
    const { source } = axes[0];
    const { features } =
      axes.find((axis) => axis.source === source && dot(axis.direction, direction) > 0) ?? axes[0];
    steps.push({ source, direction, features, shadows, gap, best });
  }

  groupByLine(listAxes(pair)).forEach(tryLine);
  // Those axes find any depth, but only bound a distance: two corners may be farther apart than they show.
  const coreGap = (steps[best]?.gap ?? 0) + a.shape.radius + b.shape.radius;
  if (coreGap > -ROUNDING && !(steps[best] && isChosen(steps[best].direction))) {
    const features = [[[...answer.pointA], [...answer.pointB]]];
    tryLine([{ source: 'the nearest points', direction: normal, features }]);
  }
  return steps;
}

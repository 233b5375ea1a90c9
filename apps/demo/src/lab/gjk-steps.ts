// The steps of GJK and EPA, worked out from outside: the shapes record every call to their `support`.
import { type ConvexShape, createContact, createPose } from '@carom/core';
import { closestPoint, distance } from '@carom/narrow-phase-gjk-epa';
import { hull } from '@carom/shapes';
import { dot, rotate, subtract, toWorld } from '../vectors.js';
import { type Pair, type Specimen, unit } from './specimen.js';

export interface GjkStep {
  algorithm: 'GJK' | 'EPA';
  /** How many searches it stands for: 1, but for the last step of a long run. */
  searches: number;
  /** The way that it searched, of unit length. */
  direction: number[];
  /** The farthest point of A's core that way, and of B's core the other way. */
  supports: number[][];
  /** Their difference, which is a point of A − B. */
  found: number[];
  /** The points held afterwards: GJK's simplex, or the corners of EPA's polytope. */
  points: number[][];
  /** Where their hull's surface comes nearest the origin. */
  nearest: number[];
  /** The bounds on the signed distance: from the widest gap along any direction so far, and from that hull. */
  atLeast: number;
  atMost: number;
}

/** The search ends when its bounds are this near. */
export const TOLERANCE = 1e-4;
/** Two round shapes about one axis take thousands of searches. Those past this many are shown as one. */
export const MAX_STEPS = 60;
/** Nearer than this counts as equal, for shapes about one unit across. */
const ROUNDING = 1e-9;
const ORIGIN = createPose();

interface Call {
  direction: number[];
  point: number[];
}

/** The same shape without its fast paths, so that each point that it gives passes through here. */
function recording({ shape, pose }: Specimen, calls: Call[]): ConvexShape {
  const { kind, type, dimension, radius, boundingBall } = shape;
  return {
    ...{ kind, type, dimension, radius, boundingBall },
    bounds: (out, at) => shape.bounds(out, at),
    support(out, direction): void {
      shape.support(out, direction);
      calls.push({ direction: unit(rotate(direction, pose.rotation)), point: toWorld(out, pose) });
    },
  };
}

/** The point of the hull's surface nearest the origin, and the signed distance to it. */
function nearestToOrigin(points: number[][]): { gap: number; point: number[] } {
  const found = createContact();
  return { gap: closestPoint(found, ORIGIN.position, hull({ points }), ORIGIN), point: [...found.pointB] };
}

/** What GJK keeps: the fewest points that come as near the origin as all of them do. */
function reduce(points: number[][]): number[][] {
  const { gap } = nearestToOrigin(points);
  if (gap < ROUNDING) return points;
  const subsets = Array.from({ length: 2 ** points.length - 1 }, (_, bits) =>
    points.filter((_, i) => ((bits + 1) >> i) & 1),
  );
  return (
    subsets.sort((a, b) => a.length - b.length).find((some) => nearestToOrigin(some).gap < gap + ROUNDING) ??
    points
  );
}

export function gjkSteps([a, b]: Pair): GjkStep[] {
  const [onA, onB]: Call[][] = [[], []];
  distance(createContact(), recording(a, onA), a.pose, recording(b, onB), b.pose, { tolerance: TOLERANCE });

  const radii = a.shape.radius + b.shape.radius;
  const steps: GjkStep[] = [];
  let points: number[][] = [];
  let isEnclosed = false;
  let atLeast = -Infinity;
  for (const [i, { direction, point }] of onA.entries()) {
    const supports = [point, onB[i].point];
    const found = subtract(point, onB[i].point);
    const algorithm = isEnclosed ? 'EPA' : 'GJK';
    points = isEnclosed ? [...points, found] : reduce([...points, found]);
    atLeast = Math.max(atLeast, -dot(found, direction) - radii);
    if (steps.length === MAX_STEPS - 1 && i < onA.length - 1) continue;
    const { gap, point: nearest } = nearestToOrigin(points);
    isEnclosed ||= gap < ROUNDING;
    const searches = i + 1 - steps.length;
    steps.push({
      algorithm,
      searches,
      direction,
      supports,
      found,
      points,
      nearest,
      atLeast,
      atMost: gap - radii,
    });
    // Any later calls only place the witness points.
    if (gap - radii - atLeast <= TOLERANCE) break;
  }
  return steps;
}

// The steps of GJK and EPA, worked out from outside: the shapes record every call to their `support`.
import { type ConvexShape, createContact, createPose, type ReadonlyPose } from '@carom/core';
import { closestPoint, distance } from '@carom/narrow-phase-gjk-epa';
import { hull } from '@carom/shapes';
import { rotate, subtract, toWorld, type Vector } from '../vectors.js';

export interface Placed {
  shape: ConvexShape;
  pose: ReadonlyPose;
}

export interface Step {
  algorithm: 'GJK' | 'EPA';
  /** The point of A − B that this step found. */
  found: number[];
  /** The points held afterwards: GJK's simplex, or the corners of EPA's polytope. */
  points: number[][];
}

/** Nearer than this counts as equal, for shapes about one unit across. */
const ROUNDING = 1e-9;
const ORIGIN = createPose();

/** The farthest point of a shape's core along a direction, all in world space. */
export function worldSupport({ shape, pose }: Placed, direction: Vector): number[] {
  const local = [0, 0, 0];
  shape.support(local, rotate(direction, pose.rotation, -1));
  return toWorld(local, pose);
}

/** The same shape without its fast paths, so that each point that it gives passes through here. */
function recording({ shape, pose }: Placed, log: number[][]): ConvexShape {
  const { kind, type, dimension, radius, boundingBall } = shape;
  return {
    ...{ kind, type, dimension, radius, boundingBall },
    bounds: (out, at) => shape.bounds(out, at),
    support(out, direction): void {
      shape.support(out, direction);
      log.push(toWorld(out, pose));
    },
  };
}

/** The point of the hull's surface nearest the origin, and the signed distance to it. */
export function nearestToOrigin(points: number[][]): { gap: number; point: Float64Array } {
  const found = createContact();
  return { gap: closestPoint(found, ORIGIN.position, hull({ points }), ORIGIN), point: found.pointB };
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

export function recordSteps(a: Placed, b: Placed): Step[] {
  const [onA, onB]: number[][][] = [[], []];
  distance(createContact(), recording(a, onA), a.pose, recording(b, onB), b.pose, { tolerance: 1e-4 });

  let points: number[][] = [];
  let isEnclosed = false;
  return onA.map((point, i): Step => {
    const found = subtract(point, onB[i]);
    const algorithm = isEnclosed ? 'EPA' : 'GJK';
    points = isEnclosed ? [...points, found] : reduce([...points, found]);
    isEnclosed ||= nearestToOrigin(points).gap < ROUNDING;
    return { algorithm, found, points };
  });
}

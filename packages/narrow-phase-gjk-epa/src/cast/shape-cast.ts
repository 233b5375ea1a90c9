/**
 * The shape cast: when a shape that moves in a straight line first meets another. Shapes that start apart go to the
 * ray cast against their Minkowski difference. Those that start in touch hit only if they would sink in.
 */
import type {
  CastOptions,
  ConvexShape,
  Dimension,
  Hit,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
} from '@carom/core';
import { isConvex } from '@carom/core/kit/common';
import { castBallAtBox } from './ball-box.js';
import { castCapsuleAtBox } from './capsule-box.js';
import { type Cast, HIT, MISS, NO_GAP, type Outcome } from './cast.js';
import { runGjkRayCast } from './gjk-ray-cast.js';

/** A graze is the slowest case: a step quarters its gap, so 25 take it down to rounding. */
const MAX_STEPS = 64;

const step = new Float64Array(3);

export function runCastShape<D extends Dimension>(
  cast: Cast<D>,
  out: Hit<D>,
  a: Shape<D>,
  poseA: ReadonlyPose<D>,
  translation: ReadonlyVector,
  b: Shape<D>,
  poseB: ReadonlyPose<D>,
  options: CastOptions | undefined,
): boolean {
  const { solver, space, frame, velocity } = cast;
  solver.checks.hit(out);
  solver.checks.pair(a, b);
  solver.enter();
  try {
    solver.checks.castOptions(cast, options);
    frame.read(poseA, poseB);
    space.readVector(velocity, 0, translation, 'translation');
    space.unrotate(velocity, frame.worldFromA, velocity);
    cast.begin(a, b);
    return castFromStart(out, cast);
  } finally {
    solver.leave();
  }
}

/** Goes on with a cast that has begun, along its `velocity`. Writes the hit in world space. */
export function castFromStart<D extends Dimension>(out: Hit<D>, cast: Cast<D>): boolean {
  const outcome = castFromApart(out, cast);
  if (outcome !== NO_GAP) return outcome === HIT;
  cast.measureContact();
  cast.writeHit(out);
  cast.deadline = 1;
  return out.startedInside || sinksIn(cast);
}

/** Does as `castFromStart`, unless the pair has no gap wider than the band. */
export function castFromApart<D extends Dimension>(out: Hit<D>, cast: Cast<D>): Outcome {
  const { found, velocity } = cast;
  cast.measureSpeed();
  const outcome = approach(cast);
  if (outcome !== HIT) return outcome;
  for (let axis = 0; axis < cast.space.dimension; axis++) found.pointB[axis] += velocity[axis] * cast.time;
  cast.writeHit(out);
  out.time = Math.min(cast.arrival, cast.maxTime);
  return HIT;
}

function approach<D extends Dimension>(cast: Cast<D>): Outcome {
  const { a, b } = cast;
  if (!isConvex(a) || !isConvex(b)) return reachHalfSpace(cast);
  const outcome = castRounded(cast, a, b);
  return outcome === NO_GAP ? runGjkRayCast(cast, a, b) : outcome;
}

/** Rounded polytopes, such as spheres and capsules, mostly have quicker ways than GJK. It gives `NO_GAP` where none applies. */
function castRounded<D extends Dimension>(cast: Cast<D>, a: ConvexShape<D>, b: ConvexShape<D>): Outcome {
  if (!cast.isRounded || a.polytope === undefined || b.polytope === undefined) return NO_GAP;
  const core = a.polytope.vertices;
  const { halfExtents } = b.polytope;
  if (halfExtents !== undefined) {
    if (core.length === a.dimension) return castBallAtBox(cast, core, halfExtents);
    if (a.dimension === 3 && core.length === 6) return castCapsuleAtBox(cast, core, halfExtents);
  }
  return cast.castPolytopes?.(cast, a, b) ?? NO_GAP;
}

function reachHalfSpace<D extends Dimension>(cast: Cast<D>): Outcome {
  cast.measureContact();
  if (cast.gap <= cast.band) return NO_GAP;
  if (!cast.reachPlane(cast.found.normal)) return MISS;
  cast.moveFrame(step);
  cast.measureContact();
  return HIT;
}

/**
 * Whether shapes in touch overlap by half the band before the deadline. At a corner or on a curve, the normal alone
 * cannot tell closing from sliding. The signed distance is a convex function of time, so Newton's method from the left
 * never passes that depth.
 */
export function sinksIn<D extends Dimension>(cast: Cast<D>): boolean {
  const goal = Math.min(cast.gap, 0) - cast.band / 2;
  cast.gap -= goal;
  for (let steps = 0; steps < MAX_STEPS && cast.gap > cast.touch; steps++) {
    if (!cast.reachPlane(cast.found.normal)) return false;
    cast.moveFrame(step);
    cast.measureContact();
    cast.gap -= goal;
  }
  return true;
}

/**
 * The ray cast against one convex shape or half-space. The ray's line is clipped to the shape in closed form where
 * there is one. Otherwise it is a shape cast of a point. From touch it hits, as a shape does, only if it sinks in.
 */
import type {
  Chord,
  ConvexShape,
  Dimension,
  HalfSpace,
  Hit,
  LocalRay,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
} from '@carom/core';
import { invalidArgument, isConvex, NO_PART, RayStart, tolerances } from '@carom/core/kit/common';
import { type Cast, HIT, NO_GAP } from './cast.js';
import { castFromApart, sinksIn } from './shape-cast.js';

/** Stands in for the `clipLine` of a shape that has a `polytope` and a `boundingBall`. */
type ClipPolytope<D extends Dimension> = (out: Chord, ray: LocalRay, shape: ConvexShape<D>) => boolean;

interface Scratch {
  readonly ray: LocalRay;
  readonly chord: Chord;
  readonly again: Hit<never>;
}

const start = /* @__PURE__ */ new RayStart();
const worldFromShape = new Float64Array(12);
const scratch = [2, 3].map((dimension): Scratch => {
  const vector = (): Float64Array => new Float64Array(dimension);
  const ray: LocalRay = { origin: vector(), direction: vector(), maxTime: Infinity };
  const chord: Chord = { enter: NaN, exit: NaN, enterNormal: vector(), exitNormal: vector() };
  const again = {
    time: NaN,
    point: vector(),
    normal: vector(),
    part: NO_PART,
    startedInside: false,
    backFace: false,
    converged: true,
  };
  return { ray, chord, again };
});

export function runCastRay<D extends Dimension>(
  cast: Cast<D>,
  clipPolytope: ClipPolytope<D> | undefined,
  out: Hit<D>,
  origin: ReadonlyVector,
  direction: ReadonlyVector,
  shape: Shape<D>,
  pose: ReadonlyPose<D>,
  options: RayOptions | undefined,
): boolean {
  // The point is unturned, so its velocity is the ray's direction in world space.
  const { solver, space, velocity } = cast;
  const { checks, point, pointPose } = solver;
  solver.enter();
  try {
    space.readVector(pointPose.position, 0, origin, 'origin');
    space.readVector(velocity, 0, direction, 'direction');
    let speed = 0;
    for (let axis = 0; axis < space.dimension; axis++) speed += Math.abs(velocity[axis]);
    if (speed === 0) throw invalidArgument('direction', 'a nonzero vector', direction);
    checks.hit(out);
    checks.target(point, shape);
    space.readTransform(worldFromShape, pose, 'pose');
    checks.rayOptions(cast, options);
    cast.margin = 0;

    if (!isConvex(shape)) return castAtHalfSpace(out, cast, shape as HalfSpace<D>, pose);
    if (!castAtConvex(out, cast, shape, pose, clipPolytope)) return false;
    if (out.time <= start.farTime || out.startedInside) return true;

    // The point and normal keep the rounding of a far origin, so they are found again from nearer.
    const { again } = scratch[space.dimension - 2];
    const time = out.time - start.size / start.speed;
    for (let axis = 0; axis < space.dimension; axis++) pointPose.position[axis] += velocity[axis] * time;
    if (!castAtConvex<D>(again, cast, shape, pose, clipPolytope) || again.time === 0) return true;
    out.point.set(again.point);
    out.normal.set(again.normal);
    return true;
  } finally {
    solver.leave();
  }
}

/** Brings the ray at hand into the shape's frame. */
function localize<D extends Dimension>({ space, solver, velocity, maxTime }: Cast<D>): Scratch {
  const loaded = scratch[space.dimension - 2];
  space.untransformPoint(loaded.ray.origin, worldFromShape, solver.pointPose.position);
  space.unrotate(loaded.ray.direction, worldFromShape, velocity);
  loaded.ray.maxTime = maxTime;
  return loaded;
}

function castAtConvex<D extends Dimension>(
  out: Hit<D>,
  cast: Cast<D>,
  shape: ConvexShape<D>,
  pose: ReadonlyPose<D>,
  clipPolytope: ClipPolytope<D> | undefined,
): boolean {
  const { ray, chord } = localize(cast);
  const ball = shape.boundingBall;
  let meetsLine: boolean;
  if (shape.clipLine !== undefined) meetsLine = shape.clipLine(chord, ray);
  else if (clipPolytope && shape.polytope && ball) meetsLine = clipPolytope(chord, ray, shape);
  else return castPoint(out, cast, shape, pose);
  if (!meetsLine || chord.exit < 0) return false;
  start.size = (ball === undefined ? 0 : ball[shape.dimension]) + shape.radius;
  start.measure(ray, cast.solver.pointPose.position);
  return hitChord(out, cast, chord, shape, pose);
}

function castAtHalfSpace<D extends Dimension>(
  out: Hit<D>,
  cast: Cast<D>,
  shape: HalfSpace<D>,
  pose: ReadonlyPose<D>,
): boolean {
  const { space } = cast;
  const { normal, dimension } = shape;
  const { ray, chord } = localize(cast);
  let height = 0;
  let climb = 0;
  // It has no size, so the origin's distance from the pose stands for one.
  start.size = 0;
  for (let axis = 0; axis < dimension; axis++) {
    height += ray.origin[axis] * normal[axis];
    climb += ray.direction[axis] * normal[axis];
    start.size += Math.abs(ray.origin[axis]);
    chord.enterNormal[axis] = chord.exitNormal[axis] = normal[axis];
  }
  start.measure(ray, cast.solver.pointPose.position);
  if (!cast.touching && Math.abs(height) <= start.band) {
    if (!cast.solid || climb >= -tolerances.axisRounding * start.speed) return false;
    height = 0;
  }
  chord.enter = climb < 0 ? -height / climb : -Infinity;
  chord.exit = climb > 0 ? -height / climb : Infinity;
  if ((climb === 0 && height > 0) || chord.exit < 0) return false;
  if (chord.enter < 0 && cast.solid) {
    beginAtOrigin(cast, shape, pose);
    return writeHitAtOrigin(out, cast);
  }
  if (!writeChordEnd(out, cast, chord, shape, chord.enter < 0)) return false;

  // A point near the pose keeps the rounding of a far origin, unless it is put on the plane.
  space.untransformPoint(ray.origin, worldFromShape, out.point);
  height = 0;
  for (let axis = 0; axis < dimension; axis++) height += ray.origin[axis] * normal[axis];
  if (out.startedInside) height = -height;
  for (let axis = 0; axis < dimension; axis++) out.point[axis] -= height * out.normal[axis];
  return true;
}

/** Writes where the ray meets a chord that does not end behind it, if it does in time. */
function hitChord<D extends Dimension>(
  out: Hit<D>,
  cast: Cast<D>,
  chord: Chord,
  shape: ConvexShape<D>,
  pose: ReadonlyPose<D>,
): boolean {
  const { solid, touching } = cast;
  const isInside = chord.enter < 0;
  if (touching ? !(isInside && solid) : chord.enter > start.nearTime) {
    return writeChordEnd(out, cast, chord, shape, isInside);
  }
  if (!touching) {
    const { direction } = scratch[shape.dimension - 2].ray;
    let entering = 0;
    let leaving = 0;
    for (let axis = 0; axis < direction.length; axis++) {
      entering -= chord.enterNormal[axis] * direction[axis];
      leaving += chord.exitNormal[axis] * direction[axis];
    }
    if (chord.enter * entering > start.band) return writeChordEnd(out, cast, chord, shape, false);
    // It is never deeper than it starts behind the plane through which it leaves.
    if (chord.exit * leaving <= start.band) return false;
  }

  beginAtOrigin(cast, shape, pose);
  writeHitAtOrigin(out, cast);
  if (touching) return true;
  if (cast.found.distance > cast.band) return writeChordEnd(out, cast, chord, shape, false);
  if (!out.startedInside && !isClosing(cast)) return false;
  if (solid && isInside) return true;
  chord.enter = 0;
  return writeChordEnd(out, cast, chord, shape, !solid);
}

/** Writes the hit where the ray enters or, for `isInside`, leaves. */
function writeChordEnd<D extends Dimension>(
  out: Hit<D>,
  cast: Cast<D>,
  chord: Chord,
  shape: Shape<D>,
  isInside: boolean,
): boolean {
  const { space, velocity } = cast;
  const time = isInside ? chord.exit : chord.enter;
  if (!(time <= cast.maxTime && time < Infinity)) return false;

  space.rotate(out.normal, worldFromShape, isInside ? chord.exitNormal : chord.enterNormal);
  for (let axis = 0; axis < space.dimension; axis++) {
    out.point[axis] = cast.solver.pointPose.position[axis] + velocity[axis] * time;
    out.normal[axis] = isInside ? 0 - out.normal[axis] : 0 + out.normal[axis];
  }
  out.time = 0 + time;
  out.part = NO_PART;
  out.startedInside = isInside;
  out.backFace = isInside || isFromBehind(shape);
  out.converged = true;
  return true;
}

/** Whether a shape has no thickness, and the ray at hand goes the way that its first face looks. */
function isFromBehind(shape: Shape<Dimension>): boolean {
  const { polytope, radius, dimension } = shape as ConvexShape<Dimension>;
  if (radius !== 0 || polytope?.planes.length !== 2 * (dimension + 1)) return false;
  const { direction } = scratch[dimension - 2].ray;
  let climb = 0;
  for (let axis = 0; axis < dimension; axis++) climb += polytope.planes[axis] * direction[axis];
  return climb > 0;
}

function beginAtOrigin<D extends Dimension>(cast: Cast<D>, shape: Shape<D>, pose: ReadonlyPose<D>): void {
  cast.frame.read(cast.solver.pointPose, pose);
  cast.begin(cast.solver.point, shape);
  if (isConvex(shape)) start.size = cast.limits.ballB[shape.dimension] + shape.radius;
  start.measure(scratch[shape.dimension - 2].ray, cast.solver.pointPose.position);
  cast.band = cast.touching ? cast.touch : Math.max(cast.band, start.band);
}

/** After `writeHitAtOrigin`, for an origin in touch. */
function isClosing<D extends Dimension>(cast: Cast<D>): boolean {
  cast.measureSpeed();
  cast.deadline = Infinity;
  return sinksIn(cast);
}

function writeHitAtOrigin<D extends Dimension>(out: Hit<D>, cast: Cast<D>): true {
  cast.measureContact();
  cast.writeHit(out);
  out.point.set(cast.solver.pointPose.position);
  return true;
}

/** For a shape with no closed form, casts a point along the ray. */
function castPoint<D extends Dimension>(
  out: Hit<D>,
  cast: Cast<D>,
  shape: Shape<D>,
  pose: ReadonlyPose<D>,
): boolean {
  beginAtOrigin(cast, shape, pose);
  const outcome = castFromApart(out, cast);
  if (outcome !== NO_GAP) {
    out.backFace = isFromBehind(shape);
    return outcome === HIT;
  }
  writeHitAtOrigin(out, cast);
  if (out.startedInside) return cast.solid || castToExit(out, cast);
  if (cast.touching) return true;
  if (!isClosing(cast)) return false;
  if (cast.solid) return true;
  beginAtOrigin(cast, shape, pose);
  return castToExit(out, cast);
}

/** Finds where a ray from inside leaves, by casting back along it from beyond the shape. */
function castToExit<D extends Dimension>(out: Hit<D>, cast: Cast<D>): boolean {
  const { frame, limits, velocity, maxTime } = cast;
  const { dimension, translationAt } = cast.space;
  let leastSpeed = 0;
  for (let axis = 0; axis < dimension; axis++) leastSpeed = Math.max(leastSpeed, Math.abs(velocity[axis]));
  const beyond = (3 * (limits.ballB[dimension] + limits.radii)) / leastSpeed;
  if (beyond === Infinity) return false;
  for (let axis = 0; axis < dimension; axis++) {
    frame.aFromB[translationAt + axis] -= velocity[axis] * beyond;
    frame.worldFromA[translationAt + axis] += velocity[axis] * beyond;
    velocity[axis] = -velocity[axis];
  }
  cast.maxTime = beyond;
  cast.begin(cast.a, cast.b);
  cast.band = cast.touch;
  // It cannot miss, since it ends inside.
  castFromApart(out, cast);
  for (let axis = 0; axis < dimension; axis++) out.normal[axis] = 0 - out.normal[axis];
  out.time = beyond - out.time;
  out.startedInside = out.backFace = true;
  return out.time <= maxTime;
}

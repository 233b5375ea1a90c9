/** What shape casts, ray casts and time of impact share: a pair whose frame moves, and the gap between them. */
import type { Contact, ConvexShape, Dimension, Hit, PairFrame, Shape } from '@carom/core';
import {
  isConvex,
  NO_PART,
  PAIR_CACHE_SIZE,
  readSupport,
  type Space,
  tolerances,
} from '@carom/core/kit/common';
import type { Limits } from '../limits.js';
import type { Solver } from '../solver.js';
import type { MovingSimplex } from './moving-simplex.js';

export const MISS = 0;
/** The cast's `found`, `time` and `arrival` hold the hit. */
export const HIT = 1;
/** The shapes start in touch or in overlap, and nothing has moved. */
export const NO_GAP = 2;
export type Outcome = typeof MISS | typeof HIT | typeof NO_GAP;

/** A quicker way than the GJK ray cast for rounded polytopes, which gives `NO_GAP` where it does not apply. */
type PolytopeCast<D extends Dimension> = (cast: Cast<D>, a: ConvexShape<D>, b: ConvexShape<D>) => Outcome;

/** Cores this many touches apart give a normal that is surer than the last plane's. */
const SURE_NORMAL_GAP = 1e5;

/** At a slope below this, the last sliver of the gap would carry A far past the point that was measured. */
export const GLANCING = 1e-3;

/** The cast at hand. The fields start as NaN so that they hold doubles. */
export class Cast<D extends Dimension> {
  readonly solver: Solver<D>;
  readonly space: Space<D>;
  readonly frame: PairFrame<D>;
  /** The contact last measured, in A's frame. */
  readonly found: Contact<D>;
  readonly limits: Limits<D>;
  readonly simplex: MovingSimplex<D>;
  readonly castPolytopes: PolytopeCast<D> | undefined;
  a: Shape<D>;
  b: Shape<D>;
  /** A's motion in one unit of time, in its own frame. */
  readonly velocity = new Float64Array(3);
  /** The sum of its magnitudes. */
  speed = NaN;
  /** The caller's options. */
  maxTime = NaN;
  margin = NaN;
  solid = true;
  touching = false;
  /** The time that the frame stands at. */
  time = NaN;
  /** The latest time to which A may advance, and when it is due at the last plane that it advanced to. */
  deadline = NaN;
  arrival = NaN;
  /** The gap along the axis last measured, less the margin. It never exceeds the true one. */
  gap = NaN;
  /** A gap this narrow ends the approach. */
  touch = NaN;
  /** Shapes that start with a gap or an overlap this narrow start in touch. */
  band = NaN;
  /** Whether the radii and the margin keep the cores well apart at a hit. */
  isRounded = false;
  /** The frame's translation at time 0. */
  private startX = NaN;
  private startY = NaN;
  private startZ = NaN;
  /** Whether the cache is this cast's. */
  private isWarm = false;
  private readonly cache = { data: new Float64Array(PAIR_CACHE_SIZE), offset: 0 };
  private readonly direction: Float64Array;
  private readonly point: Float64Array;

  constructor(solver: Solver<D>, simplex: MovingSimplex<D>, castPolytopes?: PolytopeCast<D>) {
    this.simplex = simplex;
    this.castPolytopes = castPolytopes;
    this.solver = solver;
    this.space = solver.space;
    this.frame = solver.frame;
    this.found = solver.found;
    this.limits = solver.limits;
    this.a = this.b = solver.point;
    this.direction = new Float64Array(solver.space.dimension);
    this.point = new Float64Array(solver.space.dimension);
  }

  /** Sets the tolerances from the frame as it stands at time 0. */
  begin(a: Shape<D>, b: Shape<D>): void {
    const { solver, space, frame, limits } = this;
    this.a = a;
    this.b = b;
    frame.maxDistance = Infinity;
    limits.measure(a, b, frame);
    const { aFromB, worldFromA } = frame;
    const at = space.translationAt;
    const is3d = space.dimension === 3;
    this.startX = aFromB[at];
    this.startY = aFromB[at + 1];
    this.startZ = is3d ? aFromB[at + 2] : 0;
    const fromOrigin =
      Math.abs(worldFromA[at]) + Math.abs(worldFromA[at + 1]) + (is3d ? Math.abs(worldFromA[at + 2]) : 0);
    const tolerance = tolerances.cast * limits.size;
    solver.tolerance = limits.isFlat ? 0 : tolerance;
    this.time = 0;
    this.deadline = this.maxTime;
    this.touch = 8 * (solver.tolerance + limits.rounding + Number.EPSILON * this.margin);
    this.band = tolerance + 16 * this.touch + tolerances.positionRounding * fromOrigin;
    this.isRounded = limits.radii + this.margin > SURE_NORMAL_GAP * this.touch;
    this.isWarm = false;
  }

  /** Call it once `velocity` is set. */
  measureSpeed(): void {
    const { velocity } = this;
    this.speed = Math.abs(velocity[0]) + Math.abs(velocity[1]) + Math.abs(velocity[2]);
  }

  /**
   * Moves `time` on to when A reaches a plane that lies `gap` ahead, given its unit normal. Returns false if that is
   * past the deadline. Stopping just short leaves the cores apart, where GJK needs no EPA.
   */
  reachPlane(normal: Float64Array): boolean {
    const { velocity, gap, speed } = this;
    const closing =
      normal[0] * velocity[0] + normal[1] * velocity[1] + (normal.length > 2 ? normal[2] * velocity[2] : 0);
    const time = this.time + (gap - this.touch / 2) / closing;
    if (!(closing > 0 && time <= this.deadline && time < Infinity)) return false;
    this.arrival = closing > GLANCING * speed ? this.time + gap / closing : time;
    this.time = time;
    return true;
  }

  /** Brings the frame up to `time`, and writes how far that moves A. In A's frame it is B that moves, backward. */
  moveFrame(outStep: Float64Array): void {
    const { velocity, time } = this;
    const { dimension, translationAt: at } = this.space;
    const { aFromB } = this.frame;
    const x = this.startX - velocity[0] * time;
    const y = this.startY - velocity[1] * time;
    outStep[0] = aFromB[at] - x;
    outStep[1] = aFromB[at + 1] - y;
    aFromB[at] = x;
    aFromB[at + 1] = y;
    if (dimension === 2) return;
    const z = this.startZ - velocity[2] * time;
    outStep[2] = aFromB[at + 2] - z;
    aFromB[at + 2] = z;
  }

  /** Fills `found`, and sets `gap` to the gap along its normal. */
  measureContact(): void {
    const { found, cache } = this;
    for (let i = 0; !this.isWarm && i < PAIR_CACHE_SIZE; i++) cache.data[i] = 0;
    this.isWarm = true;
    this.solver.findContact(found, this.a, this.b, cache);
    if (this.limits.isFlat) this.gap = found.distance - this.margin;
    else this.measureGap(found.normal);
  }

  /** Sets `gap` for a unit axis from A to B, in A's frame. With a half-space it must be the normal. */
  measureGap(axis: Float64Array): void {
    const { space, a, b, direction, point } = this;
    const { dimension, translationAt } = space;
    const { aFromB } = this.frame;
    let gap = 0;
    for (let i = 0; i < dimension; i++) gap += aFromB[translationAt + i] * axis[i];
    if (isConvex(a)) {
      readSupport(point, a, axis);
      for (let i = 0; i < dimension; i++) gap -= point[i] * axis[i];
    }
    if (isConvex(b)) {
      for (let i = 0; i < dimension; i++) direction[i] = -axis[i];
      space.unrotate(direction, aFromB, direction);
      readSupport(point, b, direction);
      for (let i = 0; i < dimension; i++) gap -= point[i] * direction[i];
    }
    this.gap = gap - this.limits.radii - this.margin;
  }

  /** Writes `found` as a hit at `time`, carried out of A's frame. */
  writeHit(out: Hit<D>): void {
    const { space, frame, found } = this;
    space.transformPoint(out.point, frame.worldFromA, found.pointB);
    space.rotate(out.normal, frame.worldFromA, found.normal);
    for (let axis = 0; axis < space.dimension; axis++) out.normal[axis] = 0 - out.normal[axis];
    out.time = this.time;
    out.part = NO_PART;
    out.backFace = false;
    out.startedInside = this.time === 0 && found.distance - this.margin < -this.band;
    out.converged = found.converged;
  }
}

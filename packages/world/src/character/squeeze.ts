/**
 * Gets a shape into a gap that only its skin keeps it out of.
 *
 * Two kinds of hit suggest one: a corner that the shape overlaps by no more than a skin, and a wedge of surfaces
 * that face each other. The shape then probes some way ahead with a narrower skin, stepping aside from such corners.
 * If the probe gets through, the shape keeps that skin and makes those steps.
 */
import type { Dimension } from '@carom/core';
import { subtract } from '@carom/math/internal';
import { Planes } from './planes.js';
import { CharacterState } from './state.js';
import { BAND, type Sweeper } from './sweeper.js';
import { add, addScaled, by, copy, dot, length, normalize, scale } from './vectors.js';

/** In a space too tight for the skin, each try asks for this much less. */
const NARROWING = 16;
/** After this fraction of the skin, it asks for none. */
const LAST_NARROWED = 1 / 256;
/** How far the probe goes, as a fraction of the shape's size: past the lip of a gap, even for a ball. */
const PROBE_LENGTH = 1 / 4;
/** A round shape bounces into an exact fit, and each bounce leaves a fraction of the way to its middle. */
const MAX_PROBE_TURNS = 96;
/** A wedge is first probed with the shape shrunk by this much of its skin, since curves are measured only so well. */
const WEDGE_SLACK = 1 / 128;
/** A floor, a ceiling and two walls. */
const MAX_SIDESTEPS = 4;
/** This many skins into a corner, the shortest way out is to its side. */
const CORNER_DEPTH = 4;
/**
 * The two sides of a corner differ by over 30°, and those of a wedge face each other to within 78°. So the corners of
 * a gap, which the skin rounds, are one or the other.
 */
const CORNER_COSINE = 0.866;
const WEDGE_COSINE = -0.2;
/** A move meets a surface head on if it is within 53° of straight into it. */
const HEAD_ON = 0.6;

/** Gives a shape the next narrower clearance, and returns whether there was one. */
export function narrow<D extends Dimension>({ state, mover }: Sweeper<D>): boolean {
  const { clearance } = state;
  const next = clearance > LAST_NARROWED * mover.skin ? clearance / NARROWING : 0;
  state.clearance = Math.max(next, mover.leastClearance);
  return state.clearance < clearance;
}

export class Squeeze<D extends Dimension> {
  private readonly sweeper: Sweeper<D>;
  private readonly planes: Planes;
  private readonly stopped: CharacterState;
  /** The unit direction in which the shape was stopped. */
  private readonly ahead: Float64Array;
  private readonly motion: Float64Array;
  /** The step aside from one corner, and the sum of those of a probe. */
  private readonly sidestep: Float64Array;
  private readonly shift: Float64Array;

  constructor(sweeper: Sweeper<D>) {
    const dimension = sweeper.mover.up.length;
    this.sweeper = sweeper;
    this.planes = new Planes(dimension);
    this.stopped = new CharacterState(new Float64Array(dimension));
    this.ahead = new Float64Array(dimension);
    this.motion = new Float64Array(dimension);
    this.sidestep = new Float64Array(dimension);
    this.shift = new Float64Array(dimension);
  }

  /**
   * For a shape whose last hit, the last of `planes`, has turned its motion from `before` to `after`: lines it up
   * with a gap, if there is one, and returns true.
   */
  enter(desired: Float64Array, before: Float64Array, after: Float64Array, planes: Planes): boolean {
    const { sweeper, ahead, stopped, shift } = this;
    const { mover, state } = sweeper;
    subtract(ahead, before, after);
    if (length(ahead).value <= BAND * length(before).value) return false;
    normalize(ahead, ahead);
    // It stands on the rims of a narrow hole, and does not wriggle down it.
    if (!mover.floating && dot(ahead, mover.up).value < -Math.SQRT1_2) return false;
    const isWedged = isWedge(planes);
    // A rounded or slanted corner turns it away from the gap, so a move that meets one head on keeps its own heading.
    if (-dot(desired, sweeper.hit.normal).value > HEAD_ON * length(desired).value) normalize(ahead, desired);
    if (!isWedged && !this.isWorthRounding(before)) return false;

    stopped.set(state);
    state.clearance = mover.leastClearance - (isWedged ? WEDGE_SLACK * mover.skin : 0);
    const fits = this.probe();
    state.clearance = stopped.clearance;
    while (fits && !this.probe() && narrow(sweeper));
    const isChanged = fits && (state.clearance < stopped.clearance || length(shift).value > 0);
    if (isChanged) sweeper.sweep(shift);
    return isChanged;
  }

  /** Whether the hit is on a corner whose other side takes less from the motion. */
  private isWorthRounding(motion: Float64Array): boolean {
    const { hit, mover } = this.sweeper;
    const side = mover.isWalkable(hit.normal) ? undefined : this.findCorner(this.ahead);
    return side !== undefined && dot(side, motion).value > dot(hit.normal, motion).value;
  }

  /** If the hit is within a skin of a corner, sets `sidestep` and returns the normal of the corner's other side. */
  private findCorner(heading: Float64Array): Float64Array | undefined {
    const { sidestep, sweeper } = this;
    const { state, mover, hit } = sweeper;
    const surface = sweeper.surroundings.surfaceOf(hit.body, sweeper.hitPart);
    if (surface === undefined) return undefined;
    const depth = Math.min(CORNER_DEPTH * mover.skin, PROBE_LENGTH * mover.size);
    addScaled(sidestep, state.position, heading, by(depth / length(heading).value));
    surface.measure(sidestep);
    const gap = dot(surface.normal, state.position).value - surface.offset;
    scale(sidestep, surface.normal, by(Math.max(0, state.clearance - gap)));
    const isCorner = dot(surface.normal, hit.normal).value < CORNER_COSINE && gap >= -(1 + BAND) * mover.skin;
    return isCorner ? surface.normal : undefined;
  }

  /** Slides ahead and comes back, and returns whether it got through. */
  private probe(): boolean {
    const { sweeper, planes, ahead, motion, sidestep, shift, stopped } = this;
    const { state, mover } = sweeper;
    const reach = PROBE_LENGTH * mover.size;
    planes.count = 0;
    shift.fill(0);
    scale(motion, ahead, by(reach));
    let unspent = 1;
    for (let turns = 0, sidesteps = 0; turns < MAX_PROBE_TURNS && sweeper.sweep(motion); turns++) {
      unspent *= 1 - sweeper.time;
      if (sweeper.hasAdvanced()) planes.count = 0;
      const side = this.findCorner(motion);
      planes.add(side ?? sweeper.hit.normal);
      if (side !== undefined) {
        add(shift, shift, sidestep);
        if (++sidesteps > MAX_SIDESTEPS || sweeper.sweep(sidestep)) break;
      }
      scale(motion, ahead, by(reach * unspent));
      planes.clip(motion);
    }
    subtract(motion, state.position, stopped.position);
    copy(state.position, stopped.position);
    return length(motion).value > reach / 2;
  }
}

/** Whether the last plane faces an earlier one. */
function isWedge({ normals, count }: Planes): boolean {
  for (let i = 0; i < count - 1; i++)
    if (dot(normals[i], normals[count - 1]).value < WEDGE_COSINE) return true;
  return false;
}

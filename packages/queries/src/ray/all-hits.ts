/**
 * Every crossing of a shape's real surface by a ray, as the union of intervals (Roth 1982, "Ray Casting for Modeling
 * Solids"). Each part holds a chord of the ray's line, which for a flat one is a point. Chords that meet merge into
 * a run, so a shared edge counts once and an inner cut not at all. An end of a run is a hit if it faces the outside.
 */
import type { CompositeShape, Dimension, Hit, LocalRay, RayOptions, ReadonlyPose, Shape } from '@carom/core';
import { checkShape, isComposite, newHit, readRayOptions, WELD, withRoom } from '@carom/core/internal';
import { SlotHeap } from '@carom/core/kit/common';
import { addScaled, copy, length, scale } from '@carom/math/internal';
import type { HitList } from '../api.js';
import { childOf } from '../pair/children.js';
import type { Pair } from '../pair/pair.js';
import type { Phases } from '../pair/phases.js';
import { copyHit } from '../pair/records.js';
import type { Space } from '../pair/space.js';
import { ClosestHitCollector } from '../traversal/closest-hit.js';
import { Traversal } from '../traversal/traversal.js';
import { Chords, newPartChord, type PartChord } from './chords.js';
import { checkHitList } from './hit-list.js';
import { RayCast } from './ray-cast.js';
import { SurfaceRay } from './surface-ray.js';

/** How far past a run to look, at most, for the shape's size: clear of any weld. */
const MARGIN = 8 * WELD;

/** The ends of a run, as the way along the ray that leads into it. */
const ENTRY = 1;
const EXIT = -1;
type RunEnd = typeof ENTRY | typeof EXIT;

export class AllHits<D extends Dimension> {
  readonly pair: Pair<D>;

  /** The caller's ray, in the world and in the shape's frame. */
  private readonly origin: Float64Array;
  private readonly direction: Float64Array;
  private readonly local: LocalRay;
  private readonly options = { maxTime: Infinity, solid: true, touching: false };
  /** `MARGIN` and the pair's tolerance, as times. */
  private margin = Infinity;
  private instant = Infinity;

  private readonly traversal: Traversal<D>;
  private readonly sweep: ClosestHitCollector<D>;
  private readonly clipper: Chords<D>;
  private readonly chords: PartChord[] = [];
  /** The chords that are in no run yet, by when they start. */
  private readonly waiting = new SlotHeap(0);
  private readonly run: Run;
  private readonly scout: RayCast<D>;
  /** Applies the rule for a ray that starts in touch. */
  private readonly ruler: SurfaceRay<D>;
  private readonly scouted: Hit<D>;
  private readonly point: Float64Array;

  constructor(space: Space<D>, phases: Phases<D>) {
    const vector = (): Float64Array => new Float64Array(space.dimension);
    this.traversal = new Traversal(space, phases);
    this.pair = this.traversal.pair;
    this.sweep = new ClosestHitCollector(this.traversal);
    this.origin = vector();
    this.direction = vector();
    this.local = { origin: vector(), direction: vector(), maxTime: Infinity };
    this.clipper = new Chords(this.pair, this.local);
    this.run = new Run(newPartChord(space.dimension));
    this.scout = new RayCast(space, phases);
    this.ruler = new SurfaceRay(space, phases);
    this.scouted = newHit(space.dimension);
    this.point = vector();
  }

  cast(
    out: HitList<D>,
    origin: unknown,
    direction: unknown,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options: RayOptions | undefined,
  ): number {
    const { pair, local, scout } = this;
    checkHitList(out, pair.space.dimension);
    checkShape(shape, pair.space.dimension, 'shape');
    scout.read(origin, direction);
    copy(this.origin, scout.origin);
    copy(this.direction, scout.direction);
    pair.loadPoint(this.origin, shape, pose);
    readRayOptions(this.options, options);
    pair.b.world.pointIn(local.origin, this.origin);
    pair.b.world.directionIn(local.direction, this.direction);
    this.instant = pair.tolerance / length(local.direction);
    this.margin = (MARGIN * pair.b.size) / length(local.direction) + 8 * this.instant;

    this.gatherChords();
    if (this.reportRuns(out)) this.applyTouchRule(out, shape);
    return out.count;
  }

  /** It looks a little past both ends of the ray, where a run may go on. */
  private gatherChords(): void {
    const { pair, local, sweep, traversal, chords, waiting, point } = this;
    addScaled(point, local.origin, local.direction, -this.margin);
    pair.a.frame.moveTo(point);
    copy(sweep.velocity, local.direction);
    sweep.margin = traversal.bounds.guestTurn = traversal.bounds.anchorTurn = 0;
    sweep.maxTime = this.options.maxTime + 2 * this.margin;
    sweep.start();
    traversal.start(sweep);
    waiting.size = 0;
    while (traversal.next()) {
      const slot = waiting.size;
      const chord = (chords[slot] ??= newPartChord(point.length as Dimension));
      if (!this.clipper.clip(chord)) continue;
      waiting.keys = withRoom(waiting.keys, slot + 1);
      waiting.keys[slot] = chord.enter.bound;
      waiting.push(slot);
    }
  }

  /** Returns whether a run lies at the origin, which may then be in touch. */
  private reportRuns(out: HitList<D>): boolean {
    const { run, instant, margin } = this;
    const hasInside = this.pair.b.composite?.enclosesPoint !== undefined;
    let startedInside = this.enclosesAt(-instant) && this.enclosesAt(instant);
    let lastTime = -Infinity;
    let mayTouch = false;
    out.count = 0;
    for (let next = this.nextChord(); next !== undefined;) {
      run.begin(next);
      while ((next = this.nextChord()) !== undefined && run.reaches(next)) run.add(next);
      const { first, last } = run;
      const before = first.enter.time - Math.min(margin, (first.enter.time - lastTime) / 2);
      const after = last.exit.time + Math.min(margin, ((next?.enter.time ?? Infinity) - last.exit.time) / 2);
      const wasInside = this.enclosesAt(before);
      const goesInside = this.enclosesAt(after);
      const isPassage = (run.isThick || hasInside) && last.exit.time - first.enter.time > instant;
      const isSolid = isPassage || wasInside || goesInside;
      if (!wasInside) this.report(out, ENTRY, isSolid, before);
      if (!goesInside && isSolid) this.report(out, EXIT, isSolid, after);
      startedInside ||= isPassage && first.enter.time < -instant && last.exit.time > instant;
      mayTouch ||= first.enter.time <= margin && last.exit.time >= -margin;
      lastTime = last.exit.time;
    }
    for (let i = 0; i < out.count; i++) out.hits[i].startedInside = startedInside;
    return mayTouch;
  }

  /** Unless the ray starts inside, makes the list start with the hit that `castRay` gives. */
  private applyTouchRule(out: HitList<D>, shape: Shape<D>): void {
    const { scouted: first } = this;
    const { hits } = out;
    if (!this.castFirst(shape)) {
      out.count = 0;
      return;
    }
    if (first.startedInside) return;

    // It takes the place of the hits that are no later, and of itself as the chords timed it.
    const time = first.time + this.instant;
    let from = 0;
    while (from < out.count && hits[from].time <= time) from++;
    const next = hits[from];
    if (from < out.count && next.time <= time + this.margin && next.backFace === first.backFace) {
      if (next.part === childOf(shape, first.part)) from++;
    }
    const count = out.count - from + 1;
    if (from === 0) {
      hits[out.count] ??= newHit(this.pair.space.dimension);
      for (let i = out.count; i > 0; i--) copyHit(hits[i], hits[i - 1]);
    } else {
      for (let i = 1; i < count; i++) copyHit(hits[i], hits[i + from - 1]);
    }
    copyHit(hits[0], first);
    hits[0].part = childOf(shape, first.part);
    out.count = count;
    for (let i = 0; i < count; i++) hits[i].startedInside = false;
  }

  /** Casts the caller's ray as `castRay` does, into `scouted`. */
  private castFirst(shape: Shape<D>): boolean {
    const { ruler, scouted, origin, direction, pair } = this;
    const { pose } = pair.b.world;
    ruler.options.maxTime = this.options.maxTime;
    if (!isComposite(shape)) {
      return pair.phases
        .choose('castRay', shape, shape)
        .castRay(scouted, origin, direction, shape, pose, ruler.options);
    }
    ruler.read(origin, direction);
    ruler.transform.read(pose, 'pose');
    const isHit = ruler.cast(scouted, shape);
    ruler.pair.release();
    return isHit;
  }

  private nextChord(): PartChord | undefined {
    return this.waiting.size > 0 ? this.chords[this.waiting.pop()] : undefined;
  }

  private enclosesAt(time: number): boolean {
    const { composite } = this.pair.b;
    if (composite?.enclosesPoint === undefined) return false;
    addScaled(this.point, this.local.origin, this.local.direction, time);
    return composite.enclosesPoint(this.point);
  }

  /** Adds a hit at one end of the run. At the time `outside`, just past that end, the ray is clear of the shape. */
  private report(out: HitList<D>, side: RunEnd, isSolid: boolean, outside: number): void {
    const { run, origin, direction } = this;
    const chord = side === EXIT ? run.last : run.first;
    const { time, normal } = side === EXIT ? chord.exit : chord.enter;
    if (time < -this.instant || time > this.options.maxTime || time === Infinity) return;
    const hit = (out.hits[out.count++] ??= newHit(this.pair.space.dimension));
    hit.time = Math.max(0, time);
    addScaled(hit.point, origin, direction, hit.time);
    this.pair.b.world.directionOut(hit.normal, normal);
    hit.part = chord.part;
    hit.backFace = isSolid ? side === EXIT : chord.isFromBehind;
    hit.converged = chord.converged;
    if (side === EXIT ? run.isExitShared : run.isEntryShared) this.pickRealFace(hit, side, isSolid, outside);
    hit.part = childOf(this.pair.b.whole, hit.part);
    // Adding 0 turns -0 into 0.
    for (let axis = 0; axis < normal.length; axis++) hit.normal[axis] += 0;
  }

  /** Where parts meet, the face that a chord ends on may be a cut. A ray from just outside finds a real one. */
  private pickRealFace(hit: Hit<D>, sign: RunEnd, isSolid: boolean, outside: number): void {
    const { scout, scouted, local } = this;
    addScaled(scout.origin, local.origin, local.direction, outside);
    scale(scout.direction, local.direction, sign);
    scout.options.maxTime = 2 * this.margin;
    const isHit = scout.cast(scouted, this.pair.b.composite as CompositeShape<D>);
    scout.pair.release();
    if (!isHit || scouted.startedInside) return;
    scale(scouted.normal, scouted.normal, sign);
    this.pair.b.world.directionOut(hit.normal, scouted.normal);
    hit.part = scouted.part;
    if (!isSolid) hit.backFace = scouted.backFace;
  }
}

/** Chords that follow on from one another, added in the order of their entries' bounds. */
class Run {
  first: PartChord;
  last: PartChord;
  isThick = false;
  /** Whether another chord starts with the first, or ends with the last. */
  isEntryShared = false;
  isExitShared = false;
  private bound = Infinity;

  constructor(chord: PartChord) {
    this.first = this.last = chord;
  }

  begin(chord: PartChord): void {
    this.first = this.last = chord;
    this.isThick = !chord.isFlat;
    this.isEntryShared = this.isExitShared = false;
    this.bound = chord.exit.bound;
  }

  reaches(chord: PartChord): boolean {
    return chord.enter.bound <= this.bound;
  }

  add(chord: PartChord): void {
    const { enter } = this.first;
    const { exit } = this.last;
    this.isEntryShared ||= chord.enter.bound <= enter.time;
    if (chord.enter.time < enter.time) this.first = chord;
    if (chord.exit.bound >= exit.time) this.isExitShared = exit.bound >= chord.exit.time;
    if (chord.exit.time > exit.time) this.last = chord;
    this.isThick ||= !chord.isFlat;
    this.bound = Math.max(this.bound, chord.exit.bound);
  }
}

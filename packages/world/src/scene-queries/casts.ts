/**
 * Rays and moving shapes among a world's bodies. The broad phase offers the boxes along the way, roughly nearest
 * first, each body is cast at, and a hit spares the boxes beyond it.
 *
 * A restored world may offer its boxes in another order, so no result depends on that: ties have a rule, and the
 * search runs a little past the best hit, where a limit cannot have a say in that hit's bits.
 */
import type { Dimension, Pose, RayControl, ReadonlyPose, Shape } from '@carom/core';
import { createIdList } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import type { Dispatcher } from '@carom/queries/internal';
import { COMPOSITE } from '../bodies/body-table.js';
import { padBox } from '../boxes.js';
import { type BodyHit, newBodyHit, NO_BODY } from '../records.js';
import { copyBodyHit, GatheredHits } from './hit-list.js';
import type { Selection } from './selection.js';

/** What a cast is for: the earliest hit, one on the body whose box it enters earliest, or one on each body. */
export const FIRST = 0;
export const ANY = 1;
export const ALL = 2;
export type Goal = typeof FIRST | typeof ANY | typeof ALL;

/** How far a search runs past its best time: by this share of it, and of the caster's coordinates as a distance. */
const OVERRUN = 1 + 1 / 1024;
const OVERRUN_DISTANCE = 1e-7;

/** Its inputs are already checked. */
export class Casts<D extends Dimension> {
  /** The result of the last cast that returned true, and those of the last one for `ALL`. */
  hit: BodyHit<D>;
  readonly gathered: GatheredHits<D>;
  /** The options of the next cast, which lowers `maxTime` as it finds hits. */
  readonly limits = {
    maxTime: Infinity,
    solid: true,
    touching: false,
    margin: 0,
    mask: undefined as number | undefined,
  };
  /** The next ray. */
  readonly origin: Float64Array;
  readonly direction: Float64Array;

  /** The cast at hand. A ray has no shape, and its box is its origin. */
  private goal: Goal = FIRST;
  private shape: Shape<D> | undefined = undefined;
  private pose: ReadonlyPose<D>;
  private readonly startBox: Float64Array;
  /** The time that the best hit is ranked by, and that of the body at hand. */
  private bestTime = Infinity;
  private time = Infinity;
  /** The caster's greatest speed along an axis, and `OVERRUN_DISTANCE` as a time. */
  private speed = Infinity;
  private overrunTime = Infinity;
  /** How far the broad phase still has to look. */
  private horizon = Infinity;

  private candidate: BodyHit<D>;
  private readonly selection: Selection<D>;
  private readonly dispatcher: Dispatcher<D>;
  private readonly bodyPose: Pose<D>;
  private readonly sweptBox: Float64Array;
  /** The bodies that a shape is yet to be cast at. */
  private readonly waiting = createIdList();

  constructor(selection: Selection<D>, dispatcher: Dispatcher<D>) {
    const { space } = selection.bodies;
    const { dimension } = space;
    this.selection = selection;
    this.dispatcher = dispatcher;
    this.hit = newBodyHit(dimension);
    this.candidate = newBodyHit(dimension);
    this.gathered = new GatheredHits(dimension);
    this.origin = new Float64Array(dimension);
    this.direction = new Float64Array(dimension);
    this.pose = this.bodyPose = space.createPose();
    this.startBox = new Float64Array(2 * dimension);
    this.sweptBox = new Float64Array(2 * dimension);
  }

  castRay(goal: Goal): boolean {
    const { origin, startBox } = this;
    for (let axis = 0; axis < origin.length; axis++)
      startBox[axis] = startBox[origin.length + axis] = origin[axis];
    this.shape = undefined;
    this.start(goal);
    this.selection.bodies.broadPhase.castRay(origin, this.direction, this.visitBox, this.limits);
    return this.hit.body !== NO_BODY;
  }

  castShape(shape: Shape<D>, pose: ReadonlyPose<D>, translation: Float64Array, goal: Goal): boolean {
    const { direction, limits, startBox } = this;
    const { broadPhase } = this.selection.bodies;
    for (let axis = 0; axis < direction.length; axis++) direction[axis] = translation[axis];
    shape.bounds(startBox, pose);
    padBox(startBox, limits.margin);
    this.shape = shape;
    this.pose = pose;
    this.start(goal);
    if (broadPhase.castBox === undefined) this.findInSweptBox();
    else broadPhase.castBox(startBox, direction, this.visitOrPutOff, limits);
    this.visitWaiting();
    this.shape = undefined;
    return this.hit.body !== NO_BODY;
  }

  /** Copies `hit` to the caller's record. */
  copyHit(out: BodyHit<D>): void {
    copyBodyHit(out, this.hit);
  }

  private start(goal: Goal): void {
    const { direction, startBox } = this;
    this.goal = goal;
    this.hit.body = NO_BODY;
    this.gathered.count = this.waiting.count = 0;
    this.bestTime = Infinity;
    this.horizon = this.limits.maxTime;
    let speed = 0;
    let farthest = 0;
    for (let low = 0, high = direction.length; low < direction.length; low++, high++) {
      speed = Math.max(speed, Math.abs(direction[low]));
      farthest = Math.max(farthest, -startBox[low], startBox[high]);
    }
    this.speed = speed;
    this.overrunTime = (OVERRUN_DISTANCE * farthest) / speed;
    this.limits.mask = this.selection.maskOptions.mask;
  }

  private readonly visitBox = (id: number, ray: RayControl): void => {
    if (this.visit(id)) ray.maxTime = this.horizon;
  };

  /** A cast at a level is dear, and its box comes early. It is cheaper once the other bodies have cut the way short. */
  private readonly visitOrPutOff = (id: number, ray: RayControl): void => {
    if (this.isLevel(this.selection.bodies.slotOf(id))) pushId(this.waiting, id);
    else this.visitBox(id, ray);
  };

  /** Whether a body is a composite that is longer, along some axis, than the whole way. */
  private isLevel(slot: number): boolean {
    const { flags, boxes } = this.selection.bodies;
    if (!(flags[slot] & COMPOSITE)) return false;
    const dimension = this.direction.length;
    const way = this.speed * this.horizon;
    for (let at = 2 * dimension * slot, end = at + dimension; at < end; at++) {
      if (boxes[at + dimension] - boxes[at] > way) return true;
    }
    return false;
  }

  private findInSweptBox(): void {
    const { direction, startBox, sweptBox, limits } = this;
    for (let low = 0, high = direction.length; low < direction.length; low++, high++) {
      sweptBox[low] = startBox[low] + Math.min(0, direction[low] * limits.maxTime);
      sweptBox[high] = startBox[high] + Math.max(0, direction[low] * limits.maxTime);
    }
    this.selection.bodies.broadPhase.query(this.waiting, sweptBox, limits);
  }

  private visitWaiting(): void {
    const { ids, count } = this.waiting;
    for (let i = 0; i < count; i++) {
      this.enterBox(this.selection.bodies.slotOf(ids[i]));
      if (this.time <= this.horizon * OVERRUN) this.visit(ids[i]);
    }
  }

  /** Casts at one body, and says whether its hit is the best so far. */
  private visit(id: number): boolean {
    const { selection, dispatcher, candidate, shape, direction, bodyPose, limits, goal } = this;
    if (!selection.sees(id)) return false;
    const slot = selection.bodies.slotOf(id);
    if (goal === ANY) {
      this.enterBox(slot);
      if (
        this.hit.body !== NO_BODY &&
        (this.time === this.bestTime ? id > this.hit.body : this.time > this.bestTime)
      )
        return false;
    }
    const body = selection.bodies.load(bodyPose, slot);
    const isHit =
      shape === undefined
        ? dispatcher.castRay(candidate, this.origin, direction, body, bodyPose, limits)
        : dispatcher.castShape(candidate, shape, this.pose, direction, body, bodyPose, limits);
    if (!isHit) return false;

    candidate.body = id;
    if (goal === ALL) {
      this.gathered.add(candidate);
      return false;
    }
    if (goal === FIRST && !this.comesFirst(candidate)) return false;
    this.candidate = this.hit;
    this.hit = candidate;
    this.bestTime = goal === FIRST ? candidate.time : this.time;
    const horizon = this.bestTime * OVERRUN + this.overrunTime;
    if (horizon < this.horizon) this.horizon = horizon;
    if (goal === FIRST) limits.maxTime = this.horizon;
    return true;
  }

  /** Of two hits at one time, an overlap comes first, and then the lower id. */
  private comesFirst({ time, startedInside, body }: BodyHit<D>): boolean {
    const { hit } = this;
    if (time !== this.bestTime) return time < this.bestTime;
    return startedInside === hit.startedInside ? body < hit.body : startedInside;
  }

  /** Sets `time` to the earliest at which the caster's box has come level with a body's on every axis. */
  private enterBox(slot: number): void {
    const { direction, startBox } = this;
    const { boxes } = this.selection.bodies;
    const at = slot * startBox.length;
    let time = 0;
    for (let low = 0, high = direction.length; low < direction.length; low++, high++) {
      const speed = direction[low];
      if (speed > 0) time = Math.max(time, (boxes[at + low] - startBox[high]) / speed);
      if (speed < 0) time = Math.max(time, (boxes[at + high] - startBox[low]) / speed);
    }
    this.time = time;
  }
}

import type { Dimension, Hit } from '@carom/core';
import { newHit, TOUCH } from '@carom/core/internal';
import { scale } from '@carom/math/internal';
import { childOf } from '../pair/children.js';
import type { Pair } from '../pair/pair.js';
import { copyHit } from '../pair/records.js';
import type { Traversal } from './traversal.js';

/** Keeps the earliest of a cast's hits on the parts, in the pair's frame. */
export class ClosestHitCollector<D extends Dimension> {
  /** The earliest so far. Its time is Infinity until there is one. */
  readonly hit: Hit<D>;
  /** Where to put the hit on the selected parts, before `offer`. */
  readonly candidate: Hit<D>;
  /** A's velocity relative to B. The caller sets it, and `margin` and `maxTime`, before `start`. */
  readonly velocity: Float64Array;
  /** B's own velocity, where the pair's frame does not move with it. */
  readonly drift: Float64Array;
  margin = Infinity;
  maxTime = Infinity;
  /** A gap or overlap this narrow is touching. */
  slack = Infinity;

  /** Hits this close in time are made at once. */
  private instant = Infinity;
  private isReal = false;
  private readonly traversal: Traversal<D>;
  private readonly pair: Pair<D>;

  constructor(traversal: Traversal<D>) {
    const { dimension } = traversal.pair.space;
    this.traversal = traversal;
    this.pair = traversal.pair;
    this.hit = newHit(dimension);
    this.candidate = newHit(dimension);
    this.velocity = new Float64Array(dimension);
    this.drift = new Float64Array(dimension);
  }

  /** Sets `slack` for the loaded pair. */
  measure(): void {
    const { guest, anchor, tolerance } = this.pair;
    this.slack = tolerance + TOUCH * Math.min(guest.size, anchor.size);
  }

  /** Readies the traversal for a start. Its bounds must already know how the shapes turn. */
  start(): void {
    const { traversal, pair } = this;
    const { bounds } = traversal;
    const { velocity } = this;
    let squared = 0;
    for (let axis = 0; axis < velocity.length; axis++) squared += velocity[axis] * velocity[axis];
    const speed = Math.sqrt(squared);
    const isStraight = speed > 0 && bounds.guestTurn + bounds.anchorTurn === 0;
    this.instant = isStraight && pair.guest.whole.kind !== 'halfSpace' ? pair.tolerance / speed : 0;
    this.hit.time = Infinity;
    scale(bounds.velocity, velocity, pair.guest === pair.a ? 1 : -1);
    traversal.limit = this.maxTime;
  }

  /** Whether the candidate is early enough to matter. */
  get isContender(): boolean {
    const { hit, candidate, instant } = this;
    return candidate.time < hit.time + (this.isReal ? -instant : instant);
  }

  /** Takes a contender. Of hits that are made at once, one on the real surface is kept. */
  offer(isReal: boolean): void {
    const { hit, candidate, instant } = this;
    if (!isReal && candidate.time >= hit.time - instant) return;
    const time = Math.min(hit.time, candidate.time);
    candidate.part = this.pair.b.index;
    copyHit(hit, candidate);
    hit.time = time;
    this.isReal = isReal;
    this.traversal.limit = Math.min(this.maxTime, isReal ? time : time + instant);
  }

  /** Copies the hit, if there is one, into the world. */
  toWorld(out: Hit<D>): boolean {
    const { world } = this.pair.anchor;
    if (this.hit.time === Infinity) return false;
    copyHit(out, this.hit);
    out.part = childOf(this.pair.b.whole, out.part);
    world.pointOut(out.point, out.point);
    world.directionOut(out.normal, out.normal);
    return true;
  }
}

import type { Dimension, PartNodes } from '@carom/core';
import { isHalfSpace } from '@carom/core/kit/common';
import { dot, length } from '@carom/math/internal';
import type { Pair, PosedShape } from '../pair/pair.js';
import type { Space } from '../pair/space.js';
import type { Transform } from '../pair/transform.js';
import { SweptBox } from './swept-box.js';

/** Which vector of `boxes` is which, after the guest's centre. */
const GUEST_HALF = 1;
const ANCHOR = 2;
const ANCHOR_HALF = 3;

/** Turning boxes are taken to meet once their gap is this share of their size, or after so many steps. */
const NEAR_ENOUGH = 1 / 16;
const MAX_ADVANCES = 64;

/** The motion of a pair that turns. */
export interface Turning<D extends Dimension> {
  readonly guestInAnchor: Transform<D>;
  /** Sets `guestInAnchor` for a time. */
  advanceTo(moment: { readonly bound: number }): void;
}

/**
 * Lower bounds on what two parts can give, from a box around each: on their signed distance, or on the time at
 * which they meet.
 */
export class BoxBounds<D extends Dimension> {
  /** Four vectors: the centre and half-size of the guest's box in its own frame, then those of the anchor's. */
  readonly boxes: Float64Array;
  /** What `measure` found. Before it, a bound that is known to hold, as their parents' does. */
  bound = Infinity;
  /** The guest's velocity relative to the anchor, and at least the angle through which each turns. */
  readonly velocity: Float64Array;
  guestTurn = Infinity;
  anchorTurn = Infinity;
  /** It is needed if either turns. */
  turning: Turning<D> | undefined = undefined;

  /** Whether it is a sweep with no turning, of a guest that has a box. */
  isStraight = false;

  private isSweep = false;
  /** How much the boxes are grown: by the shapes' rounding, any margin, and the pair's tolerance. */
  private padding = Infinity;
  /** At least how fast turning moves any point of either box. */
  private growth = Infinity;
  private isWall = false;
  /** Whether the guest's axes can part nothing that the anchor's do not. */
  private isAligned = false;
  /** The box around the guest's, along the anchor's axes, and its longest half-side before padding. */
  private readonly swept: SweptBox;
  private sweptHalf = Infinity;
  private readonly wallNormal: Float64Array;
  /** The guest's axes, then its origin, in the anchor's frame. */
  private readonly frame: Float64Array;
  /** The same at a later time, for a pair that turns. */
  private readonly laterFrame: Float64Array;
  /** From the guest's centre to the anchor's, in the anchor's frame. */
  private readonly offset: Float64Array;
  private readonly pair: Pair<D>;
  private readonly space: Space<D>;

  constructor(pair: Pair<D>) {
    const { dimension } = pair.space;
    this.pair = pair;
    this.space = pair.space;
    this.boxes = new Float64Array(4 * dimension);
    this.velocity = new Float64Array(dimension);
    this.swept = new SweptBox(this.velocity);
    this.wallNormal = new Float64Array(dimension);
    this.frame = new Float64Array(dimension * (dimension + 1));
    this.laterFrame = new Float64Array(this.frame.length);
    this.offset = new Float64Array(dimension);
  }

  /** Reads how the pair's shapes lie. A sweep gives its margin. */
  load(sweep?: { readonly margin: number }): void {
    const { frame, wallNormal } = this;
    const { dimension } = this.space;
    const { guest, anchor, tolerance } = this.pair;
    this.isSweep = sweep !== undefined;
    this.padding = guest.radius + anchor.radius + tolerance + (sweep === undefined ? 0 : sweep.margin);
    this.loadFrame(frame, guest.frame);
    this.isAligned = true;
    for (let i = 0; i < dimension * dimension && guest.size > guest.radius; i++) {
      if (frame[i] !== 0 && Math.abs(frame[i]) !== 1) this.isAligned = false;
    }
    this.isWall = isHalfSpace(guest.whole);
    this.isStraight = this.isSweep && !this.isWall && this.guestTurn + this.anchorTurn === 0;
    if (this.isStraight) this.sweepGuest();
    if (!isHalfSpace(guest.whole)) return;
    for (let k = 0; k < dimension; k++) wallNormal[k] = guest.whole.normal[k];
    guest.frame.directionOut(wallNormal, wallNormal);
  }

  private loadFrame(out: Float64Array, guestInAnchor: Transform<D>): void {
    const { offset: axis } = this;
    const dimension = axis.length;
    for (let j = 0; j < dimension; j++) {
      for (let k = 0; k < dimension; k++) axis[k] = j === k ? 1 : 0;
      guestInAnchor.directionOut(axis, axis);
      for (let k = 0; k < dimension; k++) out[j * dimension + k] = axis[k];
      out[dimension * dimension + j] = guestInAnchor.pose.position[j];
    }
  }

  private sweepGuest(): void {
    const { boxes, frame, padding } = this;
    const { box } = this.swept;
    const { dimension } = this.space;
    this.sweptHalf = 0;
    for (let k = 0; k < dimension; k++) {
      let center = frame[dimension * dimension + k];
      let half = 0;
      for (let j = 0; j < dimension; j++) {
        center += frame[j * dimension + k] * boxes[j];
        half += Math.abs(frame[j * dimension + k]) * boxes[GUEST_HALF * dimension + j];
      }
      box[k] = center - half - padding;
      box[dimension + k] = center + half + padding;
      if (half > this.sweptHalf) this.sweptHalf = half;
    }
  }

  /** For a straight sweep: bounds the time for each child of the anchor's node, by the anchor's axes alone. */
  boundChildren(out: Float64Array, children: PartNodes): void {
    if (this.pair.guest.composite !== undefined) this.sweepGuest();
    this.swept.findTimes(out, children);
  }

  /** After `boundChildren`: whether the anchor's box is so small beside the guest's that `measure` may do better. */
  get isLoose(): boolean {
    const { boxes, sweptHalf } = this;
    const { dimension } = this.space;
    if (this.isAligned) return false;
    for (let k = 0; k < dimension; k++) if (boxes[ANCHOR_HALF * dimension + k] > sweptHalf) return false;
    return true;
  }

  /** A bound above the limit may be left short of the best. */
  measure(search: { readonly limit: number }): void {
    const { boxes, frame, offset, space } = this;
    if (!this.isSweep && !this.isWall) {
      space.boundBoxGap(offset, boxes, frame);
      this.bound = offset[0] - this.padding;
      return;
    }
    const { dimension } = space;
    for (let k = 0; k < dimension; k++) {
      let center = frame[dimension * dimension + k];
      for (let j = 0; j < dimension; j++) center += frame[j * dimension + k] * boxes[j];
      offset[k] = boxes[ANCHOR * dimension + k] - center;
    }
    this.measureGrowth();
    if (this.isWall) this.boundWall();
    else if (this.growth > 0) this.advance(this.turning as Turning<D>, search);
    else this.boundTime();
  }

  /** Writes a box in `side`'s frame that holds all of it that can be within the limit of the other's box. */
  reach(out: Float64Array, side: PosedShape<D>, { limit }: { readonly limit: number }): void {
    const { boxes, frame, velocity } = this;
    const { dimension } = this.space;
    const { isAnchor } = side;
    const other = isAnchor ? 0 : ANCHOR * dimension;
    const origin = dimension * dimension;
    const time = this.isSweep ? Math.min(limit, Number.MAX_VALUE) : 0;
    this.measureGrowth();
    // V8 would box a sum that started from a bare Infinity.
    const padding =
      (this.isWall ? Infinity : 0) + this.padding + (this.isSweep ? this.growth * time : Math.max(limit, 0));
    for (let k = 0; k < dimension; k++) {
      let center = isAnchor ? frame[origin + k] : 0;
      let half = padding;
      let speed = isAnchor ? velocity[k] : 0;
      for (let j = 0; j < dimension; j++) {
        const cosine = frame[isAnchor ? j * dimension + k : k * dimension + j];
        center += cosine * (boxes[other + j] - (isAnchor ? 0 : frame[origin + j]));
        half += Math.abs(cosine) * boxes[other + dimension + j];
        if (!isAnchor) speed -= cosine * velocity[j];
      }
      const low = side.box[k];
      const high = side.box[dimension + k];
      out[k] = Math.min(high, Math.max(low, center - half + Math.min(0, speed * time)));
      out[dimension + k] = Math.max(low, Math.min(high, center + half + Math.max(0, speed * time)));
    }
  }

  private boundWall(): void {
    const { boxes, wallNormal } = this;
    const { dimension } = this.space;
    let gap = dot(wallNormal, this.offset) - this.padding;
    for (let k = 0; k < dimension; k++) gap -= Math.abs(wallNormal[k]) * boxes[ANCHOR_HALF * dimension + k];
    if (!this.isSweep) this.bound = gap;
    else if (gap <= 0 || this.guestTurn > 0) this.bound = 0;
    else this.bound = gap / Math.max(0, dot(wallNormal, this.velocity) + this.growth);
  }

  /** Conservative advancement: the boxes cannot meet sooner than their gap over their greatest closing speed. */
  private advance(turning: Turning<D>, { limit }: { readonly limit: number }): void {
    const { boxes, laterFrame, offset, space } = this;
    const { dimension } = space;
    const speed = length(this.velocity) + this.growth;
    let near = 0;
    for (let k = 0; k < dimension; k++) {
      near +=
        (NEAR_ENOUGH / dimension) * (boxes[GUEST_HALF * dimension + k] + boxes[ANCHOR_HALF * dimension + k]);
    }
    for (let step = 0; step < MAX_ADVANCES && this.bound <= limit; step++) {
      turning.advanceTo(this);
      this.loadFrame(laterFrame, turning.guestInAnchor);
      space.boundBoxGap(offset, boxes, laterFrame);
      const gap = offset[0] - this.padding;
      if (gap > 0) this.bound += gap / speed;
      if (gap <= near) return;
    }
  }

  /** Clips time to when the boxes overlap along each of their axes. */
  private boundTime(): void {
    const { boxes, frame, offset, velocity } = this;
    const { dimension } = this.space;
    const axisCount = this.isAligned ? dimension : 2 * dimension;
    let enter = 0;
    let exit = Infinity;
    for (let i = 0; i < axisCount && enter <= exit; i++) {
      const isAnchors = i < dimension;
      const k = isAnchors ? i : i - dimension;
      let distance = isAnchors ? offset[k] : 0;
      let speed = isAnchors ? velocity[k] : 0;
      let half = this.padding + boxes[(isAnchors ? ANCHOR_HALF : GUEST_HALF) * dimension + k];
      for (let j = 0; j < dimension; j++) {
        const cosine = frame[isAnchors ? j * dimension + k : k * dimension + j];
        half += Math.abs(cosine) * boxes[(isAnchors ? GUEST_HALF : ANCHOR_HALF) * dimension + j];
        if (isAnchors) continue;
        distance += cosine * offset[j];
        speed += cosine * velocity[j];
      }
      for (let sign = -1; sign <= 1; sign += 2) {
        const gap = sign * distance - half;
        const closing = sign * speed;
        if (closing > 0) enter = Math.max(enter, gap / closing);
        else if (gap > 0) exit = -1;
        else if (closing < 0) exit = Math.min(exit, gap / closing);
      }
    }
    this.bound = enter <= exit ? enter : Infinity;
  }

  private measureGrowth(): void {
    const { boxes, guestTurn, anchorTurn } = this;
    const { dimension } = this.space;
    this.growth = 0;
    if (!this.isSweep || guestTurn + anchorTurn === 0) return;
    for (let at = 0; at < boxes.length; at += ANCHOR * dimension) {
      let squared = 0;
      for (let k = 0; k < dimension; k++) {
        const farthest = Math.abs(boxes[at + k]) + boxes[at + dimension + k];
        squared += farthest * farthest;
      }
      this.growth += (at === 0 ? guestTurn : anchorTurn) * Math.sqrt(squared);
    }
  }
}

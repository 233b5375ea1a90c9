import { type Dimension, isHalfSpace } from '@carom/core/internal';
import type { Operand } from './operand.js';
import type { Pair } from './pair.js';
import { dot, largestMagnitude } from './vector.js';

/**
 * Lower bounds on what two parts can give, from a box around each: on their signed distance, or on the time at
 * which they meet. Each box lies in its own shape's frame.
 *
 * A pair of boxes is four vectors in a row: the guest's centre and half-size, then the anchor's.
 */
export class BoxBounds<D extends Dimension> {
  /** The last bound found. */
  bound = Infinity;
  /** Whether to bound the time of a sweep, rather than the distance. */
  isSweep = false;
  /** The guest's velocity relative to the anchor, and at least the angle through which each turns. */
  readonly velocity: Float64Array;
  guestTurn = Infinity;
  anchorTurn = Infinity;

  /** How much the boxes are grown: by the shapes' rounding, any margin, and the pair's tolerance. */
  private padding = Infinity;
  private isWall = false;
  private isAligned = false;
  private readonly wallNormal: Float64Array;
  /** The guest's origin and axes in the anchor's frame; axis `j` starts at `j * dimension`. */
  private readonly origin: Float64Array;
  private readonly axes: Float64Array;
  /** From the guest's centre to the anchor's, and the shortest way across the gap, in the anchor's frame. */
  private readonly offset: Float64Array;
  private readonly across: Float64Array;
  private readonly pair: Pair<D>;
  private readonly dimension: D;

  constructor(pair: Pair<D>, dimension: D) {
    this.pair = pair;
    this.dimension = dimension;
    this.velocity = new Float64Array(dimension);
    this.wallNormal = new Float64Array(dimension);
    this.origin = new Float64Array(dimension);
    this.axes = new Float64Array(dimension * dimension);
    this.offset = new Float64Array(dimension);
    this.across = new Float64Array(dimension);
  }

  /** Reads how the pair's shapes lie. A sweep gives its margin. */
  load(sweep?: { readonly margin: number }): void {
    const { dimension, axes, across, wallNormal } = this;
    const { guest, anchor, tolerance } = this.pair;
    this.isSweep = sweep !== undefined;
    this.padding = guest.radius + anchor.radius + tolerance + (sweep === undefined ? 0 : sweep.margin);
    this.isAligned = true;
    for (let j = 0; j < dimension; j++) {
      for (let k = 0; k < dimension; k++) across[k] = j === k ? 1 : 0;
      guest.frame.directionOut(across, across);
      for (let k = 0; k < dimension; k++) axes[j * dimension + k] = across[k];
      if (largestMagnitude(across) !== 1) this.isAligned = false;
      this.origin[j] = guest.frame.pose.position[j];
    }
    this.isWall = isHalfSpace(guest.whole);
    if (!isHalfSpace(guest.whole)) return;
    for (let k = 0; k < dimension; k++) wallNormal[k] = guest.whole.normal[k];
    guest.frame.directionOut(wallNormal, wallNormal);
  }

  measure(boxes: Float64Array, at: number): void {
    const { dimension, axes, origin, offset } = this;
    for (let k = 0; k < dimension; k++) {
      let center = origin[k];
      for (let j = 0; j < dimension; j++) center += axes[j * dimension + k] * boxes[at + j];
      offset[k] = boxes[at + 2 * dimension + k] - center;
    }
    if (this.isWall) this.boundWall(boxes, at);
    else if (this.isSweep) this.boundTime(boxes, at);
    else this.boundDistance(boxes, at);
  }

  /** Writes a box in `side`'s frame that holds all of it that can be within `limit` of the other's box. */
  reach(out: Float64Array, side: Operand<D>, boxes: Float64Array, at: number, limit: number): void {
    const { dimension, axes, origin, velocity } = this;
    const { isAnchor } = side;
    const otherAt = isAnchor ? at : at + 2 * dimension;
    const time = this.isSweep ? Math.min(limit, Number.MAX_VALUE) : 0;
    const growth = this.isSweep ? this.growth(boxes, at) * time : Math.max(limit, 0);
    for (let k = 0; k < dimension; k++) {
      let center = isAnchor ? origin[k] : 0;
      let half = this.isWall ? Infinity : this.padding + growth;
      let speed = isAnchor ? velocity[k] : 0;
      for (let j = 0; j < dimension; j++) {
        const cosine = axes[isAnchor ? j * dimension + k : k * dimension + j];
        center += cosine * (boxes[otherAt + j] - (isAnchor ? 0 : origin[j]));
        half += Math.abs(cosine) * boxes[otherAt + dimension + j];
        if (!isAnchor) speed -= cosine * velocity[j];
      }
      const low = side.box[k];
      const high = side.box[dimension + k];
      out[k] = Math.min(high, Math.max(low, center - half + Math.min(0, speed * time)));
      out[dimension + k] = Math.max(low, Math.min(high, center + half + Math.max(0, speed * time)));
    }
  }

  private boundWall(boxes: Float64Array, at: number): void {
    const { dimension, wallNormal } = this;
    let gap = dot(wallNormal, this.offset) - this.padding;
    for (let k = 0; k < dimension; k++) gap -= Math.abs(wallNormal[k]) * boxes[at + 3 * dimension + k];
    if (!this.isSweep) this.bound = gap;
    else if (gap <= 0 || this.guestTurn > 0) this.bound = 0;
    else this.bound = gap / Math.max(0, dot(wallNormal, this.velocity) + this.growth(boxes, at));
  }

  /** The gap along any one direction is at most the signed distance, so this takes the best of a few. */
  private boundDistance(boxes: Float64Array, at: number): void {
    const { dimension, axes, offset, across } = this;
    const guestHalf = at + dimension;
    const anchorHalf = at + 3 * dimension;
    let best = -Infinity;
    let squared = 0;
    for (let k = 0; k < dimension; k++) {
      let gap = Math.abs(offset[k]) - boxes[anchorHalf + k];
      for (let j = 0; j < dimension; j++) gap -= Math.abs(axes[j * dimension + k]) * boxes[guestHalf + j];
      if (gap > best) best = gap;
      across[k] = gap <= 0 ? 0 : offset[k] < 0 ? -gap : gap;
      squared += across[k] * across[k];
    }
    if (this.isAligned) {
      this.bound = (squared > 0 ? Math.sqrt(squared) : best) - this.padding;
      return;
    }

    let gapAcross = 0;
    for (let j = 0; j < dimension; j++) {
      let distance = 0;
      let gap = -boxes[guestHalf + j];
      let cosine = 0;
      for (let k = 0; k < dimension; k++) {
        const axis = axes[j * dimension + k];
        distance += axis * offset[k];
        gap -= Math.abs(axis) * boxes[anchorHalf + k];
        cosine += axis * across[k];
      }
      gap += Math.abs(distance);
      if (gap > best) best = gap;
      gapAcross += across[j] * offset[j] - Math.abs(across[j]) * boxes[anchorHalf + j];
      gapAcross -= Math.abs(cosine) * boxes[guestHalf + j];
    }
    if (squared > 0) best = Math.max(best, gapAcross / Math.sqrt(squared));
    this.bound = best - this.padding;
  }

  /** Clips time to when the boxes overlap along each of their axes. */
  private boundTime(boxes: Float64Array, at: number): void {
    const { dimension, axes, offset, velocity } = this;
    const growth = this.growth(boxes, at);
    let enter = 0;
    let exit = Infinity;
    for (let i = 0; i < (this.isAligned ? dimension : 2 * dimension); i++) {
      const isAnchors = i < dimension;
      const k = isAnchors ? i : i - dimension;
      let distance = isAnchors ? offset[k] : 0;
      let speed = isAnchors ? velocity[k] : 0;
      let half = this.padding + boxes[at + (isAnchors ? 3 : 1) * dimension + k];
      for (let j = 0; j < dimension; j++) {
        const cosine = axes[isAnchors ? j * dimension + k : k * dimension + j];
        half += Math.abs(cosine) * boxes[at + (isAnchors ? 1 : 3) * dimension + j];
        if (isAnchors) continue;
        distance += cosine * offset[j];
        speed += cosine * velocity[j];
      }
      for (let sign = -1; sign <= 1; sign += 2) {
        const gap = sign * distance - half;
        const closing = sign * speed + growth;
        if (closing > 0) enter = Math.max(enter, gap / closing);
        else if (gap > 0) exit = -1;
        else if (closing < 0) exit = Math.min(exit, gap / closing);
      }
    }
    this.bound = enter <= exit ? enter : Infinity;
  }

  /** At least how fast turning moves any point of either box. */
  private growth(boxes: Float64Array, at: number): number {
    const size = 2 * this.dimension;
    let speed = 0;
    if (this.guestTurn + this.anchorTurn === 0) return speed;
    for (let i = at; i < at + size; i++) {
      speed += this.guestTurn * Math.abs(boxes[i]) + this.anchorTurn * Math.abs(boxes[size + i]);
    }
    return speed;
  }
}

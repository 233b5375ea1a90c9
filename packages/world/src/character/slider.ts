import type { Dimension } from '@carom/core';
import { NO_BODY } from '../records.js';
import { Deflector } from './deflector.js';
import { Footing } from './footing.js';
import { Squeeze } from './squeeze.js';
import type { Sweeper } from './sweeper.js';
import { by, copy, scale } from './vectors.js';

/** How many surfaces one slide may meet. What is then left of it is dropped. */
const MAX_TURNS = 64;

/** Collide and slide: moves a shape, turning it along each surface that it meets. */
export class Slider<D extends Dimension> {
  /** What is left of the slide, as it has been turned, and as a fraction of what was asked. */
  readonly motion: Float64Array;
  unspent = Infinity;
  readonly footing: Footing<D>;
  private turns = 0;
  private readonly sweeper: Sweeper<D>;
  private readonly deflector: Deflector<D>;
  private readonly squeeze: Squeeze<D>;
  private readonly desired: Float64Array;
  private readonly unturned: Float64Array;
  private readonly above: Float64Array;

  constructor(sweeper: Sweeper<D>) {
    const dimension = sweeper.mover.up.length;
    this.sweeper = sweeper;
    this.deflector = new Deflector(sweeper.mover);
    this.squeeze = new Squeeze(sweeper);
    this.footing = new Footing(sweeper);
    this.motion = new Float64Array(dimension);
    this.desired = new Float64Array(dimension);
    this.unturned = new Float64Array(dimension);
    this.above = new Float64Array(dimension);
  }

  /** Spends the whole of a motion. */
  slide(desired: Float64Array): void {
    this.begin(desired);
    while (this.advance()) this.turn();
  }

  /** Slides until it finds footing, and returns whether it did. */
  land(desired: Float64Array): boolean {
    const isLanded = this.fall(desired);
    if (isLanded) this.sweeper.addContact(this.sweeper.state.ground);
    return isLanded;
  }

  /** Drops onto footing that `descent` leads to, which is no contact. If there is none, it stays where it is. */
  settle(descent: Float64Array): boolean {
    const { state } = this.sweeper;
    const { contactCount, clearance } = state;
    copy(this.above, state.position);
    const isLanded = this.fall(descent);
    state.contactCount = contactCount;
    if (isLanded) return true;
    copy(state.position, this.above);
    state.clearance = clearance;
    state.ground.body = NO_BODY;
    return false;
  }

  /** Notes the footing within a skin under the shape, if it has any, without moving. */
  feelGround(): boolean {
    const { state, mover } = this.sweeper;
    scale(this.desired, mover.up, by(-mover.skin));
    this.settle(this.desired);
    copy(state.position, this.above);
    return state.isGrounded;
  }

  begin(desired: Float64Array): void {
    copy(this.desired, desired);
    this.unspent = 1;
    this.turns = 0;
    this.resume();
  }

  /** Goes on with what is unspent, as if it had met nothing. */
  resume(): void {
    this.deflector.planes.count = 0;
    scale(this.motion, this.desired, by(this.unspent));
  }

  /** Moves on to the next surface, and returns whether there is one. */
  advance(): boolean {
    const { sweeper, motion } = this;
    const { planes } = this.deflector;
    if (this.turns++ === MAX_TURNS || !sweeper.sweep(motion)) return false;
    this.unspent *= 1 - sweeper.time;
    if (sweeper.hasAdvanced()) planes.count = 0;
    planes.add(sweeper.hit.normal);
    scale(motion, motion, by(1 - sweeper.time));
    return true;
  }

  /** Turns along the surface that it has met, unless it can squeeze past. */
  turn(): void {
    const { sweeper, deflector, motion, unturned } = this;
    const { contactCount } = sweeper.state;
    sweeper.addContact(sweeper.hit);
    copy(unturned, motion);
    // Turning the desired translation, not the last motion, means that no corner can send the shape backward.
    scale(motion, this.desired, by(this.unspent));
    deflector.deflect(motion);
    if (!this.squeeze.enter(this.desired, unturned, motion, deflector.planes)) return;
    sweeper.state.contactCount = contactCount;
    this.resume();
  }

  private fall(desired: Float64Array): boolean {
    for (this.begin(desired); this.advance(); this.turn()) {
      if (this.footing.find() || this.standInGroove()) return true;
    }
    return false;
  }

  private standInGroove(): boolean {
    if (!this.deflector.holdsUp(this.unturned)) return false;
    this.footing.standOnHit();
    copy(this.sweeper.state.ground.normal, this.unturned);
    return true;
  }
}

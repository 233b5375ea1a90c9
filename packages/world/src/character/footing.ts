/**
 * Tells the edge of a step from a steep slope. A round shape meets both with a steep normal, but only beyond the
 * edge is there ground. So it is sought with short rays: up from the contact, inward, and down again.
 */
import type { Dimension } from '@carom/core';
import { NO_BODY } from '../records.js';
import { Feeler } from './feeler.js';
import { copyMoveContact } from './state.js';
import type { Sweeper } from './sweeper.js';
import { add, addScaled, by, copy, dot, normalize, reject, scale } from './vectors.js';

/** A contact whose normal rises by less than this sine is with a wall, and holds nothing up. */
const MIN_SUPPORT = 1e-3;
/** How far beyond a sharp edge its top is sought, as a fraction of the skin. */
const EDGE_REACH = 1 / 8;
/** How many reaches are tried for the top of a blunt edge, each half the last. */
const BLUNT_TRIES = 3;
/** A ray goes inward a little less than it rose, so as to clear ground that goes on climbing at 45°. */
const INWARD = 0.9;
/** The narrowest tread, as a fraction of the step height. Narrower ones make a wall, not stairs. */
const MIN_TREAD = 1 / 4;

export class Footing<D extends Dimension> {
  private readonly sweeper: Sweeper<D>;
  private readonly feeler: Feeler<D>;
  /** The level direction from the contact to the shape. */
  private readonly outward: Float64Array;
  private readonly origin: Float64Array;
  private readonly ray: Float64Array;
  /** How far above the contact the next rays start, and how far below it they may end. */
  private reach = Infinity;
  private drop = Infinity;

  constructor(sweeper: Sweeper<D>) {
    const dimension = sweeper.mover.up.length;
    this.sweeper = sweeper;
    this.feeler = new Feeler(sweeper.mover, sweeper.surroundings);
    this.outward = new Float64Array(dimension);
    this.origin = new Float64Array(dimension);
    this.ray = new Float64Array(dimension);
  }

  /** Stands on what was just hit, if it is gentle ground or the edge of a step. */
  find(): boolean {
    const { mover, hit, state } = this.sweeper;
    if (mover.isWalkable(hit.normal)) this.standOnHit();
    else if (dot(hit.normal, mover.up).value < MIN_SUPPORT || !this.findLedge()) state.ground.body = NO_BODY;
    return state.isGrounded;
  }

  standOnHit(): void {
    const { mover, hit, state } = this.sweeper;
    copyMoveContact(state.ground, hit);
    state.groundHeight = dot(hit.point, mover.up).value;
  }

  /**
   * Whether the footing just found is within a step of a tread before it. A large ball rests on stairs well above
   * its own foot, and may reach the second before the first.
   */
  isStair(): boolean {
    const { outward, origin, ray } = this;
    const { mover, hit, state } = this.sweeper;
    const { up, stepHeight } = mover;
    if (!this.findOutward()) return false;
    addScaled(origin, hit.point, outward, by(MIN_TREAD * stepHeight));
    const drop = dot(origin, up).value - state.groundHeight + stepHeight + mover.skin / 2;
    scale(ray, up, by(-drop));
    return stepHeight > 0 && drop > 0 && this.meetsGround();
  }

  private findLedge(): boolean {
    const { mover, state, hit } = this.sweeper;
    const { up, stepHeight } = mover;
    const headroom = dot(state.position, up).value - mover.footDepth + stepHeight - dot(hit.point, up).value;
    if (!this.findOutward()) return false;
    // What lies beyond a thin rail is the ground that it stands on.
    this.reach = EDGE_REACH * mover.skin;
    this.drop = this.reach + stepHeight;
    if (this.standBeyond()) return headroom >= 0 || this.isStair();
    this.drop = this.reach;
    for (let halvings = 0; halvings < BLUNT_TRIES && headroom > 0; halvings++) {
      this.reach = headroom / (1 << halvings);
      if (this.standBeyond()) return true;
    }
    return false;
  }

  private findOutward(): boolean {
    const { outward } = this;
    reject(outward, this.sweeper.hit.normal, this.sweeper.mover.up);
    return normalize(outward, outward);
  }

  private standBeyond(): boolean {
    const { outward, origin, ray, reach } = this;
    const { mover, hit } = this.sweeper;
    const { up } = mover;
    // It starts a little outside, since straight above the contact it may lie in a wall.
    const setback = EDGE_REACH * mover.skin;
    addScaled(origin, hit.point, up, by(reach));
    addScaled(origin, origin, outward, by(setback));
    scale(ray, outward, by(-setback - INWARD * reach));
    if (this.feeler.castRay(origin, ray)) return false;
    add(origin, origin, ray);
    scale(ray, up, by(-reach - this.drop));
    if (!this.meetsGround()) return false;
    this.standOnTread();
    return true;
  }

  private standOnTread(): void {
    const { mover, state } = this.sweeper;
    this.standOnHit();
    copy(state.ground.normal, this.feeler.hit.normal);
    state.groundHeight = Math.max(state.groundHeight, dot(this.feeler.hit.point, mover.up).value);
  }

  private meetsGround(): boolean {
    const { mover } = this.sweeper;
    const { hit } = this.feeler;
    return this.feeler.castRay(this.origin, this.ray) && !hit.startedInside && mover.isWalkable(hit.normal);
  }
}

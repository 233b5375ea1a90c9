/**
 * Moves the shape in straight lines, and stops it a skin short of the gathered surfaces.
 *
 * Each surface is met by conservative advancement, which here is Newton's method on a convex function: go as far as
 * the surface's plane allows, measure there for a new plane, and repeat until the gap closes or the plane lets the
 * rest of the motion pass. A flat face takes one measurement.
 */
import type { Dimension } from '@carom/core';
import { NO_PART } from '@carom/core/kit/common';
import { SAME_DIRECTION } from '@carom/core/internal';
import { type MoveContact, type MoveContactList, newMoveContact, NO_BODY } from '../records.js';
import type { Mover } from './mover.js';
import { type CharacterState, copyMoveContact } from './state.js';
import type { Surface } from './surface.js';
import type { Surroundings } from './surroundings.js';
import { addScaled, by, copy, dot, length } from './vectors.js';

/**
 * A surface that narrows the gap by less than this fraction does not block. So the shape meets neither what it is
 * gliding over nor the seams in that. It is well above a measurement's own error.
 */
export const BAND = 1 / 512;
/** A motion that enters a plane at less than this sine was only rounded into it. */
const GRAZING = 1e-11;
/** A graze halves its distance to the surface at each measurement, so this many get well within the band. */
const MAX_ADVANCES = 48;
/** How many bands it backs away to regain its margin. A graze keeps its progress, or an exact fit would stall it. */
const MAX_RETREAT = 1024;
/** A long sweep gathers in stretches of a few times the shape's size, since one box around it holds far more. */
const SIZES_PER_STRETCH = 2;
const MAX_STRETCHES = 64;

export class Sweeper<D extends Dimension> {
  readonly mover: Mover<D>;
  readonly surroundings: Surroundings<D>;
  readonly state: CharacterState;
  /** The move's contacts, of which `state` holds the count. */
  contacts!: MoveContactList;
  /** Whether sweeps ignore what they start in, or nearer to than the clearance. */
  passesOverlaps = false;

  /** What stopped the last sweep, and the fraction of the motion that it made. */
  readonly hit: MoveContact;
  time = Infinity;
  /** The part that made it, of which `hit` may name only the child. */
  hitPart = NO_PART;
  /** That surface, until the next sweep or ray. */
  surface: Surface<D> | undefined = undefined;

  /** The length of the sweep in hand. */
  private distance = Infinity;
  /** How much farther than its margin another surface must be, at `time`, to leave that hit the first. */
  private lead = Infinity;
  /** For the surface in hand: the gap to keep, the least that may be passed at, and how far the sweep is safe. */
  private margin = Infinity;
  private floor = Infinity;
  private safeTime = Infinity;
  private readonly probe: Float64Array;

  constructor(mover: Mover<D>, surroundings: Surroundings<D>, state: CharacterState) {
    this.mover = mover;
    this.surroundings = surroundings;
    this.state = state;
    this.hit = newMoveContact(mover.up.length);
    this.probe = new Float64Array(mover.up.length);
  }

  /** Moves as far along `motion` as is free, and returns whether something stopped it. */
  sweep(motion: Float64Array): boolean {
    const { position, ground } = this.state;
    this.distance = length(motion).value;
    if (this.distance === 0) return false;
    const count = this.listNear(motion);
    if (this.surroundings.isGathered) this.findHit(motion, count);
    else this.findHitInStretches(motion);
    ground.body = NO_BODY;
    if (this.surface !== undefined) this.surface.wasHit = true;
    addScaled(position, position, motion, by(this.time));
    return this.surface !== undefined;
  }

  /** Whether the last sweep got anywhere, and so may have left the planes that the shape touched. */
  hasAdvanced(): boolean {
    return this.time * this.distance > BAND * Math.abs(this.state.clearance) + this.mover.touch / 16;
  }

  /** Lists a contact, unless it lists that side of that body already. */
  addContact(contact: MoveContact): void {
    const { state } = this;
    const { contacts } = this.contacts;
    for (let i = 0; i < state.contactCount; i++) {
      if (
        contacts[i].body === contact.body &&
        dot(contacts[i].normal, contact.normal).value >= SAME_DIRECTION
      )
        return;
    }
    copyMoveContact((contacts[state.contactCount++] ??= newMoveContact(contact.normal.length)), contact);
  }

  /** Whether a surface is nearer than the clearance allows, where the shape is. If so, it has been measured. */
  isTooNear(surface: Surface<D>): boolean {
    const { position } = this.state;
    // Half a band, so that sweeps start well inside it; but with no clearance, more than a sweep may leave.
    const least = Math.min(this.state.clearance, surface.room) * (1 - BAND / 2) - 1.5 * this.mover.touch;
    if (
      !surface.estimate(position) &&
      surface.gap < least &&
      !surface.refine(position) &&
      surface.gap < least
    )
      surface.measureInFull(position);
    return surface.gap < least;
  }

  private chooseMargin(surface: Surface<D>): void {
    const { clearance } = this.state;
    this.margin = surface.room < clearance ? surface.room : clearance;
    this.floor = this.margin - BAND * Math.abs(this.margin) - this.mover.touch;
  }

  private findHitInStretches(motion: Float64Array): void {
    const { position, clearance } = this.state;
    const { needed } = this.surroundings;
    const { box, size } = this.mover;
    const stretches = Math.min(MAX_STRETCHES, Math.ceil(this.distance / (SIZES_PER_STRETCH * size))) | 0;
    let stretch = 0;
    do {
      for (let low = 0, high = motion.length; low < motion.length; low++, high++) {
        const from = position[low] + (motion[low] * stretch) / stretches;
        const to = from + motion[low] / stretches;
        needed[low] = Math.min(from, to) + box[low] - clearance;
        needed[high] = Math.max(from, to) + box[high] + clearance;
      }
      this.surroundings.cover();
      this.findHit(motion, this.listNear(motion));
    } while (++stretch < stretches && this.time * stretches > stretch);
  }

  /** What needs the narrow phase waits until last, since a hit on a face usually rules out its neighbours. */
  private findHit(motion: Float64Array, count: number): void {
    const { near } = this.surroundings;
    this.surface = undefined;
    this.time = 1;
    this.lead = Infinity;
    let waiting = 0;
    for (let i = 0; i < count; i++) {
      const surface = near[i];
      if (this.passesPlane(surface, motion) || !this.entersBox(surface, motion)) continue;
      if (!this.advance(surface, motion, false)) near[waiting++] = surface;
      // Nothing comes before a face that the shape rests on.
      else if (this.time * this.distance < this.mover.touch / 16 && this.surface === surface) return;
    }
    for (let i = 0; i < waiting; i++) {
      if (!this.passesPlane(near[i], motion) && this.entersBox(near[i], motion))
        this.advance(near[i], motion, true);
    }
  }

  /** Lists the surfaces whose boxes come within the clearance of the sweep's, and returns their number. */
  listNear(motion: Float64Array): number {
    const { clearance } = this.state;
    this.surroundings.reach = clearance - (BAND / 2) * Math.abs(clearance) - this.mover.touch;
    return this.surroundings.listNear(motion);
  }

  /** Whether a surface's plane, as it was last taken, lets the sweep reach its hit so far. */
  private passesPlane({ normal, offset }: Surface<D>, motion: Float64Array): boolean {
    if (offset === Infinity) return false;
    const { position, clearance } = this.state;
    const gap = dot(normal, position).value - offset;
    return (
      gap >= clearance &&
      gap + dot(normal, motion).value * this.time >= clearance + (this.time < 1 ? Math.max(this.lead, 0) : 0)
    );
  }

  /** Whether the sweep enters a surface's box before its hit so far. If so, it is safe until `safeTime`. */
  private entersBox(surface: Surface<D>, motion: Float64Array): boolean {
    const { position } = this.state;
    const { box } = surface;
    this.chooseMargin(surface);
    const { floor, time } = this;
    const clear = this.margin + this.lead;
    let enter = 0;
    let exit = 1;
    for (let low = 0, high = motion.length; low < motion.length; low++, high++) {
      const speed = Math.abs(motion[low]);
      const below = box[low] - position[low];
      const above = position[low] - box[high];
      const ahead = motion[low] > 0 ? below : above;
      const behind = motion[low] > 0 ? above : below;
      if (behind >= floor || ahead - speed >= floor || ahead - speed * time >= clear) return false;
      if (ahead - floor > enter * speed) enter = (ahead - floor) / speed;
      if (floor - behind < exit * speed) exit = (floor - behind) / speed;
    }
    this.safeTime = enter;
    return enter <= exit && !surface.isIgnored;
  }

  /** Follows the sweep up to a surface. Returns false if that takes the narrow phase, and it may not. */
  private advance(surface: Surface<D>, motion: Float64Array, mayMeasure: boolean): boolean {
    const { probe, margin, floor } = this;
    const { position } = this.state;
    const { normal } = surface;
    const closed = (margin + floor) / 2;
    const last = normal.length - 1;
    let time = this.safeTime;
    for (let advances = 0, isExact = false; ; advances++) {
      const z = normal.length === 3 ? normal[last] : 0;
      const gap = normal[0] * position[0] + normal[1] * position[1] + z * position[last] - surface.offset;
      const closing = -(normal[0] * motion[0] + normal[1] * motion[1] + z * motion[last]);
      if (isExact || gap - closing * time >= floor) {
        if (closing <= 0 || gap - closing >= floor || gap - closing * this.time >= margin + this.lead)
          return true;
        if (isExact && (surface.gap < closed || advances > MAX_ADVANCES)) break;
        time = Math.max(time, (gap - floor) / closing);
      }
      if (surface.isRefined && !mayMeasure) return false;
      probe[0] = position[0] + motion[0] * time;
      probe[1] = position[1] + motion[1] * time;
      probe[last] = position[last] + motion[last] * time;
      isExact = surface.estimate(probe);
      if (isExact || (surface.gap >= closed && advances < MAX_ADVANCES)) continue;
      if (!mayMeasure) return false;
      isExact = surface.refine(probe);
      if (isExact || (surface.gap >= closed && advances < MAX_ADVANCES)) continue;
      surface.measureInFull(probe);
      isExact = true;
    }
    this.safeTime = time;
    this.stopAt(surface, motion);
    return true;
  }

  /** Takes a surface that has closed the gap as the hit, at the time when its plane left the whole margin. */
  private stopAt(surface: Surface<D>, motion: Float64Array): void {
    const { hit, margin } = this;
    const { normal } = surface;
    const { touch } = this.mover;
    const closing = -dot(normal, motion).value;
    if (closing <= GRAZING * this.distance || !surface.blocks(normal)) return;
    // What `isTooNear` takes for a touch is no overlap to pass.
    const passable = this.passesOverlaps ? this.floor - touch / 2 : surface.isOneWay ? -touch : -Infinity;
    if (this.safeTime === 0 && surface.gap < passable) return;

    const retreat = Math.min(
      (margin - surface.gap) / closing,
      (MAX_RETREAT * (margin - this.floor)) / this.distance,
      this.safeTime,
    );
    if (this.safeTime - retreat > this.time) return;
    this.time = this.safeTime - retreat;
    this.lead = surface.gap + closing * retreat - margin - touch;
    this.surface = surface;
    hit.body = surface.body;
    hit.part = surface.child;
    this.hitPart = surface.part;
    copy(hit.normal, normal);
    copy(hit.point, surface.point);
  }
}

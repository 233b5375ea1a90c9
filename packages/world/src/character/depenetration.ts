import type { CompositeShape, Dimension, Pose } from '@carom/core';
import { Transform } from '@carom/queries/internal';
import { type MoveContact, newMoveContact } from '../records.js';
import { narrow } from './squeeze.js';
import type { Sweeper } from './sweeper.js';
import { WayOut } from './way-out.js';
import { add, addScaled, by, copy, dot, normalize, scale } from './vectors.js';

/** How many times its gap it may move to regain that gap; more would be a jump out of a tight space. */
const MAX_LIFT = 4;
/** A push may be this many times the depth, and the shape's size besides. A finer wedge crushes it. */
const MAX_PUSH = 4;

/** Readies a shape to be swept: out of any overlap, and then a skin clear of everything. */
export class Depenetration<D extends Dimension> {
  private readonly sweeper: Sweeper<D>;
  private readonly wayOut: WayOut<D>;
  private readonly contact: MoveContact;
  private readonly bodyPose: Pose<D>;
  private readonly bodyTransform: Transform<D>;
  private readonly center: Float64Array;
  private readonly before: Float64Array;

  constructor(sweeper: Sweeper<D>) {
    const { space } = sweeper.mover.dispatcher;
    this.sweeper = sweeper;
    this.wayOut = new WayOut(sweeper);
    this.contact = newMoveContact(space.dimension);
    this.bodyPose = space.createPart().pose;
    this.bodyTransform = new Transform(space);
    this.center = new Float64Array(space.dimension);
    this.before = new Float64Array(space.dimension);
  }

  /** Returns false if the shape is stuck. What regaining the skin has done to its position is taken off `desired`. */
  resolve(desired: Float64Array): boolean {
    const { sweeper } = this;
    const { state, mover, surroundings } = sweeper;
    state.clearance = mover.skin;
    if (this.wayOut.findDeepest() === undefined && !this.isEnclosed()) return true;
    if (this.isInside()) {
      if (!this.pushOut()) return false;
      surroundings.start(desired);
    }
    state.clearance = mover.skin;
    while (!this.regainClearance(desired) && narrow(sweeper));
    return true;
  }

  /** Whether the shape overlaps anything. It leaves the clearance at its least. */
  isInside(): boolean {
    this.sweeper.state.clearance = this.sweeper.mover.leastClearance;
    return this.wayOut.findDeepest() !== undefined || this.isEnclosed();
  }

  /** Whether the shape is clear, if need be after giving up the skin under its feet and at its sides. */
  fits(): boolean {
    const { wayOut } = this;
    const { state, mover } = this.sweeper;
    if (!this.isInside()) return true;
    wayOut.limit = 2 * mover.skin;
    wayOut.begin();
    if (this.isEnclosed() || !wayOut.find()) return false;
    add(state.position, state.position, wayOut.push);
    return true;
  }

  /** Looks near before it looks far, since that gathers less. */
  private pushOut(): boolean {
    const { wayOut } = this;
    const { state, mover } = this.sweeper;
    const depth = Math.max(-(wayOut.findDeepest()?.gap ?? 0), this.leaveSolids(false));
    for (let round = 0; round < 2; round++) {
      wayOut.limit = round === 0 ? 2 * depth + mover.skin : MAX_PUSH * depth + mover.size;
      wayOut.begin();
      this.leaveSolids(true);
      if (!wayOut.find()) continue;
      add(state.position, state.position, wayOut.push);
      return true;
    }
    return false;
  }

  /**
   * A composite that holds the shape's centre has parts all around it, so the way out of that is the way out of the
   * whole. Returns the greatest such depth. With `isSearching`, it also holds the search to those ways.
   */
  private leaveSolids(isSearching: boolean): number {
    const { contact, bodyPose } = this;
    const { mover, state, surroundings } = this.sweeper;
    const { composites, bodies, surfaces } = surroundings;
    let depth = 0;
    for (let i = 0; i < composites.count; i++) {
      if (!this.isBuriedIn(composites.ids[i])) continue;
      const shape = bodies.load(bodyPose, composites.ids[i]);
      copy(mover.pose.position, state.position);
      if (!mover.dispatcher.contact(mover.contact, mover.shape, mover.pose, shape, bodyPose)) continue;
      depth = Math.max(depth, -mover.contact.distance);
      if (!isSearching) continue;
      contact.body = bodies.idAt(composites.ids[i]);
      contact.part = mover.contact.partB;
      copy(contact.point, mover.contact.pointB);
      scale(contact.normal, mover.contact.normal, by(-1));
      this.wayOut.require(contact, -mover.contact.distance);
      for (let k = 0; k < surroundings.count; k++)
        surfaces[k].isIgnored ||= surfaces[k].body === contact.body;
    }
    return depth;
  }

  /** A body that the shape remembers being outside has moved over it. That is a crush, not a burial. */
  private isBuriedIn(slot: number): boolean {
    const { center, before } = this;
    const { mover, state, surroundings } = this.sweeper;
    const body = surroundings.bodies.idAt(slot);
    let isBuried = this.isEnclosedBy(slot);
    add(center, state.position, mover.posed.center);
    for (let i = 0; i < surroundings.count; i++) {
      const surface = surroundings.surfaces[i];
      if (surface.body !== body || surface.isBeyondSkin(state.position)) continue;
      if (surroundings.sides?.recall(before, surface)) return false;
      isBuried ||= surface.contains(center);
    }
    return isBuried;
  }

  /** Whether the shape lies within a solid mesh, where it may touch no part at all. */
  isEnclosed(): boolean {
    const { composites } = this.sweeper.surroundings;
    for (let i = 0; i < composites.count; i++) if (this.isEnclosedBy(composites.ids[i])) return true;
    return false;
  }

  private isEnclosedBy(slot: number): boolean {
    const { center, bodyPose, bodyTransform } = this;
    const { mover, state, surroundings } = this.sweeper;
    const composite = surroundings.bodies.shapeAt(slot) as CompositeShape<D>;
    if (composite.enclosesPoint === undefined) return false;
    surroundings.bodies.load(bodyPose, slot);
    bodyTransform.place(bodyPose, bodyPose.position);
    add(center, state.position, mover.posed.center);
    bodyTransform.pointIn(center, center);
    return composite.enclosesPoint(center);
  }

  private regainClearance(desired: Float64Array): boolean {
    const { wayOut } = this;
    const { state } = this.sweeper;
    const { contactCount } = state;
    if (wayOut.findDeepest() === undefined) return true;
    wayOut.limit = MAX_LIFT * state.clearance;
    wayOut.begin();
    if (!wayOut.find()) return false;
    state.contactCount = contactCount;
    this.preferUp();
    this.lift(desired);
    return true;
  }

  /** Turns a push that leads off the ground straight up, if that is as clear, since a shape at rest must not drift. */
  private preferUp(): void {
    const { before, center, wayOut } = this;
    const { mover, state } = this.sweeper;
    if (!normalize(center, wayOut.push) || !mover.isWalkable(center)) return;
    scale(
      center,
      mover.up,
      by(Math.min(wayOut.limit / dot(center, mover.up).value, MAX_LIFT * state.clearance)),
    );
    copy(before, state.position);
    add(state.position, before, center);
    if (wayOut.findDeepest() === undefined) copy(wayOut.push, center);
    copy(state.position, before);
  }

  /** Makes the push. It costs the move nothing if it is against it, and gains it nothing if it is along it. */
  private lift(desired: Float64Array): void {
    const { push } = this.wayOut;
    const { position } = this.sweeper.state;
    add(position, position, push);
    const along = dot(desired, push).value;
    if (along !== 0)
      addScaled(desired, desired, push, by(along < 0 ? -1 : -Math.min(1, along / dot(push, push).value)));
  }
}

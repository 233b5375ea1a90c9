/**
 * Gathers the surfaces near a move. This is all that a move asks of the world: one search of the broad phase, and
 * one of each composite that it finds. A move that strays beyond what was gathered has it done again.
 */
import type { CompositeShape, Dimension, Pose } from '@carom/core';
import { createIdList, isComposite, reserveIds } from '@carom/core/internal';
import { NO_PART, pushId } from '@carom/core/kit/common';
import { clearBox } from '@carom/math/internal';
import { Transform } from '@carom/queries/internal';
import type { Bodies } from '../bodies/bodies.js';
import { ONE_WAY, STATIC } from '../bodies/body-table.js';
import { sortRows } from '../pairs/radix-sort.js';
import { NO_BODY } from '../records.js';
import type { Selection } from '../scene-queries/selection.js';
import { type Mover, SLOPE_TOLERANCE } from './mover.js';
import { findPassenger, NOBODY } from './passengers.js';
import type { Sides } from './sides.js';
import { Surface } from './surface.js';
import { isIdentity } from './upright.js';
import { dot } from './vectors.js';

/** How many skins to gather beyond what is asked for: enough to regain the skin, and to feel the ground. */
const SPARE_SKINS = 6;
/** How far around it a character notes what may move into it by its next move, as a fraction of its size. */
const LOOKOUT = 1 / 2;
/** A one-way surface blocks a mover that starts wholly beyond it, unless their contact is as steep as a wall. */
const FACING_FROM_BEYOND = 1e-3;
/** It blocks any other, such as one on its slope or its edge, where it faces within 45° of its way. */
const FACING_FROM_BESIDE = Math.SQRT1_2 - SLOPE_TOLERANCE;

export class Surroundings<D extends Dimension> {
  /** The first `count` are in use, in the order of their bodies' ids. */
  readonly surfaces: Surface<D>[] = [];
  count = 0;
  /** The slots of the composites among those bodies. */
  readonly composites = createIdList();
  /** Where the move began, and where it has got to. */
  readonly origin: Float64Array;
  readonly position: Float64Array;
  /** What must have been gathered, for `cover` to see to. */
  readonly needed: Float64Array;
  /** What has been gathered, less the mover's box: as far as its origin can go and meet nothing else. */
  private readonly range: Float64Array;
  /** Bodies to leave out: the character's own, the one that is carrying it, and those that are carried with it. */
  ownBody = NO_BODY;
  carrier = NO_BODY;
  passengers = NOBODY;
  /** What a character remembers from its last move. */
  sides: Sides<D> | undefined = undefined;
  /** How near `listNear` looks, what it found, and whether all that lies along that motion has been gathered. */
  reach = Infinity;
  readonly near: Surface<D>[] = [];
  isGathered = false;
  readonly bodies: Bodies<D>;

  /** Whether the shape is passing through the top of the one-way mesh that is being gathered. */
  private isThroughTop = false;
  private readonly region: Float64Array;
  private readonly wideRegion: Float64Array;
  private readonly localRegion: Float64Array;
  private readonly found = createIdList();
  private readonly parts = createIdList();
  private readonly bodyPose: Pose<D>;
  private readonly bodyTransform: Transform<D>;
  private readonly vector: Float64Array;
  private readonly mover: Mover<D>;
  private readonly selection: Selection<D>;

  constructor(mover: Mover<D>, selection: Selection<D>, position: Float64Array) {
    const { space } = selection.bodies;
    const { dimension } = space;
    this.mover = mover;
    this.selection = selection;
    this.bodies = selection.bodies;
    this.position = position;
    this.origin = new Float64Array(dimension);
    this.vector = new Float64Array(dimension);
    this.needed = new Float64Array(2 * dimension);
    this.range = new Float64Array(2 * dimension);
    this.region = new Float64Array(2 * dimension);
    this.wideRegion = new Float64Array(2 * dimension);
    this.localRegion = new Float64Array(2 * dimension);
    this.bodyPose = space.createPose();
    this.bodyTransform = new Transform(mover.dispatcher.space);
  }

  /** Gathers for a move from `position` that should go this far. */
  start(translation: Float64Array): void {
    const { origin, position, needed } = this;
    const { box, size } = this.mover;
    const squared = dot(translation, translation).value;
    const fraction = squared > size * size ? size / Math.sqrt(squared) : 1;
    for (let low = 0, high = position.length; low < position.length; low++, high++) {
      const from = (origin[low] = position[low]);
      const way = fraction * translation[low];
      needed[low] = from + box[low] + (way < 0 ? way : 0);
      needed[high] = from + box[high] + (way > 0 ? way : 0);
    }
    this.gather();
  }

  /** Makes sure that every surface within `needed` is listed. Returns whether that replaced them all. */
  cover(): boolean {
    const { needed, region } = this;
    const dimension = needed.length >> 1;
    for (let low = 0, high = dimension; low < dimension; low++, high++) {
      if (needed[low] >= region[low] && needed[high] <= region[high]) continue;
      this.gather();
      return true;
    }
    return false;
  }

  /** Makes sure that every surface within some distance of the shape is listed. */
  coverAround(distance: number): void {
    const { needed, position } = this;
    const { box } = this.mover;
    for (let low = 0, high = position.length; low < position.length; low++, high++) {
      needed[low] = position[low] + box[low] - distance;
      needed[high] = position[low] + box[high] + distance;
    }
    this.cover();
  }

  /** The surface that made a contact, if it is still listed. */
  surfaceOf(body: number, part: number): Surface<D> | undefined {
    const { surfaces } = this;
    for (let i = 0; i < this.count; i++)
      if (surfaces[i].body === body && surfaces[i].part === part) return surfaces[i];
    return undefined;
  }

  /** Lets go of the bodies' shapes, so that they can be collected. */
  release(): void {
    const { surfaces } = this;
    for (let i = 0; i < this.count; i++) surfaces[i].release();
    this.count = 0;
  }

  /** Fills `near` with the surfaces whose boxes come within `reach` of a motion's, and returns their number. */
  listNear(motion: Float64Array): number {
    const { surfaces, count, range, position, reach, near } = this;
    // In 2D the last axis is y again, which costs less than asking.
    const high = position.length;
    const last = high - 1;
    const minX = position[0] + (motion[0] < 0 ? motion[0] : 0) - reach;
    const maxX = position[0] + (motion[0] > 0 ? motion[0] : 0) + reach;
    const minY = position[1] + (motion[1] < 0 ? motion[1] : 0) - reach;
    const maxY = position[1] + (motion[1] > 0 ? motion[1] : 0) + reach;
    const minZ = position[last] + (motion[last] < 0 ? motion[last] : 0) - reach;
    const maxZ = position[last] + (motion[last] > 0 ? motion[last] : 0) + reach;
    this.isGathered =
      minX >= range[0] &&
      minY >= range[1] &&
      minZ >= range[last] &&
      maxX <= range[high] &&
      maxY <= range[high + 1] &&
      maxZ <= range[high + last];
    let listed = 0;
    for (let i = 0; i < count; i++) {
      const { box } = surfaces[i];
      if (box[high + 1] <= minY || box[1] >= maxY || box[high] <= minX || box[0] >= maxX) continue;
      if (box[high + last] <= minZ || box[last] >= maxZ) continue;
      near[listed++] = surfaces[i];
      // What was hit last is likely to be hit again, and then rules out the rest.
      if (!surfaces[i].wasHit) continue;
      near[listed - 1] = near[0];
      near[0] = surfaces[i];
    }
    return listed;
  }

  private gather(): void {
    const { selection, bodies, wideRegion, found } = this;
    this.release();
    this.composites.count = 0;
    this.chooseRegion();
    bodies.broadPhase.query(found, wideRegion, selection.maskOptions);
    // Ties must not depend on the broad phase's order, which a restored world does not repeat.
    if (found.count > 1) sortRows(found.ids, found.count, 1, reserveIds(this.parts, found.count));
    for (let i = 0; i < found.count; i++) {
      const id = found.ids[i];
      if (id === this.ownBody || id === this.carrier || !selection.sees(id)) continue;
      if (this.passengers !== NOBODY && findPassenger(this.passengers, id) !== undefined) continue;
      const slot = bodies.slotOf(id);
      if (this.mover.dropsThrough && bodies.flags[slot] & ONE_WAY) continue;
      const shape = bodies.shapeAt(slot);
      if (isComposite(shape)) this.addParts(slot, shape);
      else this.addBody(slot);
    }
  }

  /** Takes in what is needed, with a step above it and a snap below. */
  private chooseRegion(): void {
    const { needed, region, wideRegion, range } = this;
    const { up, floating, stepHeight, snapDistance, skin, size, box } = this.mover;
    const spare = SPARE_SKINS * skin;
    const lookout = this.sides === undefined ? 0 : LOOKOUT * size;
    const above = floating ? 0 : stepHeight < size ? stepHeight : size;
    const below = floating ? 0 : snapDistance < size ? snapDistance : size;
    for (let low = 0, high = up.length; low < up.length; low++, high++) {
      const rise = up[low];
      const least = (region[low] = needed[low] + rise * (rise > 0 ? -below : above) - spare);
      const most = (region[high] = needed[high] + rise * (rise > 0 ? above : -below) + spare);
      range[low] = least - box[low];
      range[high] = most - box[high];
      wideRegion[low] = least - lookout;
      wideRegion[high] = most + lookout;
    }
  }

  private addBody(slot: number): void {
    const surface = this.next();
    surface.loadBody(this.bodies.load(surface.bodyPose, slot));
    this.admit(surface, slot, false);
  }

  private addParts(slot: number, composite: CompositeShape<D>): void {
    const { parts, bodyPose, bodyTransform } = this;
    const flags = this.bodies.flags[slot];
    const isScenery = (flags & (STATIC | ONE_WAY)) === STATIC && composite.loadOneWay === undefined;
    const region = isScenery ? this.region : this.wideRegion;
    const first = this.count;
    this.isThroughTop = false;
    this.bodies.load(bodyPose, slot);
    const isAtOrigin = isIdentity(bodyPose);
    if (!isAtOrigin) bodyTransform.place(bodyPose, bodyPose.position);
    if (!(flags & ONE_WAY)) pushId(this.composites, slot);
    composite.queryParts(parts, isAtOrigin ? region : this.toBodyFrame(region));

    for (let i = 0; i < parts.count; i++) {
      const surface = this.next();
      const isOneWay = composite.loadOneWay?.(surface.oneWay, parts.ids[i]) === true;
      if (isOneWay && this.mover.dropsThrough) continue;
      if (!isAtOrigin) this.bodies.load(surface.bodyPose, slot);
      surface.loadPart(composite, parts.ids[i], isAtOrigin ? undefined : bodyTransform);
      this.admit(surface, slot, isOneWay);
    }
    if (this.isThroughTop) this.dropUndersides(first);
  }

  /** A slab of triangles is hollow. What is passing through its top must not land on the back of its underside. */
  private dropUndersides(first: number): void {
    const { surfaces, count } = this;
    this.count = first;
    for (let i = first; i < count; i++) {
      const surface = surfaces[i];
      if (surface.isOneWay && surface.facing(surface.oneWay) < 0) surface.release();
      else {
        surfaces[i] = surfaces[this.count];
        surfaces[this.count++] = surface;
      }
    }
  }

  private toBodyFrame(region: Float64Array): Float64Array {
    const { localRegion, vector } = this;
    const dimension = vector.length;
    clearBox(localRegion, dimension);
    for (let corner = 0; corner < 1 << dimension; corner++) {
      for (let axis = 0; axis < dimension; axis++)
        vector[axis] = region[axis + ((corner >> axis) & 1) * dimension];
      this.bodyTransform.pointIn(vector, vector);
      for (let axis = 0; axis < dimension; axis++) {
        localRegion[axis] = Math.min(localRegion[axis], vector[axis]);
        localRegion[dimension + axis] = Math.max(localRegion[dimension + axis], vector[axis]);
      }
    }
    return localRegion;
  }

  private next(): Surface<D> {
    return (this.surfaces[this.count] ??= new Surface(this.mover));
  }

  /** A part that is one-way by itself has its direction in `oneWay` already. */
  private admit(surface: Surface<D>, slot: number, isOneWayPart: boolean): void {
    const flags = this.bodies.flags[slot];
    surface.body = this.bodies.idAt(slot);
    this.count++;
    if (flags & ONE_WAY && !isOneWayPart) this.bodies.loadOneWay(surface.oneWay, slot);
    if (flags & ONE_WAY || isOneWayPart) this.makeOneWay(surface, slot);
    else if (!(flags & STATIC) && surface.part === NO_PART) this.allowNear(surface);
  }

  /** Leaves out a one-way surface that the mover starts in, unless it was that which moved into the mover. */
  private makeOneWay(surface: Surface<D>, slot: number): void {
    const { origin, bodyTransform, bodyPose, vector } = this;
    const { oneWay } = surface;
    const { touch } = this.mover;
    this.bodies.load(bodyPose, slot);
    bodyTransform.place(bodyPose, bodyPose.position);
    bodyTransform.directionOut(oneWay, oneWay);
    surface.isOneWay = true;
    surface.measureAlong(oneWay, origin);
    surface.leastFacing = surface.gap >= -touch ? FACING_FROM_BEYOND : FACING_FROM_BESIDE;
    if (surface.gap >= -touch) return;
    surface.measure(origin);
    if (surface.gap >= -touch || (this.sides?.recall(vector, surface) && surface.blocks(vector))) return;
    this.isThroughTop ||= surface.facing(oneWay) >= FACING_FROM_BESIDE;
    surface.release();
    this.count--;
  }

  /**
   * Another character may have stopped nearer than this one's skin. Backing away from it would let it push this
   * one along, so that gap is kept as it is.
   */
  private allowNear(surface: Surface<D>): void {
    const { mover, origin } = this;
    if (surface.isBeyondSkin(origin)) return;
    surface.measure(origin);
    if (surface.gap > 2 * mover.touch && !mover.isWalkable(surface.normal)) surface.room = surface.gap;
  }
}

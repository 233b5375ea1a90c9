import type {
  CompositeShape,
  Contact,
  ConvexShape,
  Dimension,
  Part,
  Pose,
  ReadonlyPose,
  Shape,
} from '@carom/core';
import { checkShape, isComposite, LOCAL_ERROR, WORLD_ERROR } from '@carom/core/internal';
import { createPointShape, isConvex, NO_PART, tolerances } from '@carom/core/kit/common';
import {
  addScaled,
  copy,
  subtract,
  dot,
  largestMagnitude,
  MAX_COORDINATE,
  scale,
} from '@carom/math/internal';
import type { Phases } from './phases.js';
import { isFlat, PosedConvex } from './posed-convex.js';
import type { Space } from './space.js';
import { Transform } from './transform.js';

/** How many tolerances `shrink` takes off each side of the peg. */
const SHRINK = 16;

/** A core of up to this many coordinates is read sooner than it is asked for its bounds. */
const FEW_COORDINATES = 96;

/** Blocks have the indices from this one down. */
const FIRST_BLOCK = -2;

function boundVertices(out: Float64Array, vertices: Float64Array): void {
  const dimension = out.length >> 1;
  for (let axis = 0; axis < dimension; axis++) {
    let low = vertices[axis];
    let high = low;
    for (let at = axis + dimension; at < vertices.length; at += dimension) {
      if (vertices[at] < low) low = vertices[at];
      if (vertices[at] > high) high = vertices[at];
    }
    out[axis] = low;
    out[dimension + axis] = high;
  }
}

/** One side of a pair, seen as parts. A shape that is no composite is its own only part. */
export class PosedShape<D extends Dimension> {
  whole: Shape<D>;
  composite: CompositeShape<D> | undefined = undefined;
  /** Where the whole lies in the world, and in the pair's frame. */
  readonly world: Transform<D>;
  readonly frame: Transform<D>;
  /** Whether the pair's frame is this shape's own. */
  isAnchor = false;
  /** A box in its own frame that, grown by `radius`, holds the whole. A half-space has an empty one. */
  readonly box: Float64Array;
  radius = Infinity;
  /** How far the whole reaches from its own origin along any axis. */
  size = Infinity;
  /** The middle of `box`, and how far the whole reaches from there along any axis. */
  readonly center: Float64Array;
  extent = Infinity;

  /** The selected part: its index, its geometry, and its pose in the pair's frame. */
  index = NO_PART;
  shape: Shape<D>;
  pose: Pose<D>;
  /** The selected part as its composite loaded it. */
  readonly part: Part<D>;

  private readonly nothing: ConvexShape<D>;
  private readonly identity: Pose<D>;
  private readonly composed: Transform<D>;
  private readonly posed: PosedConvex<D>;
  private isPosed = false;

  constructor(space: Space<D>) {
    this.part = space.createPart();
    this.whole = this.shape = this.nothing = this.part.shape;
    this.pose = this.identity = new Transform(space).pose;
    this.world = new Transform(space);
    this.frame = new Transform(space);
    this.composed = new Transform(space);
    this.posed = new PosedConvex(space);
    this.center = new Float64Array(space.dimension);
    this.box = new Float64Array(2 * space.dimension);
  }

  load(whole: Shape<D>): void {
    const { box } = this;
    const { dimension } = whole;
    this.whole = this.shape = whole;
    this.composite = isComposite(whole) ? whole : undefined;
    this.deselect();
    this.pose = this.frame.pose;
    // V8 would box a radius that was read from what might be a composite.
    const convex = isConvex(whole) ? whole : this.nothing;
    this.radius = convex.radius;
    const vertices = convex === whole ? convex.polytope?.vertices : undefined;
    if (whole.kind === 'halfSpace') box.fill(0);
    else if (vertices !== undefined && vertices.length <= FEW_COORDINATES) boundVertices(box, vertices);
    else this.askForBox();
    let half = 0;
    for (let axis = 0; axis < dimension; axis++) {
      this.center[axis] = (box[axis] + box[dimension + axis]) / 2;
      half = Math.max(half, box[dimension + axis] - this.center[axis]);
    }
    this.extent = half + this.radius;
    this.size = largestMagnitude(box) + this.radius;
  }

  private askForBox(): void {
    const { box, whole, radius } = this;
    whole.bounds(box, this.identity);
    for (let low = 0, high = whole.dimension; low < whole.dimension; low++, high++) {
      box[low] = Math.max(box[low] + radius, -MAX_COORDINATE);
      box[high] = Math.max(box[low], Math.min(box[high] - radius, MAX_COORDINATE));
    }
  }

  /** Lets go of the caller's shape, so that it can be collected. */
  release(): void {
    this.whole = this.shape = this.nothing;
    this.composite = undefined;
  }

  /** Call it after a change to `frame`. */
  deselect(): void {
    this.index = NO_PART;
    this.isPosed = false;
  }

  /** Whether it is one convex shape with an inside, or a half-space. */
  get isThick(): boolean {
    return this.composite === undefined && !(isConvex(this.whole) && isFlat(this.whole));
  }

  /** Whether it is a point, or one with a radius. */
  get isBall(): boolean {
    return isConvex(this.whole) && this.whole.polytope?.vertices.length === this.whole.dimension;
  }

  /** The index that selects the solid block round a part, or the part itself if its composite has none. */
  blockAround(index: number): number {
    return this.composite?.loadBlock === undefined ? index : FIRST_BLOCK - index;
  }

  select(index: number): void {
    const { composite, part } = this;
    if (composite === undefined || index === this.index) return;
    if (index >= NO_PART) composite.loadPart(part, index);
    else composite.loadBlock?.(part, FIRST_BLOCK - index);
    this.index = index;
    this.isPosed = false;
    this.shape = part.shape;
    if (!this.isAnchor) this.composed.compose(this.frame, part.pose);
    this.pose = this.isAnchor ? part.pose : this.composed.pose;
  }

  /** The selected part, which must be convex, for measuring in the pair's frame. */
  place(): PosedConvex<D> {
    if (!this.isPosed) this.posed.load(this.shape as ConvexShape<D>, this.pose);
    this.isPosed = true;
    return this.posed;
  }
}

/**
 * Two posed shapes, and a selected part of each. All work is done in the frame of one of them, the anchor: B,
 * unless only A is a composite. Its parts then need no transform, and precision holds far from the origin.
 */
export class Pair<D extends Dimension> {
  readonly a: PosedShape<D>;
  readonly b: PosedShape<D>;
  anchor: PosedShape<D>;
  guest: PosedShape<D>;
  /** The smaller of the two. */
  peg: PosedShape<D>;
  /** Whether parts with no thickness may pass through one another's edges, and yet only touch. */
  mayCross = false;
  /** The length below which a gap or an overlap may be only rounding. */
  tolerance = Infinity;
  /** What `measureGap` found: the gap, and the point of each part that bounds it. */
  gap = Infinity;
  readonly extremeA: Float64Array;
  readonly extremeB: Float64Array;
  readonly space: Space<D>;
  /** The narrow phases that judge the parts. */
  readonly phases: Phases<D>;
  /** A point as a shape, so that point queries can run as pair queries. */
  readonly point: ConvexShape<D>;
  private readonly position: Float64Array;
  /** Where the guest lies before `moveA`. */
  private readonly home: Float64Array;

  constructor(space: Space<D>, phases: Phases<D>) {
    this.space = space;
    this.phases = phases;
    this.point = createPointShape(space.dimension);
    this.home = new Float64Array(space.dimension);
    this.position = new Float64Array(space.dimension);
    this.a = this.guest = this.peg = new PosedShape(space);
    this.b = this.anchor = new PosedShape(space);
    this.extremeA = new Float64Array(space.dimension);
    this.extremeB = new Float64Array(space.dimension);
  }

  load(a: Shape<D>, poseA: ReadonlyPose<D>, b: Shape<D>, poseB: ReadonlyPose<D>): void {
    this.a.world.read(poseA, 'poseA');
    this.b.world.read(poseB, 'poseB');
    this.loadShapes(a, b);
  }

  /** Loads a point as A. It takes B's rotation, so that their boxes are aligned. */
  loadPoint(point: unknown, shape: Shape<D>, pose: ReadonlyPose<D>): void {
    checkShape(shape, this.space.dimension, 'shape');
    this.space.readVector(this.position, 0, point, 'point');
    this.b.world.read(pose, 'pose');
    this.a.world.place(this.b.world.pose, this.position);
    this.loadShapes(this.point, shape);
  }

  /** Does the rest of `load`, for a caller that has set each side's `world`. */
  loadShapes(a: Shape<D>, b: Shape<D>): void {
    checkShape(a, this.space.dimension, 'a');
    checkShape(b, this.space.dimension, 'b');
    const anchor = isComposite(b) || !isComposite(a) ? this.b : this.a;
    const guest = anchor === this.b ? this.a : this.b;
    this.anchor = anchor;
    this.guest = guest;
    if (!anchor.isAnchor) anchor.frame.setIdentity();
    anchor.isAnchor = true;
    guest.isAnchor = false;
    guest.frame.relate(anchor.world, guest.world.pose);
    this.a.load(a);
    this.b.load(b);

    this.peg = this.a.extent <= this.b.extent ? this.a : this.b;
    this.mayCross = !guest.isThick && !anchor.isThick;

    const { position, home } = this;
    copy(home, guest.frame.pose.position);
    guest.frame.pointOut(position, guest.center);
    subtract(position, position, anchor.center);
    this.tolerance =
      LOCAL_ERROR * (largestMagnitude(position) + guest.extent + anchor.extent) +
      tolerances.gjkRounding * Math.max(guest.size, anchor.size) +
      WORLD_ERROR * largestMagnitude(guest.world.pose.position);
  }

  /** Puts A where a translation, in the world's axes, takes it from its loaded pose. */
  moveA(translation: Float64Array): void {
    const { position, guest } = this;
    this.anchor.world.directionIn(position, translation);
    addScaled(position, this.home, position, guest === this.a ? 1 : -1);
    guest.frame.moveTo(position);
    guest.deselect();
  }

  /**
   * Carries a point of the pair's frame toward the peg's centre, by a few tolerances at the sides of its box.
   *
   * Thin parts that touch may be surfaces that cross along an edge, so they count as overlapping. The peg is taken
   * to be this much smaller, so that it can still rest on a floor, or in a slot that fits it exactly.
   */
  shrink(point: Float64Array, sign = 1): void {
    const { position } = this;
    const { frame, center } = this.peg;
    frame.pointIn(position, point);
    subtract(position, center, position);
    this.scaleByShrinkage(position);
    addScaled(point, point, position, sign);
  }

  /** After `measureGap`: widens `gap` by what the peg shrinks. */
  shrinkGap(normal: Float64Array): void {
    const { position, peg } = this;
    const sign = peg === this.a ? 1 : -1;
    const extreme = peg === this.a ? this.extremeA : this.extremeB;
    const reach = dot(extreme, normal);
    // The support of a scaled shape is that of the shape along a scaled direction.
    peg.frame.directionIn(position, normal);
    this.scaleByShrinkage(position);
    subtract(position, normal, position);
    scale(position, position, sign);
    peg.place().farthest(extreme, position);
    this.shrink(extreme);
    this.gap += sign * (reach - dot(extreme, normal));
  }

  /** Takes a vector in the peg's frame, and leaves the share of it that is lost, in the pair's. */
  private scaleByShrinkage(vector: Float64Array): void {
    const { box, center, radius, frame } = this.peg;
    const loss = SHRINK * this.tolerance;
    for (let axis = 0; axis < vector.length; axis++) {
      vector[axis] *= loss / Math.max(center[axis] - box[axis] + radius, SHRINK * loss, Number.MIN_VALUE);
    }
    frame.directionOut(vector, vector);
  }

  release(): void {
    this.a.release();
    this.b.release();
  }

  select(partA: number, partB: number): void {
    this.a.select(partA);
    this.b.select(partB);
  }

  /** Measures the signed gap between the selected parts, both convex, along a unit normal from A to B. */
  measureGap(normal: Float64Array): void {
    const { extremeA, extremeB } = this;
    scale(extremeA, normal, -1);
    this.b.place().farthest(extremeB, extremeA);
    this.a.place().farthest(extremeA, normal);
    this.gap = dot(extremeB, normal) - dot(extremeA, normal);
  }

  /** Copies a contact from the pair's frame into the world. */
  contactToWorld(out: Contact<D>, contact: Contact<D>): void {
    const { world } = this.anchor;
    world.directionOut(out.normal, contact.normal);
    world.pointOut(out.pointA, contact.pointA);
    world.pointOut(out.pointB, contact.pointB);
    out.distance = contact.distance;
    out.partA = contact.partA;
    out.partB = contact.partB;
    out.converged = contact.converged;
  }
}

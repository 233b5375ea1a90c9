/**
 * One convex piece of the world, as the mover sees it: a body, or a part of one.
 *
 * The gap between the two is a convex function of the mover's position. So the plane that touches that function
 * where it was last measured bounds it from below everywhere, and most questions need no new measurement. When one
 * is needed, cheap bounds come first: `estimate`, then `refine`, and only then the narrow phase.
 */
import type { CompositeShape, ConvexShape, Dimension, HalfSpace, Hit, Part, Pose, Shape } from '@carom/core';
import { copyRange, type Polygon, SAME_DIRECTION } from '@carom/core/internal';
import { isConvex, NO_PART } from '@carom/core/kit/common';
import { PosedConvex, Transform } from '@carom/queries/internal';
import { NO_BODY } from '../records.js';
import { FEW_VERTICES, isUnturned, isUprightBox, type Mover } from './mover.js';
import { Triangle } from './triangle.js';
import { by, copy, dot, scale } from './vectors.js';

// How it is measured. A triangle is new until its normal is needed.
const OTHER = 0;
const BOX = 1;
const NEW_TRIANGLE = 2;
const TRIANGLE = 3;

/** A bound is exact if it is within this fraction of the mover's `touch`. */
const EXACT = 1e-4;

const ANY_GAP = { maxDistance: Infinity };
const WHOLE_RAY = { maxTime: 1, touching: true };

export class Surface<D extends Dimension> {
  body = NO_BODY;
  part = NO_PART;
  /** What results call that part. */
  child = NO_PART;
  /** Its bounds, grown by the mover's: the gap is no less than how far the mover's origin lies outside them. */
  readonly box: Float64Array;

  /** The gap at any position is at least `dot(normal, position).value - offset`. The normal faces the mover. */
  readonly normal: Float64Array;
  offset = Infinity;
  /** That bound, where it was last taken; and, if it was exact, the nearest point of the surface. */
  gap = Infinity;
  readonly point: Float64Array;

  /** If it is one-way, it blocks only with normals that have at least this cosine with that direction. */
  isOneWay = false;
  readonly oneWay: Float64Array;
  leastFacing = Infinity;
  /** The widest gap that it asks the mover to keep. */
  room = Infinity;
  /** Whether sweeps pass through it. */
  isIgnored = false;
  wasHit = false;
  /** Whether its plane took more than an estimate, and so is worth keeping while it serves. */
  isRefined = false;
  /** Where its body lies. The caller writes it before loading, unless that is a composite at the origin. */
  readonly bodyPose: Pose<D>;

  /** A convex shape or a half-space, and where it lies in the world. */
  private shape: Shape<D>;
  private pose: Pose<D>;
  /** The composite that still has to load those, and whether that lies at the origin. */
  private composite: CompositeShape<D> | undefined = undefined;
  private isAtOrigin = false;
  private form = OTHER;
  private readonly triangle = new Triangle();
  private readonly record: Part<D>;
  private readonly transform: Transform<D>;
  private readonly posed: PosedConvex<D>;
  private readonly nothing: ConvexShape<D>;
  private readonly mover: Mover<D>;
  /** The point of the mover's core that was last found nearest, in the world. */
  private readonly nearest: Float64Array;

  constructor(mover: Mover<D>) {
    const { space } = mover.dispatcher;
    this.mover = mover;
    this.record = space.createPart();
    this.bodyPose = space.createPart().pose;
    this.transform = new Transform(space);
    this.posed = new PosedConvex(space);
    this.shape = this.nothing = this.record.shape;
    this.pose = this.bodyPose;
    this.box = new Float64Array(2 * space.dimension);
    this.normal = new Float64Array(space.dimension);
    this.point = new Float64Array(space.dimension);
    this.oneWay = new Float64Array(space.dimension);
    this.nearest = new Float64Array(space.dimension);
  }

  loadBody(shape: Shape<D>): void {
    this.reset(NO_PART);
    this.shape = shape;
    this.pose = this.bodyPose;
    this.findBox();
  }

  /** Takes a composite's part. `frame` is the composite's, unless that lies at the origin. */
  loadPart(composite: CompositeShape<D>, part: number, frame: Transform<D> | undefined): void {
    this.reset(part);
    if (composite.childOf !== undefined) this.child = composite.childOf(part);
    this.composite = composite;
    this.isAtOrigin = frame === undefined;
    if (composite.loadTriangle === undefined) return this.findPartBox(composite, frame);
    const { corners } = this.triangle;
    composite.loadTriangle(corners, part);
    for (let at = 0; frame !== undefined && at < 9; at += 3) {
      copyRange(this.point, 0, corners, at, 3);
      frame.pointOut(this.point, this.point);
      copyRange(corners, at, this.point, 0, 3);
    }
    this.form = NEW_TRIANGLE;
    this.findTriangleBox();
  }

  /** Lets go of the body's shape, so that it can be collected. */
  release(): void {
    this.composite = undefined;
    if (this.shape !== this.nothing) this.shape = this.posed.shape = this.nothing;
  }

  /** Whether its box alone shows that the gap at a position is wider than the skin. */
  isBeyondSkin(position: Float64Array): boolean {
    const { box } = this;
    const { skin } = this.mover;
    for (let low = 0, high = position.length; low < position.length; low++, high++) {
      if (box[low] - position[low] > skin || position[low] - box[high] > skin) return true;
    }
    return false;
  }

  /** Whether it stops a mover that meets it with this normal. */
  blocks(normal: Float64Array): boolean {
    return !this.isOneWay || dot(normal, this.oneWay).value >= this.leastFacing;
  }

  /** Makes the plane exact at a position. */
  measure(position: Float64Array): void {
    if (!this.estimate(position) && !this.refine(position)) this.measureInFull(position);
  }

  /** Takes the cheapest bound at a position, if there is one, and returns whether it is exact. */
  estimate(position: Float64Array): boolean {
    this.isRefined = false;
    if (this.isTriangle()) return this.measureFace(position);
    if (this.form === BOX) this.measureBox(position);
    else this.gap = -Infinity;
    return this.form === BOX;
  }

  /** Takes a bound from a triangle's sides, after an estimate that was not exact. Returns whether this is. */
  refine(position: Float64Array): boolean {
    this.isRefined = true;
    return this.form === TRIANGLE && (this.measureSides(position) || this.measureSides(position));
  }

  measureInFull(position: Float64Array): void {
    const { shape, pose, contact, dispatcher } = this.mover;
    this.loadShape();
    copy(pose.position, position);
    dispatcher.contact(contact, shape, pose, this.shape, this.pose, ANY_GAP);
    scale(this.normal, contact.normal, by(-1));
    copy(this.point, contact.pointB);
    this.gap = contact.distance;
    this.offset = dot(this.normal, position).value - contact.distance;
  }

  /** Takes the plane with a given unit normal, and its bound at a position. */
  measureAlong(normal: Float64Array, position: Float64Array): void {
    const { nearest, mover } = this;
    const posed = this.asConvex();
    if (posed === undefined && this.isHalfSpaceNormal(normal)) return this.measureInFull(position);
    copy(this.normal, normal);
    posed?.farthest(this.point, normal);
    mover.findNearest(nearest, normal);
    this.offset = posed
      ? dot(normal, this.point).value - dot(normal, nearest).value + mover.radius
      : Infinity;
    this.gap = dot(normal, position).value - this.offset;
  }

  /** Finds where the way from `origin` to `origin + translation` meets it, and returns whether it does. */
  castRay(out: Hit<D>, origin: Float64Array, translation: Float64Array): boolean {
    const { triangle } = this;
    if (!this.isTriangle()) {
      this.loadShape();
      return this.mover.dispatcher.castRay(out, origin, translation, this.shape, this.pose, WHOLE_RAY);
    }
    if (!triangle.castRay(out.point, origin, translation)) return false;
    out.time = triangle.time;
    out.startedInside = false;
    scale(out.normal, triangle.normal, by(dot(triangle.normal, translation).value < 0 ? 1 : -1));
    return true;
  }

  contains(point: Float64Array): boolean {
    this.loadShape();
    return this.mover.dispatcher.containsPoint(point, this.shape, this.pose);
  }

  /** Its shape where it lies, unless that is a half-space. */
  asConvex(): PosedConvex<D> | undefined {
    this.loadShape();
    return isConvex(this.shape) ? this.posed.load(this.shape, this.pose) : undefined;
  }

  private reset(part: number): void {
    this.part = this.child = part;
    this.offset = this.room = Infinity;
    this.isOneWay = this.isIgnored = this.wasHit = this.isRefined = false;
    this.form = OTHER;
  }

  private loadShape(): void {
    const { composite, record, transform, bodyPose } = this;
    if (composite === undefined) return;
    composite.loadPart(record, this.part);
    this.composite = undefined;
    this.shape = record.shape;
    this.pose = this.isAtOrigin ? record.pose : transform.pose;
    if (this.isAtOrigin) return;
    this.mover.frame.place(bodyPose, bodyPose.position);
    transform.compose(this.mover.frame, record.pose);
  }

  private isTriangle(): boolean {
    if (this.form === NEW_TRIANGLE) this.form = this.triangle.findNormal() ? TRIANGLE : OTHER;
    return this.form === TRIANGLE;
  }

  private isHalfSpaceNormal(normal: Float64Array): boolean {
    const { nearest, transform, pose } = this;
    for (let axis = 0; axis < nearest.length; axis++)
      nearest[axis] = (this.shape as HalfSpace<D>).normal[axis];
    transform.place(pose, pose.position);
    transform.directionOut(nearest, nearest);
    return dot(nearest, normal).value >= SAME_DIRECTION;
  }

  /** An upright box needs no shape until the narrow phase does. */
  private findPartBox(composite: CompositeShape<D>, frame: Transform<D> | undefined): void {
    const { box, mover } = this;
    if ((frame !== undefined && !isUnturned(frame.pose)) || !composite.loadBox?.(box, this.part)) {
      this.loadShape();
      return this.findBox();
    }
    if (mover.isBox) this.form = BOX;
    for (let low = 0, high = box.length >> 1; high < box.length; low++, high++) {
      const shift = frame === undefined ? 0 : frame.pose.position[low];
      box[low] = shift + box[low] - mover.box[high];
      box[high] = shift + box[high] - mover.box[low];
    }
  }

  private findBox(): void {
    const { shape, pose, box, mover } = this;
    const { dimension, polytope } = shape as ConvexShape<D>;
    if (polytope !== undefined && polytope.vertices.length <= FEW_VERTICES * dimension && isUnturned(pose)) {
      return this.findPolytopeBox(shape as ConvexShape<D>, polytope);
    }
    shape.bounds(box, pose);
    for (let axis = 0; axis < dimension; axis++) {
      box[axis] -= mover.box[dimension + axis];
      box[dimension + axis] -= mover.box[axis];
    }
  }

  private findPolytopeBox(shape: ConvexShape<D>, { vertices }: Polygon): void {
    const { box, pose, mover } = this;
    const { dimension, radius } = shape;
    if (mover.isBox && isUprightBox(shape, pose)) this.form = BOX;
    for (let axis = 0; axis < dimension; axis++) {
      let low = vertices[axis];
      let high = low;
      for (let at = dimension + axis; at < vertices.length; at += dimension) {
        if (vertices[at] < low) low = vertices[at];
        if (vertices[at] > high) high = vertices[at];
      }
      box[axis] = pose.position[axis] + low - radius - mover.box[dimension + axis];
      box[dimension + axis] = pose.position[axis] + high + radius - mover.box[axis];
    }
  }

  private findTriangleBox(): void {
    const { box } = this;
    const { corners } = this.triangle;
    const own = this.mover.box;
    for (let axis = 0; axis < 3; axis++) {
      const a = corners[axis];
      const b = corners[3 + axis];
      const c = corners[6 + axis];
      const low = a < b ? a : b;
      const high = a < b ? b : a;
      box[axis] = (c < low ? c : low) - own[3 + axis];
      box[3 + axis] = (c > high ? c : high) - own[axis];
    }
  }

  /** Between upright boxes the gap is taken along the axis where it is widest, so the skin has square corners. */
  private measureBox(position: Float64Array): void {
    const { box, normal, point } = this;
    const own = this.mover.box;
    const dimension = position.length;
    let widest = -Infinity;
    let side = 0;
    for (let low = 0, high = dimension; low < dimension; low++, high++) {
      const below = box[low] - position[low];
      const above = position[low] - box[high];
      if (below > widest || above > widest) {
        side = above > below ? high : low;
        widest = above > below ? above : below;
      }
      normal[low] = 0;
      const middle = position[low] + (own[low] + own[high]) / 2;
      const least = box[low] + own[high];
      const most = box[high] + own[low];
      point[low] = middle < least ? least : middle > most ? most : middle;
    }
    const sign = side < dimension ? -1 : 1;
    const axis = side < dimension ? side : side - dimension;
    normal[axis] = sign;
    point[axis] = box[side] + own[side - sign * dimension];
    this.offset = sign * box[side];
    this.gap = widest;
  }

  /** A triangle's own plane is exact if the mover's nearest point to that lies over the triangle. */
  private measureFace(position: Float64Array): boolean {
    const { triangle, normal, point, nearest, mover } = this;
    const { corners, normal: face } = triangle;
    const { center } = mover.posed;
    const x = position[0] - corners[0];
    const y = position[1] - corners[1];
    const z = position[2] - corners[2];
    const sign =
      face[0] * (x + center[0]) + face[1] * (y + center[1]) + face[2] * (z + center[2]) < 0 ? -1 : 1;
    const nx = (normal[0] = sign * face[0] + 0);
    const ny = (normal[1] = sign * face[1] + 0);
    const nz = (normal[2] = sign * face[2] + 0);
    mover.findNearest(nearest, normal);
    const height = nx * (x + nearest[0]) + ny * (y + nearest[1]) + nz * (z + nearest[2]);
    this.gap = height - mover.radius;
    this.offset = nx * position[0] + ny * position[1] + nz * position[2] - this.gap;
    point[0] = (nearest[0] += position[0]) - nx * height;
    point[1] = (nearest[1] += position[1]) - ny * height;
    point[2] = (nearest[2] += position[2]) - nz * height;
    // Once the core is through the plane, the way out may be past a side.
    return height > 0 && triangle.isUnder(nearest);
  }

  /**
   * The way from the triangle's nearest point to the mover's is the normal of a plane. That is exact if no other
   * point of the mover is nearer to it; otherwise the one that is serves for the next try.
   */
  private measureSides(position: Float64Array): boolean {
    const { triangle, normal, point, nearest, mover } = this;
    if (triangle.isUnder(nearest, point)) return false;
    const x = nearest[0] - point[0];
    const y = nearest[1] - point[1];
    const z = nearest[2] - point[2];
    const distance = Math.sqrt(x * x + y * y + z * z);
    // Rounding would turn a short way too far.
    if (distance < mover.skin / 2) return false;
    const nx = (normal[0] = x / distance);
    const ny = (normal[1] = y / distance);
    const nz = (normal[2] = z / distance);
    mover.findNearest(nearest, normal);
    const height =
      nx * ((nearest[0] += position[0]) - point[0]) +
      ny * ((nearest[1] += position[1]) - point[1]) +
      nz * ((nearest[2] += position[2]) - point[2]);
    this.gap = height - mover.radius;
    this.offset = nx * position[0] + ny * position[1] + nz * position[2] - this.gap;
    return distance - height <= EXACT * mover.touch;
  }
}

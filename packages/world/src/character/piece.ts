import type { CompositeShape, ConvexShape, Dimension, Hit, Part, Pose, Shape } from '@carom/core';
import { copyRange, type Polygon } from '@carom/core/internal';
import { isConvex, NO_PART } from '@carom/core/kit/common';
import { PosedConvex, Transform } from '@carom/queries/internal';
import { NO_BODY } from '../records.js';
import { FEW_VERTICES } from './figure.js';
import type { Mover } from './mover.js';
import { Triangle } from './triangle.js';
import { isUnturned, isUprightBox } from './upright.js';
import { by, dot, scale } from './vectors.js';

// How it is measured. A box is one only beside a mover that is too, and a triangle is new until its normal is needed.
const OTHER = 0;
export const BOX = 1;
const NEW_TRIANGLE = 2;
export const TRIANGLE = 3;

const WHOLE_RAY = { maxTime: 1, touching: true };

/** One convex piece of the world: a body, or a part of one. Most are ruled out by their boxes, so shapes load late. */
export class Piece<D extends Dimension> {
  body = NO_BODY;
  part = NO_PART;
  /** What results call that part. */
  child = NO_PART;
  /** Its bounds, grown by the mover's: the gap is no less than how far the mover's origin lies outside them. */
  readonly box: Float64Array;
  /** Where its body lies. The caller writes it before loading, unless that is a composite at the origin. */
  readonly bodyPose: Pose<D>;

  /** A convex shape or a half-space, and where it lies in the world. */
  protected shape: Shape<D>;
  protected pose: Pose<D>;
  /** The composite that still has to load those, and whether that lies at the origin. */
  private composite: CompositeShape<D> | undefined = undefined;
  private isAtOrigin = false;
  protected form = OTHER;
  protected readonly triangle = new Triangle();
  private readonly record: Part<D>;
  protected readonly transform: Transform<D>;
  private readonly posed: PosedConvex<D>;
  private readonly nothing: ConvexShape<D>;
  protected readonly mover: Mover<D>;
  private readonly corner: Float64Array;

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
    this.corner = new Float64Array(space.dimension);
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
      copyRange(this.corner, 0, corners, at, 3);
      frame.pointOut(this.corner, this.corner);
      copyRange(corners, at, this.corner, 0, 3);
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

  /** How far its front faces along a direction, if it is a triangle, and otherwise 0. */
  facing(direction: Float64Array): number {
    return this.isTriangle() ? dot(this.triangle.normal, direction).value : 0;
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

  protected reset(part: number): void {
    this.part = this.child = part;
    this.form = OTHER;
  }

  protected loadShape(): void {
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

  protected isTriangle(): boolean {
    if (this.form === NEW_TRIANGLE) this.form = this.triangle.findNormal() ? TRIANGLE : OTHER;
    return this.form === TRIANGLE;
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
}

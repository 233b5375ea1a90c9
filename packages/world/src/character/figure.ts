import type { ConvexShape, Dimension, Pose } from '@carom/core';
import { copyRange } from '@carom/core/internal';
import { readSupport } from '@carom/core/kit/common';
import { type Dispatcher, isFlat, PosedConvex, Transform } from '@carom/queries/internal';
import { rangesEqual } from '../arrays.js';
import { isUprightBox } from './upright.js';
import { by, dot, scale } from './vectors.js';

/** Up to this many vertices, it is quicker to run through them than to ask their shape. */
export const FEW_VERTICES = 8;

/** The shape that moves, turned and measured. A crowd's moves mostly share one, so the measurements are kept. */
export class Figure<D extends Dimension> {
  shape: ConvexShape<D>;
  /** The shape, turned as it is, about the origin; and its bounds there. */
  readonly posed: PosedConvex<D>;
  readonly box: Float64Array;
  radius = Infinity;
  /** Whether it fills those bounds. */
  isBox = false;
  /** How far its lowest point lies below its origin. */
  footDepth = Infinity;
  /** A unit vector. After a change to it, clear `isMeasured`. */
  readonly up: Float64Array;

  /** Its rotation, and a position for surfaces to try. */
  readonly pose: Pose<D>;
  /** Scratch for a body's frame. */
  readonly frame: Transform<D>;

  protected isMeasured = false;
  height = Infinity;
  protected longestSide = Infinity;
  protected isFlat = false;
  private version: number | undefined = undefined;
  /** In 3D, the turned vertices of a core that has few. */
  private readonly vertices = new Float64Array(3 * FEW_VERTICES);
  private vertexCount = 0;
  private readonly direction: Float64Array;
  private readonly point: Float64Array;

  constructor({ space }: Dispatcher<D>, pose: Pose<D>, up: Float64Array) {
    this.up = up;
    this.pose = pose;
    this.posed = new PosedConvex(space);
    this.frame = new Transform(space);
    this.shape = this.posed.shape;
    this.box = new Float64Array(2 * space.dimension);
    this.direction = new Float64Array(space.dimension);
    this.point = new Float64Array(space.dimension);
  }

  /** Takes a shape and its rotation, and measures it. */
  place(shape: ConvexShape<D>, rotation: Float64Array): void {
    const { pose, posed, up, direction, point } = this;
    const isTurnedAlike = rangesEqual(rotation, 0, pose.rotation, 0, rotation.length);
    if (this.isMeasured && shape === this.shape && shape.version === this.version && isTurnedAlike) return;
    this.isMeasured = false;
    this.shape = shape;
    this.version = shape.version;
    pose.rotation.set(rotation);
    pose.position.fill(0);
    posed.load(shape, pose).measure();
    shape.bounds(this.box, pose);
    this.radius = shape.radius;
    this.isBox = isUprightBox(shape, pose);
    this.isFlat = isFlat(shape);
    this.turnVertices();

    scale(direction, up, by(-1));
    posed.farthest(point, direction);
    this.footDepth = dot(point, direction).value;
    posed.farthest(point, up);
    this.height = this.footDepth + dot(point, up).value;
    this.measureLongestSide();
    this.isMeasured = true;
  }

  /** Writes the point of its core, about its origin, that is nearest to a plane which faces it with this normal. */
  findNearest(out: Float64Array, normal: Float64Array): void {
    const { vertices, vertexCount } = this;
    if (vertexCount === 0) return this.askNearest(out, normal);
    let nearest = 0;
    let least = Infinity;
    for (let at = 0; at < 3 * vertexCount; at += 3) {
      const height = vertices[at] * normal[0] + vertices[at + 1] * normal[1] + vertices[at + 2] * normal[2];
      if (height >= least) continue;
      least = height;
      nearest = at;
    }
    out[0] = vertices[nearest];
    out[1] = vertices[nearest + 1];
    out[2] = vertices[nearest + 2];
  }

  private askNearest(out: Float64Array, normal: Float64Array): void {
    scale(out, normal, by(-1));
    this.posed.support(out, out);
  }

  private turnVertices(): void {
    const { shape, pose, frame, point } = this;
    const vertices = shape.dimension === 3 ? shape.polytope?.vertices : undefined;
    this.vertexCount = 0;
    if (vertices === undefined || vertices.length > this.vertices.length) return;
    frame.place(pose, pose.position);
    for (let at = 0; at < vertices.length; at += 3, this.vertexCount++) {
      copyRange(point, 0, vertices, at, 3);
      frame.directionOut(point, point);
      copyRange(this.vertices, at, point, 0, 3);
    }
  }

  private measureLongestSide(): void {
    const { shape, direction, point } = this;
    this.longestSide = 0;
    for (let axis = 0; axis < direction.length; axis++) {
      for (let other = 0; other < direction.length; other++) direction[other] = other === axis ? 1 : 0;
      readSupport(point, shape, direction);
      const high = point[axis];
      direction[axis] = -1;
      readSupport(point, shape, direction);
      this.longestSide = Math.max(this.longestSide, high - point[axis] + 2 * shape.radius);
    }
  }
}

import type { Contact, ConvexShape, Dimension, Pose } from '@carom/core';
import { copyRange, newContact, TOUCH } from '@carom/core/internal';
import { readSupport, tolerances } from '@carom/core/kit/common';
import { angleToCosSin, checkBoolean, checkSize, invalid } from '@carom/math/internal';
import { type Dispatcher, isFlat, PosedConvex, Transform } from '@carom/queries/internal';
import { rangesEqual } from '../arrays.js';
import type { MoveOptions } from '../options.js';
import type { Space } from '../space.js';
import { by, copy, dot, length, normalize, scale } from './vectors.js';

/** The default skin, as a fraction of the shape's size: too thin to see, yet far above float32's rounding. */
const DEFAULT_SKIN = 1 / 512;
/** The thinnest skin, as fractions of the size and of the coordinates: it must outweigh their rounding. */
const MIN_SKIN_OF_SIZE = 1e-5;
const MIN_SKIN_OF_POSITION = 1e-11;
/** The rounding that a few sweeps leave in a position, as a fraction of its coordinates. */
const POSITION_ROUNDING = 1e-14;
/** The default step and snap, as a fraction of the height: a stair is a tenth of a person. */
const DEFAULT_STEP = 1 / 5;
/** A ramp made at exactly `maxSlope` from float32 vertices has a cosine this near the true one. */
export const SLOPE_TOLERANCE = 1e-6;
/** A shape with no thickness keeps this much of its skin, or it would slip through a surface that has none. */
const FLAT_CLEARANCE = 1 / 16;
/** A point has no size, so it is given this fraction of its move or of its distance from the origin. */
const POINT_SIZE = 1e-4;

/** Up to this many vertices, it is quicker to run through them than to ask their shape. */
export const FEW_VERTICES = 8;

const DEFAULT_UP = { 2: new Float64Array([0, 1]), 3: new Float64Array([0, 1, 0]) };

/** The shape that moves, and the options of its move, checked, with defaults taken from the shape. */
export class Mover<D extends Dimension> {
  shape: ConvexShape<D>;
  /** The shape, turned as it is, about the origin; and its bounds there. */
  readonly posed: PosedConvex<D>;
  readonly box: Float64Array;
  radius = Infinity;
  /** Whether it fills those bounds. */
  isBox = false;
  /** How far its lowest point lies below its origin. */
  footDepth = Infinity;
  /** Its longest side, in its own frame. */
  size = Infinity;

  /** A unit vector. */
  readonly up: Float64Array;
  floating = false;
  dropsThrough = false;
  skin = Infinity;
  /** The narrowest that the skin may become. */
  leastClearance = Infinity;
  /** An overlap no deeper than this is only rounding, or the narrow phase's error on a curve. */
  touch = Infinity;
  stepHeight = Infinity;
  snapDistance = Infinity;
  /** The cosine and sine of `maxSlope`. */
  readonly slope = new Float64Array(2);

  /** For surfaces to measure it with: its rotation, a position to try, and the result. */
  readonly pose: Pose<D>;
  readonly contact: Contact<D>;
  readonly dispatcher: Dispatcher<D>;
  /** Scratch for a body's frame. */
  readonly frame: Transform<D>;

  // A crowd's moves mostly share a shape and options, so what follows from those is kept.
  private isMeasured = false;
  private version: number | undefined = undefined;
  private readonly givenUp: Float64Array;
  private maxSlope = Infinity;
  private height = Infinity;
  private longestSide = Infinity;
  private isFlat = false;
  /** In 3D, the turned vertices of a core that has few. */
  private readonly vertices = new Float64Array(3 * FEW_VERTICES);
  private vertexCount = 0;

  private readonly space: Space<D>;
  private readonly direction: Float64Array;
  private readonly point: Float64Array;

  constructor(space: Space<D>, dispatcher: Dispatcher<D>) {
    const { dimension } = space;
    this.space = space;
    this.dispatcher = dispatcher;
    this.posed = new PosedConvex(dispatcher.space);
    this.frame = new Transform(dispatcher.space);
    this.shape = this.posed.shape;
    this.box = new Float64Array(2 * dimension);
    this.up = DEFAULT_UP[dimension].slice();
    this.givenUp = this.up.slice();
    this.pose = space.createPose();
    this.contact = newContact(dimension);
    this.direction = new Float64Array(dimension);
    this.point = new Float64Array(dimension);
  }

  read(shape: ConvexShape<D>, pose: Pose<D>, translation: Float64Array, options: MoveOptions): void {
    const { up = DEFAULT_UP[this.space.dimension], maxSlope = Math.PI / 4 } = options;
    const { floating = false, dropThrough = false, skin, stepHeight, snapDistance } = options;
    this.floating = checkBoolean(floating, 'options.floating');
    this.dropsThrough = checkBoolean(dropThrough, 'options.dropThrough');
    if (maxSlope !== this.maxSlope) this.readSlope(maxSlope);
    this.readUp(up);
    this.place(shape, pose.rotation);

    const distance = length(pose.position).value;
    const size = this.longestSide || POINT_SIZE * (Math.max(length(translation).value, distance) || 1);
    this.size = size;
    this.touch =
      (shape.polytope === undefined ? tolerances.curved : TOUCH) * size + POSITION_ROUNDING * distance;
    this.skin = Math.max(
      skin === undefined ? DEFAULT_SKIN * size : checkSize(skin, 'options.skin'),
      MIN_SKIN_OF_SIZE * size,
      MIN_SKIN_OF_POSITION * distance,
    );
    this.leastClearance = this.isFlat ? FLAT_CLEARANCE * this.skin : 0;
    const step = DEFAULT_STEP * this.height;
    this.stepHeight = stepHeight === undefined ? step : checkSize(stepHeight, 'options.stepHeight');
    this.snapDistance = snapDistance === undefined ? step : checkSize(snapDistance, 'options.snapDistance');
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

  /** Whether a surface with this normal is level enough to stand on. A wall never is. */
  isWalkable(normal: Float64Array): boolean {
    const rise = dot(normal, this.up).value;
    return !this.floating && rise >= SLOPE_TOLERANCE && rise >= this.slope[0] - SLOPE_TOLERANCE;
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

  private readUp(up: unknown): void {
    const { direction } = this;
    this.space.readVector(direction, 0, up, 'options.up');
    if (rangesEqual(direction, 0, this.givenUp, 0, direction.length)) return;
    if (!normalize(this.up, direction))
      throw invalid('options.up', 'nonzero (for no gravity, set floating)', up);
    copy(this.givenUp, direction);
    this.isMeasured = false;
  }

  private readSlope(maxSlope: number): void {
    if (checkSize(maxSlope, 'options.maxSlope') > Math.PI / 2)
      throw invalid('options.maxSlope', 'in radians, from 0 to π/2', maxSlope);
    this.maxSlope = this.slope[0] = maxSlope;
    angleToCosSin(this.slope, 0);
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

export function isUnturned({ rotation }: Pose<Dimension>): boolean {
  if (rotation.length === 2) return rotation[0] > 0 && rotation[1] === 0;
  return rotation[0] === 0 && rotation[1] === 0 && rotation[2] === 0;
}

export function isIdentity(pose: Pose<Dimension>): boolean {
  return isUnturned(pose) && dot(pose.position, pose.position).value === 0;
}

/** Whether a shape is a box with sharp corners, whose sides run along the world's axes. */
export function isUprightBox<D extends Dimension>(shape: ConvexShape<D>, pose: Pose<D>): boolean {
  const { polytope, dimension } = shape;
  if (polytope === undefined || shape.radius !== 0 || !isUnturned(pose)) return false;
  if (polytope.halfExtents !== undefined) return true;
  const { planes } = polytope;
  if (planes.length !== 2 * dimension * (dimension + 1)) return false;
  for (let at = 0; at < planes.length; at += dimension + 1) {
    let zeros = 0;
    for (let axis = 0; axis < dimension; axis++) zeros += +(planes[at + axis] === 0);
    if (zeros < dimension - 1) return false;
  }
  return true;
}

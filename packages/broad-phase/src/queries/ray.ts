import type { BoxRayOptions, Dimension, MovingBox, RayControl, RayVisitor } from '@carom/core';
import { checkReach, invalid, readAabb, readNumbers } from '@carom/math/internal';
import { checkVisitor, readMask } from '../proxies/input.js';
import type { Proxies } from '../proxies/proxies.js';

/** Covers the three roundings in each of two times, so that a ray that grazes a box is never lost. */
const TIME_SLACK = 1 + 4 * Number.EPSILON;

/** The `maxTime` of a ray that was stopped: no box is entered so early. */
const STOPPED = -1;

/** All that a visitor sees of a ray. */
class Control implements RayControl {
  maxTime = Infinity;
  isStopped = false;

  // A bound function, so that a visitor may destructure it.
  readonly stop = (): void => {
    this.isStopped = true;
  };
}

function ignore(): void {}

/**
 * One cast in progress, of a box or of a point, which is a box of no size. A visitor may start another, so each has
 * working memory of its own.
 */
export class Ray implements MovingBox {
  /** The box at time 0. */
  readonly box = new Float64Array(6);
  readonly velocity = new Float64Array(3);
  /** One over each part of the direction. */
  private readonly inverse = new Float64Array(3);
  /** Boxes that are entered later than this are skipped. It only falls. */
  maxTime = Infinity;
  private readonly dimension: Dimension;
  private readonly control = new Control();
  private visit: RayVisitor = ignore;
  private mask = 0;

  constructor(dimension: Dimension) {
    this.dimension = dimension;
  }

  loadPoint(origin: unknown): void {
    const { box, dimension } = this;
    readNumbers(box, 0, origin, dimension, 'origin');
    for (let axis = 0; axis < dimension; axis++) box[dimension + axis] = box[axis];
  }

  loadBox(aabb: unknown): void {
    readAabb(this.box, 0, aabb, this.dimension, 'aabb');
  }

  /** Checks and copies the other arguments of a cast. */
  load(direction: unknown, visit: RayVisitor, options: BoxRayOptions | undefined): void {
    readNumbers(this.velocity, 0, direction, this.dimension, 'direction');
    checkVisitor(visit);
    this.mask = readMask(options);
    this.maxTime = Infinity;
    if (options !== undefined) {
      const { maxTime } = options;
      if (typeof maxTime === 'number' && maxTime >= 0) this.maxTime = maxTime;
      else if (maxTime !== undefined) checkReach(maxTime, 'options.maxTime');
    }
    for (let axis = 0; axis < this.dimension; axis++) this.inverse[axis] = 1 / this.velocity[axis];
    this.visit = visit;
    this.control.isStopped = false;
  }

  /** Lets go of the visitor, and so of whatever it holds. */
  release(): void {
    this.visit = ignore;
  }

  /** Whether the ray meets the box at `boxes[at]` by `maxTime`. */
  meets(boxes: Float64Array, at: number): boolean {
    const { dimension, box, inverse } = this;
    let entry = 0;
    let exit = this.maxTime;
    for (let axis = 0; axis < dimension; axis++) {
      const nearSide = inverse[axis] < 0 ? dimension : 0;
      const near = (boxes[at + axis + nearSide] - box[axis + dimension - nearSide]) * inverse[axis];
      const far = (boxes[at + axis + dimension - nearSide] - box[axis + nearSide]) * inverse[axis];
      // A ray that lies in a face gives NaN, which these tests pass over.
      if (near > entry) entry = near;
      if (far < exit) exit = far;
    }
    return entry <= exit * TIME_SLACK && entry < Infinity;
  }

  /** Visits a box if the ray meets it and looks for its group. */
  offer(proxies: Proxies, slot: number): void {
    // Read first, so that the wait for it overlaps the wait for the box.
    const id = proxies.idOf(slot) >>> 0;
    if (this.meets(proxies.boxes, 2 * this.dimension * slot) && proxies.groupOf(slot) & this.mask)
      this.report(id);
  }

  /** Calls the visitor, and takes note of what it asks for. */
  report(id: number): void {
    const { control, visit } = this;
    control.maxTime = this.maxTime;
    visit(id, control);
    const { maxTime } = control;
    if (typeof maxTime !== 'number' || Number.isNaN(maxTime))
      throw invalid('ray.maxTime', 'a number', maxTime);
    if (control.isStopped) this.maxTime = STOPPED;
    else if (maxTime < this.maxTime) this.maxTime = maxTime;
  }
}

import type { Contact, ConvexShape, Dimension, Pose } from '@carom/core';
import { newContact, TOUCH } from '@carom/core/internal';
import { tolerances } from '@carom/core/kit/common';
import { angleToCosSin, checkBoolean, checkSize, invalid } from '@carom/math/internal';
import type { Dispatcher } from '@carom/queries/internal';
import { rangesEqual } from '../arrays.js';
import type { MoveOptions } from '../options.js';
import type { Space } from '../space.js';
import { Figure } from './figure.js';
import { copy, dot, length, normalize } from './vectors.js';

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

const DEFAULT_UP = { 2: new Float64Array([0, 1]), 3: new Float64Array([0, 1, 0]) };

/** The shape that moves, and the options of its move, checked, with defaults taken from the shape. */
export class Mover<D extends Dimension> extends Figure<D> {
  /** Its longest side, in its own frame. */
  size = Infinity;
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

  /** For surfaces to measure it with. */
  readonly contact: Contact<D>;
  readonly dispatcher: Dispatcher<D>;

  /** The options as they were last given, and the `up` that is being read. */
  private maxSlope = Infinity;
  private readonly givenUp: Float64Array;
  private readonly newUp: Float64Array;
  private readonly space: Space<D>;

  constructor(space: Space<D>, dispatcher: Dispatcher<D>) {
    super(dispatcher, space.createPose(), DEFAULT_UP[space.dimension].slice());
    this.space = space;
    this.dispatcher = dispatcher;
    this.givenUp = this.up.slice();
    this.newUp = this.up.slice();
    this.contact = newContact(space.dimension);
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

  /** Whether a surface with this normal is level enough to stand on. A wall never is. */
  isWalkable(normal: Float64Array): boolean {
    const rise = dot(normal, this.up).value;
    return !this.floating && rise >= SLOPE_TOLERANCE && rise >= this.slope[0] - SLOPE_TOLERANCE;
  }

  private readUp(up: unknown): void {
    const { newUp } = this;
    this.space.readVector(newUp, 0, up, 'options.up');
    if (rangesEqual(newUp, 0, this.givenUp, 0, newUp.length)) return;
    if (!normalize(this.up, newUp)) throw invalid('options.up', 'nonzero (for no gravity, set floating)', up);
    copy(this.givenUp, newUp);
    this.isMeasured = false;
  }

  private readSlope(maxSlope: number): void {
    if (checkSize(maxSlope, 'options.maxSlope') > Math.PI / 2)
      throw invalid('options.maxSlope', 'in radians, from 0 to π/2', maxSlope);
    this.maxSlope = this.slope[0] = maxSlope;
    angleToCosSin(this.slope, 0);
  }
}

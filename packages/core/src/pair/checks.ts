// The checks on a pair query's arguments. Valid numbers are tested inline, since passing one to a checker boxes it.
import type { CaromError as PublicError, Dimension } from '@carom/math';
import {
  CaromError,
  checkBoolean,
  checkReach,
  checkRecord,
  checkSize,
  invalid,
  MAX_COORDINATE,
} from '@carom/math/internal';
import type { CastOptions, ContactOptions, DistanceOptions, RayOptions } from '../api/narrow-phase.js';
import type { Contact, Hit, Manifold } from '../api/results.js';
import type { CompositeShape, ConvexShape, HalfSpace, Shape } from '../api/shape.js';

/** The `INVALID_ARGUMENT` error that says: "`name` must be `expected`, but it is `value`." */
export function invalidArgument(name: string, expected: string, value: unknown): PublicError {
  return invalid(name, expected, value);
}

/** Refuses what is no shape of this dimension. */
export function checkShape<D extends Dimension>(
  shape: Shape<D> | undefined,
  dimension: D,
  name: string,
): void {
  if (shape?.dimension !== dimension) throw invalidShape(shape, dimension, name);
}

function invalidShape(shape: Shape<Dimension> | undefined, dimension: Dimension, name: string): CaromError {
  if (shape?.dimension !== 5 - dimension) return invalid(name, 'a shape, such as box() makes', shape);
  return invalid(
    name,
    `a ${dimension}D shape (import all from /2d, or none)`,
    shape.type,
    'DIMENSION_MISMATCH',
  );
}

/** Whether a shape is a `ConvexShape`. */
export function isConvex<D extends Dimension>(shape: Shape<D>): shape is ConvexShape<D> {
  return shape.kind === 'convex';
}

/** Whether a shape is a `HalfSpace`. */
export function isHalfSpace<D extends Dimension>(shape: Shape<D>): shape is HalfSpace<D> {
  return shape.kind === 'halfSpace';
}

export function isComposite<D extends Dimension>(shape: Shape<D>): shape is CompositeShape<D> {
  return shape.kind === 'composite';
}

/** The error for two shapes that `method` cannot answer for. `hint` is a sentence. */
export function unsupportedPair(
  method: string,
  a: Shape<Dimension>,
  b: Shape<Dimension>,
  hint: string,
): PublicError {
  const advice = isHalfSpace(a) && isHalfSpace(b) ? 'Make one of them a box.' : hint;
  return new CaromError('UNSUPPORTED_PAIR', `${method} cannot test ${a.type} against ${b.type}. ${advice}`);
}

function invalidOut(out: unknown, dimension: Dimension, maker: string): CaromError {
  const isOtherDimension = (out as Partial<Contact> | undefined)?.normal?.length === 5 - dimension;
  const code = isOtherDimension ? 'DIMENSION_MISMATCH' : 'INVALID_ARGUMENT';
  return invalid('out', `a record from the ${dimension}D ${maker}()`, out, code);
}

export function checkContact<D extends Dimension>(out: Partial<Contact<D>> | undefined, dimension: D): void {
  if (out?.pointA?.length !== dimension) throw invalidOut(out, dimension, 'createContact');
}

export function checkHit<D extends Dimension>(out: Partial<Hit<D>> | undefined, dimension: D): void {
  if (out?.point?.length !== dimension) throw invalidOut(out, dimension, 'createHit');
}

export function readMaxDistance(out: { maxDistance: number }, options: ContactOptions | undefined): void {
  out.maxDistance = 0;
  if (options === undefined) return;
  checkRecord(options, 'options');
  const { maxDistance, cache } = options;
  if (typeof maxDistance === 'number' && maxDistance >= 0) out.maxDistance = maxDistance;
  else if (maxDistance !== undefined) checkReach(maxDistance, 'options.maxDistance');
  if (cache !== undefined && !(cache?.data instanceof Float64Array)) {
    throw invalid('options.cache', 'a record from createPairCache()', cache);
  }
}

export function readRayOptions(
  out: { maxTime: number; solid: boolean; touching: boolean },
  options: RayOptions | undefined,
): void {
  out.maxTime = Infinity;
  out.solid = true;
  out.touching = false;
  if (options === undefined) return;
  checkRecord(options, 'options');
  // A read that has met records with and without a number boxes it, so only those with it get that far.
  if ('maxTime' in options) {
    const { maxTime } = options;
    if (typeof maxTime === 'number' && maxTime >= 0) out.maxTime = maxTime;
    else if (maxTime !== undefined) checkReach(maxTime, 'options.maxTime');
  }
  const { solid, touching } = options;
  if (solid !== undefined) out.solid = checkBoolean(solid, 'options.solid');
  if (touching !== undefined) out.touching = checkBoolean(touching, 'options.touching');
}

export function readCastOptions(
  out: { maxTime: number; margin: number },
  options: CastOptions | undefined,
): void {
  out.maxTime = 1;
  out.margin = 0;
  if (options === undefined) return;
  checkRecord(options, 'options');
  if ('maxTime' in options) {
    const { maxTime } = options;
    if (typeof maxTime === 'number' && maxTime >= 0 && maxTime <= 1) out.maxTime = maxTime;
    else if (maxTime !== undefined) throw invalid('options.maxTime', 'a number from 0 to 1', maxTime);
  }
  if ('margin' in options) {
    const { margin } = options;
    if (typeof margin === 'number' && margin >= 0 && margin <= MAX_COORDINATE) out.margin = margin;
    else if (margin !== undefined) checkSize(margin, 'options.margin');
  }
}

const unused = { maxDistance: NaN };

/** A narrow phase's checks on its arguments. Each throws the `CaromError` that Carom's own phases do. */
export class ArgumentChecks<D extends Dimension = 3> {
  private readonly dimension: D;
  private readonly name: string;
  private readonly needsPolytope: boolean;
  private readonly hint: string;

  /**
   * Makes the checks of one phase.
   *
   * @param name - What errors call the phase.
   * @param takes - Every convex shape, or those with a `polytope`. One of a pair may be a half-space instead.
   * @param hint - A sentence that says what to do about any other pair.
   */
  constructor(dimension: D, name: string, takes: 'convex' | 'polytope', hint: string) {
    this.dimension = dimension;
    this.name = name;
    this.needsPolytope = takes === 'polytope';
    this.hint = hint;
  }

  /** Refuses what are not shapes of this dimension, and says whether the phase takes the pair. */
  supports(a: Shape<D>, b: Shape<D>): boolean {
    checkShape(a, this.dimension, 'a');
    checkShape(b, this.dimension, 'b');
    return this.takes(a) ? this.takes(b) || isHalfSpace(b) : isHalfSpace(a) && this.takes(b);
  }

  /** Refuses all but a pair that the phase takes. */
  pair(a: Shape<D>, b: Shape<D>): void {
    // The usual pair passes in few enough steps to leave V8 room to inline the solver.
    if (this.takes(a) && this.takes(b)) return;
    if (!this.supports(a, b)) throw unsupportedPair(this.name, a, b, this.hint);
  }

  /** Does as `pair` for the `shape` of a ray or point query, whose own point is the first of the pair. */
  target(point: Shape<D>, shape: Shape<D>): void {
    checkShape(shape, this.dimension, 'shape');
    if (!this.takes(shape) && !isHalfSpace(shape)) throw unsupportedPair(this.name, point, shape, this.hint);
  }

  /** Refuses an `out` that is no contact of this dimension. */
  contact(out: Contact<D>): void {
    checkContact(out, this.dimension);
  }

  /** Refuses an `out` that is no manifold of this dimension. */
  manifold(out: Manifold<D>): void {
    const { dimension } = this;
    if (out?.points?.length !== 2 * dimension - 2) throw invalidOut(out, dimension, 'createManifold');
  }

  /** Refuses an `out` that is no hit of this dimension. */
  hit(out: Hit<D>): void {
    checkHit(out, this.dimension);
  }

  /** Checks the options of a contact query, and writes `maxDistance` to `out`, which may be a `PairFrame`. */
  contactOptions(out: Record<'maxDistance', number>, options: ContactOptions | undefined): void {
    readMaxDistance(out, options);
  }

  /** Checks the options of `distance`, and writes `tolerance` to `out` if one is given. */
  distanceOptions(out: Record<'tolerance', number>, options: DistanceOptions | undefined): void {
    readMaxDistance(unused, options);
    const tolerance = options?.tolerance;
    if (typeof tolerance === 'number' && tolerance >= 0) out.tolerance = tolerance;
    else if (tolerance !== undefined) checkReach(tolerance, 'options.tolerance');
  }

  /** Checks the options of a ray cast, and writes them to `out` with their defaults. */
  rayOptions(
    out: Record<'maxTime', number> & Record<'solid' | 'touching', boolean>,
    options: RayOptions | undefined,
  ): void {
    readRayOptions(out, options);
  }

  /** Checks the options of a shape cast, and writes them to `out` with their defaults. */
  castOptions(out: Record<'maxTime' | 'margin', number>, options: CastOptions | undefined): void {
    readCastOptions(out, options);
  }

  private takes(shape: Shape<D> | undefined): boolean {
    if (shape?.dimension !== this.dimension || shape.kind !== 'convex') return false;
    return !this.needsPolytope || (shape as ConvexShape<D>).polytope !== undefined;
  }
}

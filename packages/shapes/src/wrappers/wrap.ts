// What `rounded`, `transformed` and `convex` share: taking in a shape or a support function, which may be the
// user's.
import type { ConvexShape, Dimension } from '@carom/core';
import { checkShape, ScratchPool } from '@carom/core/internal';
import {
  CaromError,
  checkKeys,
  checkLimit,
  checkRecord,
  checkSize,
  invalid,
  readNumbers,
} from '@carom/math/internal';
import { Convex, type Farthest, type Geometry, MAX_NESTING } from '../convex.js';
import { fieldOf } from '../read.js';

/** Wraps a support function from outside Carom, so that no NaN of its making reaches a query. */
function checkedFarthest(support: ConvexShape['support'], dimension: Dimension): Farthest {
  // It may call any shape's `support`, even its own.
  const pool = new ScratchPool(() => ({
    direction: new Float64Array(dimension),
    point: new Float64Array(dimension),
  }));
  return (vector) => {
    const { direction, point } = pool.take();
    for (let axis = 0; axis < dimension; axis++) {
      direction[axis] = vector[axis];
      point[axis] = NaN;
    }
    try {
      support(point, direction);
    } finally {
      pool.release();
    }
    readNumbers(vector, 0, point, dimension, 'the point that support(out, direction) writes to out');
  };
}

/** The geometry that the record of `convex` describes. */
export function readCustomGeometry<D extends Dimension>(record: unknown, dimension: D): Geometry<D> {
  checkRecord(record, 'record');
  // An instance of a class has fields of its own, for its `support` to read.
  if (Object.getPrototypeOf(record) === Object.prototype) {
    checkKeys(record as Partial<ConvexShape>, ['support', 'radius'], 'record');
  }
  const support = fieldOf(record, 'support');
  if (typeof support !== 'function') throw invalid('support', 'a function (out, direction)', support);
  const radius = fieldOf(record, 'radius');
  return {
    radius: radius === undefined ? 0 : checkSize(radius, 'radius'),
    farthest: checkedFarthest(support.bind(record), dimension),
  };
}

/** Returns the convex shape that a record wraps, or throws. */
export function readInnerShape<D extends Dimension>(record: unknown, dimension: D): ConvexShape<D> {
  const shape = fieldOf(record, 'shape') as ConvexShape<D>;
  checkShape(shape, dimension, 'shape');
  if (shape.kind !== 'convex' || typeof shape.support !== 'function') {
    throw invalid('shape', 'a convex shape', shape.type);
  }
  // What is worked out from it here would go stale.
  if (shape.version !== undefined)
    throw invalid('shape', 'one with no version (a compound can follow one)', shape.type);
  checkSize(shape.radius, 'shape.radius');
  return shape;
}

/** The geometry of any convex shape, Carom's or not. */
export function geometryOf<D extends Dimension>(shape: ConvexShape<D>): Geometry<D> {
  const builtIn = shape instanceof Convex ? (shape as Convex<D>) : undefined;
  return {
    radius: shape.radius,
    farthest: builtIn?.farthest ?? checkedFarthest(shape.support.bind(shape), shape.dimension),
    polytope: shape.polytope,
    boundingBall: shape.boundingBall,
    supportVertex: builtIn?.supportVertex ?? shape.supportVertex?.bind(shape),
    supportingFace: builtIn?.supportingFace ?? shape.supportingFace?.bind(shape),
    clipLine: builtIn?.clipLine ?? shape.clipLine?.bind(shape),
    form: builtIn?.form,
  };
}

/** How many shapes lie nested within a convex one. */
export function depthOf(shape: ConvexShape<Dimension>): number {
  return shape instanceof Convex ? shape.depth : 0;
}

/** The geometry of a shape, for a new one to build on. */
export function wrappedGeometry<D extends Dimension>(shape: ConvexShape<D>): Geometry<D> {
  const depth = depthOf(shape) + 1;
  checkLimit(depth, MAX_NESTING, 'nested shapes');
  return { ...geometryOf(shape), depth };
}

/** Refuses to store a shape that is code, not data. */
export function refuseJSON(): never {
  const hint = 'Store what it is made from, or a hull of its points.';
  throw new CaromError('INVALID_ARGUMENT', `A shape made from a support function has no JSON. ${hint}`);
}

/** The JSON of a wrapped shape. */
export function innerJSON(shape: object): unknown {
  return 'toJSON' in shape && typeof shape.toJSON === 'function' ? shape.toJSON() : refuseJSON();
}

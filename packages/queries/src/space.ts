import type {
  Contact,
  ContactOptions,
  Dimension,
  Manifold,
  NarrowPhase,
  Part,
  ReadonlyPose,
  Shape,
} from '@carom/core/internal';
import type { Queries } from './queries.js';

type Carry = (out: Float64Array, transform: Float64Array, vector: Float64Array) => void;
type Combine = (out: Float64Array, first: Float64Array, second: Float64Array) => void;

/** All that differs between 2D and 3D. The rest of the package is written once, over this. */
export interface Space<D extends Dimension> {
  readonly dimension: D;
  readonly transformSize: number;

  readVector(out: Float64Array, at: number, vector: unknown, name: string): void;
  readPose(out: Float64Array, at: number, pose: ReadonlyPose<D>, name: string): void;
  poseToTransform(out: Float64Array, flatPose: Float64Array, at: number): void;
  readonly rotate: Carry;
  readonly unrotate: Carry;
  readonly transformPoint: Carry;
  readonly untransformPoint: Carry;
  /** The rotation that applies `second`, then `first`. */
  readonly multiplyRotations: Combine;
  /** The rotation that applies `second`, then undoes `first`. */
  readonly divideRotations: Combine;
  createPart(): Part<D>;

  readonly sat: NarrowPhase<D>;
  readonly gjkEpa: Required<NarrowPhase<D>>;
  readonly closestPoint: Queries<D>['closestPoint'];
  readonly containsPoint: Queries<D>['containsPoint'];
  readonly buildManifold: BuildManifold<D>;
  /** For two shapes that SAT supports, whether it is the faster phase. */
  isSatFaster(task: Task, a: Shape<D>, b: Shape<D>): boolean;
}

/** What is asked of a pair: a verdict, the contact of shapes that touch, or the distance however far. */
export type Task = 'intersects' | 'contact' | 'distance';

type BuildManifold<D extends Dimension> = (
  out: Manifold<D>,
  contact: Contact<D>,
  a: Shape<D>,
  poseA: ReadonlyPose<D>,
  b: Shape<D>,
  poseB: ReadonlyPose<D>,
  options?: ContactOptions,
) => boolean;

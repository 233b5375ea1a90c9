import type {
  BroadPhase,
  Contact,
  Dimension,
  ManifoldList,
  NarrowPhase,
  PairFrame,
  Pose,
  ReadonlyPose,
  Shape,
} from '@carom/core';
import type { Dispatcher } from '@carom/queries/internal';

/** All that differs between a 2D world and a 3D one. A flat pose is a position, then a rotation. */
export interface Space<D extends Dimension> {
  readonly dimension: D;
  /** How many numbers a flat pose has. */
  readonly poseSize: number;
  /** What `setPoses` takes for each body, by name. */
  readonly packedFields: readonly string[];
  /** SAT and GJK/EPA. */
  readonly builtInPhases: readonly NarrowPhase<D>[];
  createPose(): Pose<D>;
  createPairFrame(): PairFrame<D>;
  createManifoldList(): ManifoldList<D>;
  /** Packs the manifold of a contact in A's frame from `out[at]` on, and returns where it ends. */
  writeManifold(
    out: Float64Array,
    at: number,
    contact: Contact<D>,
    a: Shape<D>,
    b: Shape<D>,
    frame: PairFrame<D>,
  ): number;
  createBroadPhase(): BroadPhase<D>;
  createDispatcher(narrowPhases?: readonly NarrowPhase<D>[]): Dispatcher<D>;
  /** Copies the caller's vector, or throws. */
  readVector(out: Float64Array, at: number, vector: unknown, name: string): void;
  /** Copies the caller's pose as a flat one, or throws. */
  readPose(out: Float64Array, at: number, pose: ReadonlyPose<D> | undefined, name: string): void;
  /** Returns the index of the first pose, as `setPoses` takes them, that is not valid; or -1. */
  findInvalidPose(packed: Float64Array, count: number): number;
  /** Turns valid packed poses into flat ones. It is absent where the two are the same. */
  readonly unpackPoses?: (out: Float64Array, packed: Float64Array, count: number) => void;
  /** Copies a flat pose into a record. */
  loadPose(out: Pose<D>, poses: Float64Array, at: number): void;
  /** Turns a world direction into the frame of a pose that is already checked. */
  toLocal(out: Float64Array, pose: Pose<D>, direction: Float64Array): void;
}

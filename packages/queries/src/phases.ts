import {
  checkRecord,
  checkShape,
  type Contact,
  type ContactOptions,
  type ConvexShape,
  type Dimension,
  type DistanceOptions,
  invalid,
  type NarrowPhase,
  type ReadonlyPose,
  type Shape,
  unsupportedPair,
} from '@carom/core/internal';
import type { Space, Task } from './space.js';

type Method = Exclude<keyof NarrowPhase, 'supports'>;
type PhaseWith<D extends Dimension, M extends Method> = NarrowPhase<D> & Required<Pick<NarrowPhase<D>, M>>;

/** Picks the narrow phase for two shapes, neither of them a composite. */
export interface Phases<D extends Dimension> {
  choose<M extends Method>(method: M, a: Shape<D>, b: Shape<D>): PhaseWith<D, M>;
  /** Does as `contact`, by the phase that answers for `distance`. */
  distanceWithin(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options: ContactOptions & DistanceOptions,
  ): boolean;
}

/** This runs before any check, which is the chosen phase's job, so it must not trip on what is no shape. */
function isPolytopeOrWall(shape: Shape<Dimension> | undefined): boolean {
  return (shape as ConvexShape<Dimension> | undefined)?.polytope !== undefined || shape?.kind === 'halfSpace';
}

/** The faster of SAT and GJK/EPA for each pair. */
export class FastestPhases<D extends Dimension> implements Phases<D> {
  private readonly space: Space<D>;

  constructor(space: Space<D>) {
    this.space = space;
  }

  choose<M extends Method>(method: M, a: Shape<D>, b: Shape<D>): PhaseWith<D, M> {
    const task = method === 'manifold' ? 'contact' : method;
    const isSats = (task === 'contact' || task === 'intersects') && this.prefersSat(task, a, b);
    return (isSats ? this.space.sat : this.space.gjkEpa) as PhaseWith<D, M>;
  }

  distanceWithin(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options: ContactOptions & DistanceOptions,
  ): boolean {
    const { sat, gjkEpa } = this.space;
    if (this.prefersSat('distance', a, b)) return sat.contact(out, a, poseA, b, poseB, options);
    if (options.tolerance === undefined) return gjkEpa.contact(out, a, poseA, b, poseB, options);
    return gjkEpa.distance(out, a, poseA, b, poseB, options) <= (options.maxDistance ?? 0);
  }

  private prefersSat(task: Task, a: Shape<D>, b: Shape<D>): boolean {
    return isPolytopeOrWall(a) && isPolytopeOrWall(b) && this.space.isSatFaster(task, a, b);
  }
}

const REQUIRED_METHODS = ['supports', 'intersects', 'contact', 'manifold'] as const;
const OPTIONAL_METHODS = ['distance', 'castRay', 'castShape', 'timeOfImpact'] as const;

function checkPhase<D extends Dimension>(phase: NarrowPhase<D>, name: string): NarrowPhase<D> {
  checkRecord(phase, name);
  const present = OPTIONAL_METHODS.filter((method) => phase[method] !== undefined);
  for (const method of [...REQUIRED_METHODS, ...present]) {
    if (typeof phase[method] !== 'function') throw invalid(`${name}.${method}`, 'a function', phase[method]);
  }
  return phase;
}

/** The first of the user's phases that has the method and supports the pair. */
export class ListedPhases<D extends Dimension> implements Phases<D> {
  private readonly dimension: D;
  private readonly phases: NarrowPhase<D>[];

  constructor(dimension: D, phases: readonly NarrowPhase<D>[]) {
    if (!Array.isArray(phases) || phases.length === 0) {
      throw invalid('narrowPhases', 'an array of at least one narrow phase, such as [sat, gjkEpa]', phases);
    }
    this.dimension = dimension;
    this.phases = Array.from(phases, (phase: NarrowPhase<D>, i) => checkPhase(phase, `narrowPhases[${i}]`));
  }

  choose<M extends Method>(method: M, a: Shape<D>, b: Shape<D>): PhaseWith<D, M> {
    checkShape(a, this.dimension, 'a');
    checkShape(b, this.dimension, 'b');
    for (const phase of this.phases) {
      if (phase[method] !== undefined && phase.supports(a, b)) return phase as PhaseWith<D, M>;
    }
    throw unsupportedPair(
      method,
      a,
      b,
      `Add a phase that has ${method} for them, such as gjkEpa, to narrowPhases.`,
    );
  }

  distanceWithin(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    { maxDistance = 0, tolerance, cache }: ContactOptions & DistanceOptions,
  ): boolean {
    return (
      this.choose('distance', a, b).distance(out, a, poseA, b, poseB, { tolerance, cache }) <= maxDistance
    );
  }
}

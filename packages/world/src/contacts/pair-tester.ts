/**
 * The narrow phase for the pairs in a frame's queue. Poses were checked when they were set, so a pair with no composite
 * is solved straight from the flat arrays, if its phase has `contactInFrame`. Any other goes through the public calls.
 *
 * Pairs go in short runs, and each step is taken for a whole run before the next. One pair's steps wait on each other
 * and on memory, and are too long for the processor to look past; the same step of several pairs overlaps.
 */
import type {
  Contact,
  ContactOptions,
  Dimension,
  ManifoldList,
  NarrowPhase,
  PairCache,
  PairFrame,
  Pose,
} from '@carom/core';
import { newContact } from '@carom/core/internal';
import { PAIR_CACHE_SIZE } from '@carom/core/kit/common';
import type { Dispatcher } from '@carom/queries/internal';
import type { Bodies } from '../bodies/bodies.js';
import { COMPOSITE, HALF_SPACE, SENSOR } from '../bodies/body-table.js';
import { APART, IN_REACH, TOUCHING } from '../pairs/pair-table.js';
import { OUTCOME, ROW, SLOT_A, SLOT_B, TEST_SIZE, type TestQueue } from '../pairs/test-queue.js';
import type { Contacts } from './contacts.js';
import type { Manifolds } from './manifolds.js';

type FramePhase<D extends Dimension> = NarrowPhase<D> & Required<Pick<NarrowPhase<D>, 'contactInFrame'>>;

/** Longer runs gain no more, since what they read and write leaves the nearest cache. */
const RUN_LENGTH = 32;

/** The outcome of a pair whose contact waits in A's frame. */
const SOLVED = -1;

/** Keeps the compiler from dropping reads whose values go unused. */
const sink = new Float64Array(1);

export class PairTester<D extends Dimension> {
  private readonly bodies: Bodies<D>;
  private readonly dispatcher: Dispatcher<D>;
  private readonly builtIn: readonly NarrowPhase<D>[];
  private readonly contacts: Contacts<D>;
  private readonly manifolds: Manifolds<D>;
  private wantsManifolds = false;
  /** For each pair of the run: where its bodies lie, and their contact. */
  private readonly frames: PairFrame<D>[];
  private readonly found: Contact<D>[];
  private readonly cache: PairCache = { data: new Float64Array(0), offset: 0 };
  /** What the public calls take. */
  private readonly contact: Contact<D>;
  private readonly list: ManifoldList<D>;
  private readonly poseA: Pose<D>;
  private readonly poseB: Pose<D>;
  private readonly options: ContactOptions;
  private readonly sensorOptions: ContactOptions;

  constructor(bodies: Bodies<D>, dispatcher: Dispatcher<D>, contacts: Contacts<D>, manifolds: Manifolds<D>) {
    const { space, maxDistance } = bodies;
    this.bodies = bodies;
    this.dispatcher = dispatcher;
    this.builtIn = space.builtInPhases;
    this.contacts = contacts;
    this.manifolds = manifolds;
    this.frames = Array.from({ length: RUN_LENGTH }, () => space.createPairFrame());
    for (const frame of this.frames) frame.maxDistance = maxDistance;
    this.found = this.frames.map(() => newContact(space.dimension));
    this.contact = newContact(space.dimension);
    this.list = space.createManifoldList();
    this.poseA = space.createPose();
    this.poseB = space.createPose();
    this.options = { maxDistance, cache: this.cache };
    this.sensorOptions = { maxDistance: 0, cache: this.cache };
  }

  /** Stages what each pair gives, and sets its outcome to whether it is `IN_REACH` and `TOUCHING`. */
  testAll({ entries, count }: TestQueue<D>, caches: Float64Array, wantsManifolds: boolean): void {
    this.cache.data = caches;
    this.wantsManifolds = wantsManifolds;
    for (let first = 0; first < count; first += RUN_LENGTH) {
      const length = Math.min(count - first, RUN_LENGTH);
      // A 2D test is short, and mostly leaves its cache alone, so it would lose by this.
      if (this.bodies.space.dimension === 3) this.prefetch(entries, first * TEST_SIZE, length);
      this.loadFrames(entries, first * TEST_SIZE, length);
      this.solve(entries, first * TEST_SIZE, length);
      if (wantsManifolds) this.stageManifolds(entries, first * TEST_SIZE, length);
      else this.stageContacts(entries, first * TEST_SIZE, length);
    }
  }

  /** Reads a little of what a run will need. In so short a loop, it all comes from memory together. */
  private prefetch(tests: Int32Array, from: number, length: number): void {
    const { bodies } = this;
    const { poses } = bodies;
    const { poseSize } = bodies.space;
    const caches = this.cache.data;
    let sum = 0;
    for (let i = 0, at = from; i < length; i++, at += TEST_SIZE) {
      const a = tests[at + SLOT_A] * poseSize;
      const b = tests[at + SLOT_B] * poseSize;
      const cached = tests[at + ROW] * PAIR_CACHE_SIZE;
      sum += poses[a] + poses[a + poseSize - 1] + poses[b] + poses[b + poseSize - 1];
      sum += bodies.shapeAt(tests[at + SLOT_A]).dimension + bodies.shapeAt(tests[at + SLOT_B]).dimension;
      sum += caches[cached] + caches[cached + PAIR_CACHE_SIZE - 1];
    }
    sink[0] = sum;
  }

  private loadFrames(tests: Int32Array, from: number, length: number): void {
    const { frames } = this;
    const { poses, space } = this.bodies;
    const { poseSize } = space;
    for (let i = 0, at = from; i < length; i++, at += TEST_SIZE) {
      frames[i].load(poses, tests[at + SLOT_A] * poseSize, poses, tests[at + SLOT_B] * poseSize);
    }
  }

  private solve(tests: Int32Array, from: number, length: number): void {
    const { bodies, cache, frames, found, wantsManifolds } = this;
    const { flags } = bodies;
    for (let i = 0, at = from; i < length; i++, at += TEST_SIZE) {
      const slotA = tests[at + SLOT_A];
      const slotB = tests[at + SLOT_B];
      const a = bodies.shapeAt(slotA);
      const b = bodies.shapeAt(slotB);
      const isPlain = !(
        (flags[slotA] | flags[slotB]) & (SENSOR | COMPOSITE) || flags[slotA] & flags[slotB] & HALF_SPACE
      );
      const phase = isPlain
        ? this.dispatcher.phases.choose(wantsManifolds ? 'manifold' : 'contact', a, b)
        : undefined;
      cache.offset = tests[at + ROW] * PAIR_CACHE_SIZE;
      if (phase === undefined || !this.solvesInFrame(phase))
        tests[at + OUTCOME] = this.query(tests[at + ROW], slotA, slotB);
      else tests[at + OUTCOME] = phase.contactInFrame(found[i], a, b, frames[i], cache) ? SOLVED : APART;
    }
  }

  private stageContacts(tests: Int32Array, from: number, length: number): void {
    const { frames, found, contacts } = this;
    for (let i = 0, at = from; i < length; i++, at += TEST_SIZE) {
      if (tests[at + OUTCOME] !== SOLVED) continue;
      frames[i].contactToWorld(found[i]);
      tests[at + OUTCOME] = outcomeOf(contacts.stage(tests[at + ROW], found[i]));
    }
  }

  private stageManifolds(tests: Int32Array, from: number, length: number): void {
    const { bodies, frames, found, manifolds } = this;
    for (let i = 0, at = from; i < length; i++, at += TEST_SIZE) {
      if (tests[at + OUTCOME] !== SOLVED) continue;
      const a = bodies.shapeAt(tests[at + SLOT_A]);
      const b = bodies.shapeAt(tests[at + SLOT_B]);
      manifolds.stageContact(tests[at + ROW], found[i], a, b, frames[i]);
      tests[at + OUTCOME] = outcomeOf(found[i].distance <= 0);
    }
  }

  /** Tests a pair through the public calls, stages what it gives, and returns its outcome. */
  private query(row: number, slotA: number, slotB: number): number {
    const { bodies, dispatcher, poseA, poseB, options, list, contact } = this;
    const { flags } = bodies;
    // Two half-spaces are scenery, and have no finite depth to report.
    if (flags[slotA] & flags[slotB] & HALF_SPACE) return APART;
    const a = bodies.load(poseA, slotA);
    const b = bodies.load(poseB, slotB);
    if ((flags[slotA] | flags[slotB]) & SENSOR) {
      return dispatcher.intersects(a, poseA, b, poseB, this.sensorOptions) ? TOUCHING : APART;
    }
    if (this.wantsManifolds) {
      if (dispatcher.manifolds(list, a, poseA, b, poseB, options) === 0) return APART;
      return outcomeOf(this.manifolds.stage(row, list));
    }
    if (!dispatcher.contact(contact, a, poseA, b, poseB, options)) return APART;
    return outcomeOf(this.contacts.stage(row, contact));
  }

  /**
   * A user's phase may have its own way to make manifolds. And one such as `{ ...gjkEpa, contact }` has a
   * `contactInFrame` that knows nothing of its `contact`.
   */
  private solvesInFrame(phase: NarrowPhase<D>): phase is FramePhase<D> {
    const { builtIn } = this;
    if (phase === builtIn[0] || phase === builtIn[1]) return true;
    const entry = this.wantsManifolds ? undefined : phase.contactInFrame;
    return entry !== undefined && entry !== builtIn[0].contactInFrame && entry !== builtIn[1].contactInFrame;
  }
}

function outcomeOf(isTouching: boolean): number {
  return isTouching ? IN_REACH | TOUCHING : IN_REACH;
}

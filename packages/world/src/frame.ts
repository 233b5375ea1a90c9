/**
 * A world's update. Poses and bounds came before it, since `Bodies` keeps the broad phase current as each changes.
 * `PairFinder` brings the pair table up to date, `PairTester` solves the pairs whose bodies have changed, and what they
 * found goes to the contacts or manifolds and to the events. A pair whose bodies have not changed keeps its result.
 *
 * Users' code runs until the last test and may throw, so until then all that is written is staged or can be undone.
 */
import type { Dimension, IdList } from '@carom/core';
import { copyFront, copyRange } from '@carom/core/internal';
import { PAIR_CACHE_SIZE } from '@carom/core/kit/common';
import type { Dispatcher } from '@carom/queries/internal';
import type { Bodies } from './bodies/bodies.js';
import { RESHAPED } from './bodies/body-table.js';
import { Contacts } from './contacts/contacts.js';
import { Batch } from './contacts/manifold-batch.js';
import { Manifolds } from './contacts/manifolds.js';
import { PairTester } from './contacts/pair-tester.js';
import { type Events, type SavedEvents, Transitions } from './events/events.js';
import { type PairFilter, PairFinder } from './pairs/pair-finder.js';
import {
  APART,
  HAS_HISTORY,
  IN_REACH,
  LIVE,
  PairTable,
  type SavedPairs,
  TOUCHING,
} from './pairs/pair-table.js';
import { OUTCOME, ROW, SLOT_A, SLOT_B, TEST_SIZE } from './pairs/test-queue.js';

/** Once more than this fraction of the rows is tested, it is quicker to copy the caches of all. */
const BULK_FRACTION = 0.125;

/** About what a row takes with its contact, a point in the three batches, and a pair in a list. */
const ROW_BYTES = 512;
const POINT_BYTES = 256;
const PAIR_BYTES = 8;

/** All that one update hands on to the next. */
export interface SavedFrame<D extends Dimension> {
  readonly pairs: SavedPairs;
  /** Absent if the last update made manifolds. */
  readonly contacts: Float64Array | undefined;
  readonly manifolds: Batch<D>;
  readonly events: SavedEvents;
  readonly hasLostResults: boolean;
}

export class Frame<D extends Dimension> {
  readonly contacts: Contacts<D>;
  readonly manifolds: Manifolds<D>;
  private readonly bodies: Bodies<D>;
  private readonly events: Events;
  private readonly table = new PairTable();
  private readonly finder: PairFinder<D>;
  private readonly tester: PairTester<D>;
  /** The pairs that have come into reach or left it. */
  private readonly reach = new Transitions();
  /** The caches as they were before the tests, by row. */
  private oldCaches = new Float64Array(0);
  private hasManifolds = false;
  /** Whether the last manifolds were transferred away, and so cannot be repeated. */
  private hasLostResults = false;

  constructor(bodies: Bodies<D>, events: Events, dispatcher: Dispatcher<D>, filter: PairFilter | undefined) {
    this.bodies = bodies;
    this.events = events;
    // A user's phases are left to judge every pair.
    const culls = dispatcher === bodies.space.createDispatcher();
    this.finder = new PairFinder(bodies, this.table, filter, culls);
    this.contacts = new Contacts(bodies.space.dimension, this.table);
    this.manifolds = new Manifolds(bodies.space, this.table);
    this.tester = new PairTester(bodies, dispatcher, this.contacts, this.manifolds);
  }

  /** About how much memory it needs now, and how much it holds. */
  get neededBytes(): number {
    const { batch } = this.manifolds;
    const pairs = this.events.count + this.finder.foundCount;
    return ROW_BYTES * this.table.count + POINT_BYTES * batch.starts[batch.count] + PAIR_BYTES * pairs;
  }

  get heldBytes(): number {
    const pairs = this.events.capacity + this.finder.pairs.ids.length / 2;
    return (
      ROW_BYTES * this.table.states.length +
      POINT_BYTES * this.manifolds.batch.ids.length +
      PAIR_BYTES * pairs
    );
  }

  update(wantsManifolds: boolean): void {
    const results = wantsManifolds ? this.manifolds : this.contacts;
    const oldEnd = this.table.end;
    this.noteTransfers();
    // A row holds one kind of result, so a change of kind has every pair tested.
    this.finder.find(wantsManifolds !== this.hasManifolds || this.hasLostResults);
    results.begin();
    this.testPairs(wantsManifolds, oldEnd);
    this.commitPairs();
    results.commit();
    this.hasManifolds = wantsManifolds;
    this.hasLostResults = false;
    this.events.publish();
    this.bodies.forgetChanges();
  }

  /** Lists the bodies that touched this one at the last update, in no order. */
  listTouching(out: IdList, id: number): void {
    const { ids, states } = this.table;
    out.count = 0;
    this.table.listRows(out, id);
    const { ids: rows, count } = out;
    out.count = 0;
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      if (states[row] & TOUCHING) rows[out.count++] = ids[ids[2 * row] === id ? 2 * row + 1 : 2 * row];
    }
  }

  /** Drops every pair. Those that touch end at the next update, and until then the last results stand. */
  clear(): void {
    const { ids, states, end } = this.table;
    for (let row = 0; row < end; row++) this.events.pending.note(ids, 2 * row, states[row] & TOUCHING, APART);
    this.table.clear();
    this.manifolds.forget();
    this.finder.foundCount = 0;
  }

  save(): SavedFrame<D> {
    this.noteTransfers();
    return {
      pairs: this.table.save(),
      contacts: this.hasManifolds ? undefined : this.contacts.save(),
      manifolds: new Batch(this.bodies.space.dimension).copyAll(this.manifolds.batch),
      events: this.events.save(),
      hasLostResults: this.hasLostResults,
    };
  }

  restore({ pairs, contacts, manifolds, events, hasLostResults }: SavedFrame<D>): void {
    this.noteTransfers();
    this.hasLostResults = hasLostResults;
    this.table.restore(pairs);
    this.hasManifolds = contacts === undefined;
    if (contacts !== undefined) this.contacts.restore(contacts);
    this.manifolds.batch.copyAll(manifolds);
    this.events.restore(events);
  }

  private noteTransfers(): void {
    if (this.manifolds.replaceTransferred()) this.hasLostResults = true;
  }

  private testPairs(wantsManifolds: boolean, oldEnd: number): void {
    const { caches } = this.table;
    this.keepCaches(oldEnd);
    try {
      this.tester.testAll(this.finder.tests, caches, wantsManifolds);
    } catch (error) {
      this.copyCaches(caches, this.oldCaches, oldEnd);
      this.finder.undo();
      throw error;
    }
  }

  /** Keeps a copy of the caches that the tests will change. Rows from `end` on are new, and have nothing to lose. */
  private keepCaches(end: number): void {
    const { caches } = this.table;
    if (end * PAIR_CACHE_SIZE > this.oldCaches.length) this.oldCaches = new Float64Array(caches.length);
    if (this.finder.tests.count > BULK_FRACTION * end)
      copyFront(this.oldCaches, 0, caches, end * PAIR_CACHE_SIZE);
    else this.copyCaches(this.oldCaches, caches, end);
  }

  /** Copies the caches of the rows below `end` that are tested. */
  private copyCaches(out: Float64Array, caches: Float64Array, end: number): void {
    const { entries, count } = this.finder.tests;
    for (let i = 0; i < count; i++) {
      const at = entries[i * TEST_SIZE + ROW] * PAIR_CACHE_SIZE;
      if (at < end * PAIR_CACHE_SIZE) copyRange(out, at, caches, at, PAIR_CACHE_SIZE);
    }
  }

  private commitPairs(): void {
    const { table, reach } = this;
    const { gone } = this.finder;
    const { entries: tests, count } = this.finder.tests;
    const { states } = table;
    const { flags } = this.bodies;
    reach.clear();
    for (let i = 0; i < gone.count; i++) {
      this.noteChange(gone.ids[i], APART);
      table.remove(gone.ids[i]);
    }
    for (let at = 0; at < count * TEST_SIZE; at += TEST_SIZE) {
      const row = tests[at + ROW];
      const outcome = tests[at + OUTCOME];
      const isReshaped = (flags[tests[at + SLOT_A]] | flags[tests[at + SLOT_B]]) & RESHAPED;
      if ((states[row] ^ outcome) & (IN_REACH | TOUCHING)) this.noteChange(row, outcome);
      states[row] = LIVE | outcome | (isReshaped ? 0 : states[row] & HAS_HISTORY);
    }
    reach.sort();
    table.resort(reach.ended, reach.began);
  }

  private noteChange(row: number, outcome: number): void {
    const { ids, states } = this.table;
    this.reach.note(ids, 2 * row, states[row] & IN_REACH, outcome & IN_REACH);
    this.events.pending.note(ids, 2 * row, states[row] & TOUCHING, outcome & TOUCHING);
  }
}

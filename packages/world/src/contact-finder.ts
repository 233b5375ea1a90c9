import {
  type Contact,
  type ContactOptions,
  createPairCache,
  type Dimension,
  newContact,
  PAIR_CACHE_SIZE,
  type Pose,
} from '@carom/core/internal';
import type { Dispatcher } from '@carom/queries/internal';
import type { Bodies } from './bodies.js';
import { ContactPool } from './contact-pool.js';
import { Events, precedes } from './events.js';
import * as flagBits from './flags.js';
import type { WorldOptions } from './options.js';
import { PairTable } from './pair-table.js';
import type { BodyContact } from './records.js';

const { ADDED, CHANGED, HALF_SPACE, SENSOR } = flagBits;

/**
 * One update: pairs, then contacts, then events. It builds a new table beside the last, and touches nothing
 * that a caller can see until all that might throw has run.
 */
export class ContactFinder<D extends Dimension> {
  readonly events = new Events();
  private readonly bodies: Bodies<D>;
  private readonly dispatcher: Dispatcher<D>;
  private readonly filter: WorldOptions<D>['filter'];
  private readonly pool: ContactPool<D>;
  private last: PairTable<D>;
  private next: PairTable<D>;
  private readonly contact: Contact<D>;
  private readonly poseA: Pose<D>;
  private readonly poseB: Pose<D>;
  private readonly cache = createPairCache();
  private readonly contactOptions: ContactOptions;
  private readonly sensorOptions: ContactOptions;

  constructor(bodies: Bodies<D>, dispatcher: Dispatcher<D>, filter: WorldOptions<D>['filter']) {
    const { space, maxDistance } = bodies;
    this.bodies = bodies;
    this.dispatcher = dispatcher;
    this.filter = filter;
    this.pool = new ContactPool(space.dimension);
    this.last = new PairTable(space.dimension);
    this.next = new PairTable(space.dimension);
    this.contact = newContact(space.dimension);
    this.poseA = space.createPose();
    this.poseB = space.createPose();
    this.contactOptions = { maxDistance, cache: this.cache };
    this.sensorOptions = { maxDistance: 0, cache: this.cache };
  }

  update(): readonly BodyContact<D>[] {
    const { bodies, last, next } = this;
    if (bodies.hasChanges || this.filter !== undefined) {
      bodies.broadPhase.pairs(next.pairs);
      this.testPairs();
      this.events.compare(last.touching, next.touching, bodies);
      bodies.forgetChanges();
      this.last = next;
      this.next = last;
    } else {
      this.events.clear();
    }
    return this.pool.publish(this.last);
  }

  /** Walks the new pairs and the last ones side by side, so that each finds its past without a lookup. */
  private testPairs(): void {
    const { bodies, last, next, filter } = this;
    const { flags } = bodies;
    const { ids, count } = next.pairs;
    const { ids: oldIds, count: oldCount } = last.pairs;
    next.start();
    this.cache.data = next.caches;

    for (let candidate = 0, old = 0; candidate < count; candidate++) {
      const a = ids[2 * candidate];
      const b = ids[2 * candidate + 1];
      const slotA = bodies.slotOf(a);
      const slotB = bodies.slotOf(b);
      // Two half-spaces are scenery, and have no finite depth to report.
      if (flags[slotA] & flags[slotB] & HALF_SPACE) continue;
      if (filter !== undefined && !filter(a, b)) continue;

      while (old < oldCount && precedes(oldIds, old, ids, candidate)) old++;
      const either = flags[slotA] | flags[slotB];
      const isKnown =
        old < oldCount && oldIds[2 * old] === a && oldIds[2 * old + 1] === b && !(either & ADDED);
      const pair = next.append(a, b, last, isKnown ? old : -1);
      if (isKnown && !(either & CHANGED)) next.keepOutcome(pair, last, old);
      else this.testPair(pair, slotA, slotB);
    }
  }

  private testPair(pair: number, slotA: number, slotB: number): void {
    const { bodies, dispatcher, contact, poseA, poseB } = this;
    const a = bodies.load(poseA, slotA);
    const b = bodies.load(poseB, slotB);
    this.cache.offset = pair * PAIR_CACHE_SIZE;
    if ((bodies.flags[slotA] | bodies.flags[slotB]) & SENSOR) {
      if (dispatcher.intersects(a, poseA, b, poseB, this.sensorOptions)) this.next.setSensed(pair);
    } else if (dispatcher.contact(contact, a, poseA, b, poseB, this.contactOptions)) {
      this.next.setContact(pair, contact);
    }
  }
}

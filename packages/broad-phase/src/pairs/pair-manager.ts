/**
 * Keeps the overlapping pairs from one call to the next, so that their cost follows what has moved.
 *
 * Pairs of boxes at rest are remembered. A box on the move gets a fat AABB, as in Box2D's broad phase, and a list of
 * what lies near that, so it needs a query only when it leaves its fat AABB. When many boxes have moved, the index
 * finds every pair from nothing instead.
 */
import type { IdList, PairList } from '@carom/core';
import { copyFront, createIdList, createPairList } from '@carom/core/internal';
import { type IdMarks, SlotSet } from '../proxies/change-sets.js';
import { NO_SLOT } from '../proxies/id-table.js';
import { PAIR_BYTES } from '../proxies/pair-list.js';
import { FEW_BOXES, type IndexFactory, type ProxySet } from '../proxies/proxy-set.js';
import type { ProxyStore } from '../proxies/proxy-store.js';
import { FatAabbs } from './fat-aabbs.js';
import { NEAR_PAIR_BYTES, NearPairs } from './near-pairs.js';
import { Partners } from './partners.js';

/** Once more than this fraction of the boxes has moved, it is quicker to find every pair from nothing. */
const BULK_FRACTION = 0.2;

/** A static box that has changed looks among the few that move, which is this many times quicker than the reverse. */
const STATICS_PER_MOVER = 4;

/** With this many movers for each static box, it pays to index them all so that the static boxes can look. */
const MOVERS_PER_STATIC = 8;

/** Up to this many static boxes for each mover take less time to sweep with them than the movers take to look. */
const SWEPT_STATICS_PER_MOVER = 2;

/** Enlarging a fat AABB, and dropping one, each cost about as much as keeping an idle one for this many calls. */
const ENLARGE_COST = 64;
const RELEASE_COST = 4;

/** Once most boxes leave their fat AABBs at each step, those are tried again only after this many calls. */
const PAUSE = 32;

/** Near pairs take far more memory than pairs, so a crowd with more for each box, or in all, is searched afresh. */
const NEAR_PAIRS_PER_BOX = 64;
const MAX_NEAR_PAIRS = 1 << 20;

const found = createIdList();

export class PairManager {
  private readonly moving: ProxySet;
  private readonly statics: ProxySet;
  private readonly amongMoving: Partners;
  private readonly amongStatics: Partners;
  private readonly disturbed: IdMarks;
  private readonly fatAabbs: FatAabbs;
  /** The ids of the overlapping pairs in which neither box has a fat AABB. */
  private readonly resting = createPairList();
  /** The most that there have been. The length of their array would depend on whether SIMD filled it. */
  private mostResting = 0;
  private readonly near: NearPairs;
  /** How many calls have been spent on fat AABBs whose boxes did not move, summed over the fat AABBs. */
  private idleness = 0;
  /** For how many more calls the boxes are taken to be too fast for their fat AABBs. */
  private pausedCalls = 0;
  /** Whether a search was cut short, so that nothing remembered can be trusted. */
  private isLost = false;
  /** The boxes that `writeOf` was asked about. */
  private readonly listedMoving = new SlotSet();
  private readonly listedStatics = new SlotSet();

  constructor(store: ProxyStore, createIndex: IndexFactory) {
    this.moving = store.moving;
    this.statics = store.statics;
    this.amongMoving = new Partners(store.moving, createIndex);
    this.amongStatics = new Partners(store.statics, createIndex);
    this.disturbed = store.disturbed;
    this.near = new NearPairs(store.moving, store.statics);
    this.fatAabbs = new FatAabbs(store.moving, createIndex);
  }

  /** The memory that its pairs take, and the memory that it holds for them. */
  get neededBytes(): number {
    return PAIR_BYTES * this.resting.count + NEAR_PAIR_BYTES * this.near.count;
  }

  get heldBytes(): number {
    return PAIR_BYTES * this.mostResting + NEAR_PAIR_BYTES * this.near.capacity;
  }

  write(out: PairList): void {
    const { moving, statics, resting } = this;
    const moved = moving.changed.count;
    const mustFindAll = this.isLost || this.isBulkQuicker();
    this.isLost = true;
    if (mustFindAll || !this.followChanges()) this.findAll();
    moving.changed.clear();
    statics.changed.clear();
    this.disturbed.clear();

    const fatCount = this.fatAabbs.proxies.count;
    this.idleness += Math.max(fatCount - moved, 0);
    if (this.idleness > ENLARGE_COST * moved + RELEASE_COST * fatCount) {
      this.near.writeOverlapping(resting);
      this.dropFatAabbs();
    }
    this.isLost = false;
    this.mostResting = Math.max(this.mostResting, resting.count);
    const length = 2 * resting.count;
    // With as much room as the source, the copy needs no view.
    if (length > out.ids.length) out.ids = new Uint32Array(Math.min(resting.ids.length, 2 * length));
    copyFront(out.ids, 0, resting.ids, length);
    out.count = resting.count;
    this.near.writeOverlapping(out);
  }

  /** Lists the pairs that have one of some ids. */
  writeOf(out: PairList, ids: IdList): void {
    const { moving, statics, listedMoving, listedStatics } = this;
    listSlots(listedMoving, moving, ids);
    if (listedMoving.count === moving.count) return this.write(out);
    listSlots(listedStatics, statics, ids);
    if (listedMoving.count > BULK_FRACTION * moving.count || listedStatics.count > moving.count) {
      this.write(out);
      return this.keepListed(out);
    }
    out.count = 0;
    for (let i = 0; i < listedMoving.count; i++) {
      this.addUnseenPairs(out, moving, listedMoving.slots[i]);
      addPairs(out, moving, listedMoving.slots[i], this.amongStatics);
    }
    for (let i = 0; i < listedStatics.count; i++) this.addUnseenPairs(out, statics, listedStatics.slots[i]);
  }

  clear(): void {
    this.resting.count = 0;
    this.dropFatAabbs();
  }

  /** Pairs a listed box with the boxes that are not static. Of two that are listed, only one finds the pair. */
  private addUnseenPairs(out: PairList, source: ProxySet, slot: number): void {
    const { moving, listedMoving } = this;
    this.amongMoving.find(found, source, slot);
    for (let i = 0; i < found.count; i++) {
      const other = found.ids[i] | 0;
      if (!listedMoving.has(other) || (source === moving && other < slot))
        source.addPair(out, slot, moving, other);
    }
  }

  private keepListed(pairs: PairList): void {
    const { ids, count } = pairs;
    let length = 0;
    for (let at = 0; at < 2 * count; at += 2) {
      if (!this.isListed(ids[at] | 0) && !this.isListed(ids[at + 1] | 0)) continue;
      ids[length++] = ids[at];
      ids[length++] = ids[at + 1];
    }
    pairs.count = length >> 1;
  }

  private isListed(id: number): boolean {
    const slot = this.moving.table.slotOf(id);
    return slot === NO_SLOT
      ? this.listedStatics.has(this.statics.table.slotOf(id))
      : this.listedMoving.has(slot);
  }

  private get sweepsStatics(): boolean {
    const { moving, statics } = this;
    const areFew = statics.count > 0 && statics.count <= SWEPT_STATICS_PER_MOVER * moving.count;
    return areFew && moving.index.findPairsWith !== undefined;
  }

  private isBulkQuicker(): boolean {
    const { moving, statics } = this;
    // Fat AABBs also spare queries among the static boxes, so they pay for longer where there are many. A
    // static box that is swept costs about half as much.
    const spared = this.pausedCalls > 0 ? 0 : statics.count >> +this.sweepsStatics;
    if (this.pausedCalls > 0) this.pausedCalls--;
    return (
      moving.changed.count > BULK_FRACTION * moving.count + spared ||
      statics.changed.count > STATICS_PER_MOVER * moving.count
    );
  }

  private dropFatAabbs(): void {
    this.fatAabbs.proxies.clear();
    this.near.clear();
    this.idleness = 0;
    this.amongMoving.stopLagging();
  }

  private findAll(): void {
    const { moving, statics, resting } = this;
    this.clear();
    if (this.sweepsStatics && moving.index.findPairsWith?.(resting, statics)) return;
    this.amongMoving.findAll(resting);
    if (statics.count > FEW_BOXES && MOVERS_PER_STATIC * statics.count < moving.count) {
      for (let slot = 0; slot < statics.count; slot++) addPairs(resting, statics, slot, this.amongMoving);
    } else if (statics.count > 0) {
      for (let slot = 0; slot < moving.count; slot++) addPairs(resting, moving, slot, this.amongStatics);
    }
  }

  /** Returns false, with the work half done, if the boxes lie too thickly for it. */
  private followChanges(): boolean {
    const { moving, statics, fatAabbs, near, disturbed } = this;
    const loose = moving.changed;
    fatAabbs.prune();
    const moved = loose.count;
    let escaped = 0;
    for (let i = loose.count - 1; i >= 0; i--) {
      const slot = loose.slots[i];
      if (slot >= moving.count || fatAabbs.holds(slot)) loose.removeAt(i);
      else {
        if (fatAabbs.has(slot)) escaped++;
        else disturbed.add(moving.table.ids[slot]);
        fatAabbs.enlarge(slot);
      }
    }
    if (2 * escaped > moved) this.pausedCalls = PAUSE;
    for (let i = statics.changed.count - 1; i >= 0; i--) {
      if (statics.changed.slots[i] >= statics.count) statics.changed.removeAt(i);
      else disturbed.add(statics.table.ids[statics.changed.slots[i]]);
    }
    if (!disturbed.isEmpty) this.dropDisturbedPairs();
    near.dropChanged(disturbed);
    const most = Math.min(NEAR_PAIRS_PER_BOX * (moving.count + statics.count), MAX_NEAR_PAIRS);
    for (let i = 0; i < loose.count && near.count <= most; i++) this.surveyFat(loose.slots[i]);
    for (let i = 0; i < statics.changed.count && near.count <= most; i++)
      this.surveyStatic(statics.changed.slots[i]);
    return near.count <= most;
  }

  private dropDisturbedPairs(): void {
    const { disturbed, resting } = this;
    const { ids } = resting;
    let length = 2 * resting.count;
    for (let at = length - 2; at >= 0; at -= 2) {
      const a = ids[at] | 0;
      const b = ids[at + 1] | 0;
      if ((!disturbed.mayHave(a) || this.isResting(a)) && (!disturbed.mayHave(b) || this.isResting(b)))
        continue;
      length -= 2;
      ids[at] = ids[length];
      ids[at + 1] = ids[length + 1];
    }
    resting.count = length >> 1;
  }

  private isResting(id: number): boolean {
    const slot = this.moving.table.slotOf(id);
    if (slot !== NO_SLOT) return !this.fatAabbs.has(slot);
    const staticSlot = this.statics.table.slotOf(id);
    return staticSlot !== NO_SLOT && !this.statics.changed.has(staticSlot);
  }

  /** Notes what lies near a new fat AABB. */
  private surveyFat(slot: number): void {
    const { moving, statics, fatAabbs } = this;
    const fatSlot = fatAabbs.proxies.table.slotOf(slot);
    fatAabbs.find(found, fatAabbs.proxies, fatSlot);
    for (let i = 0; i < found.count; i++) {
      const other = found.ids[i] | 0;
      // Of two new fat AABBs, only one notes the pair.
      if (other < slot || !moving.changed.has(other)) this.near.addFat(slot, other);
    }
    this.findResting(fatAabbs.proxies, fatSlot);
    for (let i = 0; i < found.count; i++) this.near.addStill(slot, moving, found.ids[i] | 0);
    this.amongStatics.find(found, fatAabbs.proxies, fatSlot);
    for (let i = 0; i < found.count; i++) this.near.addStill(slot, statics, found.ids[i] | 0);
  }

  /** Pairs a static box that has changed with all but the new fat AABBs, which have found it already. */
  private surveyStatic(slot: number): void {
    const { moving, statics } = this;
    this.fatAabbs.find(found, statics, slot);
    for (let i = 0; i < found.count; i++) {
      if (!moving.changed.has(found.ids[i] | 0)) this.near.addStill(found.ids[i] | 0, statics, slot);
    }
    this.findResting(statics, slot);
    for (let i = 0; i < found.count; i++) statics.addPair(this.resting, slot, moving, found.ids[i] | 0);
  }

  /** Lists in `found` the boxes, not static and with no fat AABB, that would pair with one of `source`'s. */
  private findResting(source: ProxySet, slot: number): void {
    const { moving, fatAabbs } = this;
    found.count = 0;
    if (fatAabbs.proxies.count === moving.count) return;
    // Each box that has changed has a fat AABB, so where the index puts it does not matter.
    this.amongMoving.findLagging(found, source, slot);
    const { ids, count } = found;
    found.count = 0;
    for (let i = 0; i < count; i++) if (!fatAabbs.has(ids[i] | 0)) ids[found.count++] = ids[i];
  }
}

/** Appends the pairs of one box with those of another proxy set. */
function addPairs(out: PairList, source: ProxySet, slot: number, others: Partners): void {
  others.find(found, source, slot);
  for (let i = 0; i < found.count; i++) source.addPair(out, slot, others.proxies, found.ids[i] | 0);
}

/** Fills a set with the slots that some ids have in a proxy set. */
function listSlots(out: SlotSet, { table, count }: ProxySet, list: IdList): void {
  out.clear();
  out.reserve(count);
  for (let i = 0; i < list.count; i++) {
    const slot = table.slotOf(list.ids[i] | 0);
    if (slot !== NO_SLOT) out.add(slot);
  }
}

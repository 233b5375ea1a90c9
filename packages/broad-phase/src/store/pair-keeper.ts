import { createIdList, createPairList, type PairList, reserveIds } from '@carom/core/internal';
import { copyFront } from '../arrays.js';
import { NO_SLOT } from './id-table.js';
import type { Layer } from './layer.js';

const found = createIdList();

/** Keeps the overlapping pairs from one call to the next, and looks again only around what has changed. */
export class PairKeeper {
  private readonly moving: Layer;
  private readonly fixed: Layer;
  private readonly pairs = createPairList();
  /** How many pairs at the front join boxes that both lay still last time. */
  private restingCount = 0;

  constructor(moving: Layer, fixed: Layer) {
    this.moving = moving;
    this.fixed = fixed;
  }

  write(out: PairList): void {
    const { moving, fixed, pairs } = this;
    const changes = moving.changed.count + fixed.changed.count;
    if (changes > 0 || moving.hasLostBoxes || fixed.hasLostBoxes) {
      if (changes > moving.count * moving.index.bulkShare) this.findAll();
      else this.findChanged();
      moving.settle();
      fixed.settle();
    }
    const length = 2 * pairs.count;
    if (length > out.ids.length) reserveIds(out, Math.min(pairs.ids.length, 2 * length));
    copyFront(out.ids, 0, pairs.ids, length);
    out.count = pairs.count;
  }

  private findAll(): void {
    const { moving, fixed } = this;
    this.pairs.count = this.restingCount = 0;
    if (moving.count > 1) moving.index.findPairs(this.pairs);
    if (fixed.count > 0) for (let slot = 0; slot < moving.count; slot++) this.pairWithFixed(slot);
  }

  private findChanged(): void {
    const { moving, fixed } = this;
    // While the same boxes keep moving, the pairs at rest need not even be read.
    this.dropChangedPairs(hasWoken(moving) || hasWoken(fixed) ? 0 : this.restingCount);
    for (let i = 0; i < moving.changed.count; i++) {
      const slot = moving.changed.slots[i];
      if (slot >= moving.count) continue;
      this.pairWithMoving(moving, slot, slot);
      if (fixed.count > 0) this.pairWithFixed(slot);
    }
    for (let i = 0; i < fixed.changed.count; i++) {
      const slot = fixed.changed.slots[i];
      if (slot < fixed.count) this.pairWithMoving(fixed, slot, 0);
    }
  }

  private dropChangedPairs(first: number): void {
    const { ids, count } = this.pairs;
    let kept = first;
    for (let pair = first; pair < count; pair++) {
      const a = ids[2 * pair] | 0;
      const b = ids[2 * pair + 1] | 0;
      if (!this.isUnchanged(a) || !this.isUnchanged(b)) continue;
      ids[2 * kept] = a;
      ids[2 * kept + 1] = b;
      kept++;
    }
    this.pairs.count = this.restingCount = kept;
  }

  private isUnchanged(id: number): boolean {
    const slot = this.moving.table.slotOf(id);
    if (slot !== NO_SLOT) return !this.moving.changed.has(slot);
    const fixedSlot = this.fixed.table.slotOf(id);
    return fixedSlot !== NO_SLOT && !this.fixed.changed.has(fixedSlot);
  }

  /** Changed boxes from the slot `ownPairsFrom` on are skipped, since they find this pair themselves. */
  private pairWithMoving(layer: Layer, slot: number, ownPairsFrom: number): void {
    const { moving, pairs } = this;
    found.count = 0;
    moving.query(found, layer.boxes, 2 * layer.dimension * slot);
    for (let i = 0; i < found.count; i++) {
      const other = found.ids[i] | 0;
      if (other < ownPairsFrom || !moving.changed.has(other)) layer.addPair(pairs, slot, moving, other);
    }
  }

  private pairWithFixed(slot: number): void {
    const { moving, fixed, pairs } = this;
    found.count = 0;
    fixed.query(found, moving.boxes, 2 * moving.dimension * slot);
    for (let i = 0; i < found.count; i++) moving.addPair(pairs, slot, fixed, found.ids[i] | 0);
  }
}

/** Whether a box that lay still last time has now changed or gone. */
function hasWoken({ changed, changedBefore, hasLostBoxes }: Layer): boolean {
  for (let i = 0; i < changed.count; i++) if (!changedBefore.has(changed.slots[i])) return true;
  return hasLostBoxes;
}

// Takes the pairs that the GPU found into a list.
import { accumulate, checkPairCount, reservePairs } from '@carom/broad-phase/internal';
import type { PairList } from '@carom/core';
import { meet } from '@carom/math/internal';

/** More partners than this are sorted by the engine, and fewer by insertion. */
const FEW_PARTNERS = 24;

/** Adds pairs to a list. If float32 only stood in for the boxes, those that are `exact` decide which. */
export function addPairs(
  out: PairList,
  pairs: Uint32Array,
  exact: Float64Array | undefined,
  dimension: number,
): void {
  const ids = reservePairs(out, pairs.length / 2);
  let end = 2 * out.count;
  for (let at = 0; at < pairs.length; at += 2) {
    const a = (ids[end] = pairs[at]);
    const b = (ids[end + 1] = pairs[at + 1]);
    end += exact ? 2 * meet(exact, 2 * dimension * a, exact, 2 * dimension * b, dimension) : 2;
  }
  out.count = end / 2;
  checkPairCount(out);
}

/** Threads finish in any order, so pairs are put in that of their ids, which is the same on every run and device. */
export class PairSorter {
  private starts = new Int32Array(0);
  private partners = new Uint32Array(0);

  /** A counting sort by the first id, and then a sort of each one's partners. */
  sort({ ids, count }: PairList, boxCount: number): void {
    if (this.starts.length !== boxCount + 1) this.starts = new Int32Array(boxCount + 1);
    if (this.partners.length < count || this.partners.length > 2 * ids.length)
      this.partners = new Uint32Array(ids.length >> 1);
    const { starts, partners } = this;
    starts.fill(0);
    for (let at = 0; at < 2 * count; at += 2) starts[ids[at]]++;
    accumulate(starts, 0, boxCount + 1, 0);
    for (let at = 0; at < 2 * count; at += 2) partners[--starts[ids[at]]] = ids[at + 1];

    for (let a = 0; a < boxCount; a++) {
      sortRange(partners, starts[a], starts[a + 1]);
      for (let i = starts[a]; i < starts[a + 1]; i++) {
        ids[2 * i] = a;
        ids[2 * i + 1] = partners[i];
      }
    }
  }
}

function sortRange(values: Uint32Array, start: number, end: number): void {
  if (end - start > FEW_PARTNERS) {
    values.subarray(start, end).sort();
    return;
  }
  for (let i = start + 1; i < end; i++) {
    const value = values[i];
    let to = i;
    for (; to > start && values[to - 1] > value; to--) values[to] = values[to - 1];
    values[to] = value;
  }
}

import { invalid } from '@carom/math/internal';

/** Ids that a query found. Each query overwrites the list; iterate it, or read the first `count` ids. */
export interface IdList extends Iterable<number> {
  /** How many ids are in use. */
  count: number;
  /** The ids, then spare room. The array is replaced when the list grows, so do not hold on to it. */
  ids: Uint32Array;
}

/** Pairs of ids, each once. Iterating gives `[a, b]` tuples; read `ids` to allocate nothing. */
export interface PairList extends Iterable<[a: number, b: number]> {
  /** How many pairs are in use. */
  count: number;
  /**
   * `a0, b0, a1, b1, …`, then spare room; `a < b` where both are of one set. The array is replaced when the list
   * grows.
   */
  ids: Uint32Array;
}

const INITIAL_ROOM = 16;

class Ids implements IdList {
  count = 0;
  ids = new Uint32Array(INITIAL_ROOM);

  *[Symbol.iterator](): Iterator<number> {
    for (let i = 0; i < this.count; i++) yield this.ids[i];
  }
}

class Pairs implements PairList {
  count = 0;
  ids = new Uint32Array(INITIAL_ROOM);

  *[Symbol.iterator](): Iterator<[number, number]> {
    for (let i = 0; i < this.count; i++) yield [this.ids[2 * i], this.ids[2 * i + 1]];
  }
}

/** Makes an empty list for queries to fill with ids. */
export function createIdList(): IdList {
  return new Ids();
}

/** Makes an empty list for a broad phase or a query to fill with pairs. */
export function createPairList(): PairList {
  return new Pairs();
}

/** Makes sure that `list.ids` has room for `length` numbers, keeping what it holds, and returns it. */
export function reserveIds(list: IdList | PairList, length: number): Uint32Array {
  if (length > list.ids.length) {
    const grown = new Uint32Array(Math.max(length, 2 * list.ids.length));
    // An array that was transferred away is empty, and cannot be read.
    if (list.ids.length > 0) grown.set(list.ids);
    list.ids = grown;
  }
  return list.ids;
}

/** Appends an id to a list, which grows as needed. To empty a list, set its `count` to 0. */
export function pushId(list: IdList, id: number): void {
  reserveIds(list, list.count + 1)[list.count++] = id;
}

/** Appends a pair to a list, the lower id first. */
export function pushPair(list: PairList, a: number, b: number): void {
  const at = 2 * list.count++;
  const ids = reserveIds(list, at + 2);
  ids[at] = a < b ? a : b;
  ids[at + 1] = a < b ? b : a;
}

/** Refuses an `out` that is no list. */
export function checkList(
  out: IdList | PairList | undefined,
  maker: 'createIdList' | 'createPairList',
): void {
  if (!(out?.ids instanceof Uint32Array)) throw invalid('out', `a list from ${maker}()`, out);
}

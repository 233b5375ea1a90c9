// The bookkeeping that a careful user would add round a peer that has only box queries.
import type { PairsScene } from '../scenes/pairs.js';

type PairTest = (i: number, j: number) => boolean;

/** Returns false, which every peer takes to mean "go on" or "do not keep". */
export type Visit = (j: number) => boolean;

/** Whether two of a 2D scene's own boxes overlap. */
export function tightOverlap({ boxes }: PairsScene): PairTest {
  return (i, j) =>
    boxes[i * 4] <= boxes[j * 4 + 2] &&
    boxes[j * 4] <= boxes[i * 4 + 2] &&
    boxes[i * 4 + 1] <= boxes[j * 4 + 3] &&
    boxes[j * 4 + 1] <= boxes[i * 4 + 3];
}

/**
 * Turns a query, which visits each box that overlaps box `i`, into a pair lister. Pairs of two sleepers are
 * found once, here, and stay at the front of `out`; each frame asks only about movers, in the order given.
 */
export function pairsByQuery(
  { count, out, moved, isMover }: PairsScene,
  query: (i: number, visit: Visit) => void,
): (order?: ArrayLike<number>) => number {
  let end = 0;
  let i = 0;
  const keep = (j: number): void => {
    out[end++] = i;
    out[end++] = j;
  };
  const fromSleeper: Visit = (j) => {
    if (j > i && !isMover[j]) keep(j);
    return false;
  };
  const fromMover: Visit = (j) => {
    if (j > i || !isMover[j]) keep(j);
    return false;
  };
  for (i = 0; i < count; i++) if (!isMover[i]) query(i, fromSleeper);
  const sleepersEnd = end;
  return (order = moved) => {
    end = sleepersEnd;
    for (let m = 0; m < order.length; m++) query((i = order[m]), fromMover);
    return end >> 1;
  };
}

export interface LastingPairs {
  add: (a: number, b: number) => void;
  list: () => number;
}

/** The pair list that Box2D's contact manager keeps over its broad phase, without the contacts. */
export function lastingPairs(scene: PairsScene, fatOverlap: PairTest): LastingPairs {
  const { count, out, isMover } = scene;
  const overlap = tightOverlap(scene);
  const partners = Array.from({ length: count }, (): number[] => []);
  const awake: number[] = [];
  let sleepersEnd = 0;
  return {
    add(a, b): void {
      const i = Math.min(a, b);
      const j = Math.max(a, b);
      if (partners[i].includes(j)) return;
      partners[i].push(j);
      if (isMover[i] || isMover[j]) awake.push(i, j);
      else if (overlap(i, j)) {
        out[sleepersEnd++] = i;
        out[sleepersEnd++] = j;
      }
    },
    list(): number {
      let end = sleepersEnd;
      let kept = 0;
      for (let at = 0; at < awake.length; at += 2) {
        const i = awake[at];
        const j = awake[at + 1];
        if (overlap(i, j)) {
          out[end++] = i;
          out[end++] = j;
        } else if (!fatOverlap(i, j)) {
          const others = partners[i];
          others[others.indexOf(j)] = others[others.length - 1];
          others.pop();
          continue;
        }
        awake[kept++] = i;
        awake[kept++] = j;
      }
      awake.length = kept;
      return end >> 1;
    },
  };
}

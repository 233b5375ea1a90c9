import { type PairList, SpatialHash } from '@carom/broad-phase';

export interface Reading {
  /** Time spent in the broad phase. */
  ms: number;
  /** When it handed over its pairs, which is when the narrow phase began. */
  pairsEnd: number;
  pairCount: number;
}

/** A spatial hash that times itself, which shows a world's phases from outside. */
export class TimedHash extends SpatialHash {
  private reading: Reading = { ms: 0, pairsEnd: 0, pairCount: 0 };

  override setAll(boxes: ArrayLike<number>, ids?: ArrayLike<number>): void {
    const start = performance.now();
    super.setAll(boxes, ids);
    this.reading.ms += performance.now() - start;
  }

  override pairs(out: PairList): PairList {
    const start = performance.now();
    this.reading.pairCount = super.pairs(out).count;
    this.reading.pairsEnd = performance.now();
    this.reading.ms += this.reading.pairsEnd - start;
    return out;
  }

  /** What has been measured since the last reading. */
  takeReading(): Reading {
    const { reading } = this;
    this.reading = { ...reading, ms: 0 };
    return reading;
  }
}

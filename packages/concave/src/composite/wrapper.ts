// What a composite that is built on other shapes needs: it follows their changes, counts how deep they nest, and keeps
// a ball round them, since a box of turned boxes grows with every level.
import type {
  Aabb,
  Dimension,
  IdList,
  Part,
  ReadonlyAabb,
  ReadonlyPose,
  Shape,
  Versioned,
} from '@carom/core';
import { checkLimit, MAX_PARTS, narrowBounds } from '@carom/math/internal';
import { MAX_NESTING } from '@carom/shapes/internal';
import { Composite, type Space } from './composite.js';
import type { Member } from './member.js';

/** A box or a ball that has been mapped is grown by this fraction of the numbers that were summed. */
export const ROUNDING = 4 * Number.EPSILON;

const NO_SOURCES: readonly Shape<Dimension>[] = [];

const transform = new Float64Array(12);

/** A subclass's constructor ends by calling `refresh`, and each of its own calls starts with that. */
export abstract class Wrapper<D extends Dimension> extends Composite<D> {
  readonly clock: Versioned | undefined;
  /** The shapes within that may change, once each however often they are shared. */
  readonly sources: readonly Shape<Dimension>[];
  /** The centre of a ball that holds it, and then the radius. */
  ball: number[] = [];
  private seenTick: number | undefined = -1;
  private seenVersion: number | undefined = -1;

  constructor(space: Space<D>, partCount: number, depth: number, within: readonly Shape<D>[]) {
    checkLimit(depth, MAX_NESTING, 'nested shapes');
    checkLimit(partCount, MAX_PARTS, 'convex parts in all');
    super(space, partCount);
    this.depth = depth;
    const sources = new Set([...new Set(within)].flatMap(sourcesOf));
    this.sources = sources.size > 0 ? Array.from(sources) : NO_SOURCES;
    const clocks = new Set(this.sources.map((source) => source.clock ?? source));
    this.clock = clocks.size === 1 ? [...clocks][0] : undefined;
  }

  get version(): number | undefined {
    const { sources } = this;
    let sum = 0;
    for (let i = 0; i < sources.length; i++) sum += sources[i].version as number;
    return sources.length > 0 ? sum : undefined;
  }

  abstract members(): Member<D>[];

  /** Sets `localBounds`, `ball` and all else that depends on what lies within. */
  protected abstract refit(): void;

  refresh(): void {
    const tick = this.clock === undefined ? this.version : this.clock.version;
    if (tick === this.seenTick) return;
    const { version } = this;
    if (version !== this.seenVersion) this.refit();
    this.seenTick = tick;
    this.seenVersion = version;
  }

  override bounds(out: Aabb, pose: ReadonlyPose<D>): Aabb {
    if (!(out instanceof Float64Array)) return narrowBounds(out, this, pose);
    this.refresh();
    super.bounds(out, pose);
    const { dimension, ball } = this;
    this.space.readTransform(transform, pose, 'pose');
    for (let row = 0; row < dimension; row++) {
      let center = transform[dimension * dimension + row];
      let size = Math.abs(center) + ball[dimension];
      for (let axis = 0; axis < dimension; axis++) {
        center += transform[row * dimension + axis] * ball[axis];
        size += Math.abs(ball[axis]);
      }
      const reach = ball[dimension] + ROUNDING * size;
      out[row] = Math.max(out[row], center - reach);
      out[dimension + row] = Math.min(out[dimension + row], center + reach);
    }
    return out;
  }

  override loadPart(out: Part<D>, index: number): void {
    this.refresh();
    super.loadPart(out, index);
  }

  override queryParts(out: IdList, localAabb: ReadonlyAabb): IdList {
    this.refresh();
    return super.queryParts(out, localAabb);
  }
}

function sourcesOf(shape: Shape<Dimension>): readonly Shape<Dimension>[] {
  if (shape instanceof Wrapper) return shape.sources;
  return shape.version === undefined ? NO_SOURCES : [shape];
}

/** The ball through the corners of a box: its centre, and then its radius. */
export function ballAround(box: Float64Array, out: number[] = []): number[] {
  const dimension = box.length / 2;
  let squared = 0;
  for (let axis = 0; axis < dimension; axis++) {
    const middle = (out[axis] = (box[axis] + box[dimension + axis]) / 2);
    const half = Math.max(middle - box[axis], box[dimension + axis] - middle);
    squared += half * half;
  }
  out[dimension] = Math.sqrt(squared);
  return out;
}

// Knows which shapes each worker holds, so that a shape is sent once, and again only when it has changed. Each shape
// within a wrapper is sent apart, so a new wrapper round a large mesh costs next to nothing.
import { type PackedShape, packShape } from '@carom/concave/internal/3d';
import type { Shape } from '@carom/core';
import { share, snapshot } from './memory.js';
import type { Thread } from './scheduler.js';
import type { Delivery } from './worker/shapes.js';

/** A shape as it was at one version. */
export interface Parcel {
  /** The same record for every version. It lives as long as the shape, or a call that waits to use it. */
  readonly label: { readonly id: number };
  readonly version: number | undefined;
  readonly packed: PackedShape;
  readonly within: ReadonlySet<Parcel>;
}

export class ShapeLedger {
  private readonly parcels = new WeakMap<Shape, Parcel>();
  /** For each worker, the version that it holds of each shape. */
  private readonly holdings = new WeakMap<Thread, Map<number, number | undefined>>();
  private readonly labels: FinalizationRegistry<number>;
  private nextId = 0;

  /** @param threads - The workers that are alive at any time. */
  constructor(threads: Iterable<Thread>) {
    this.labels = new FinalizationRegistry((id) => {
      for (const thread of threads) {
        this.heldBy(thread).delete(id);
        void thread.remote.forgetShape(id);
      }
    });
  }

  /** A shape as it is now, which later edits leave alone. */
  parcelOf(shape: Shape): Parcel {
    const { version } = shape;
    const last = this.parcels.get(shape);
    if (last !== undefined && last.version === version) return last;
    const within = new Set<Parcel>();
    const packed = packShape(shape, (inner) => {
      const parcel = this.parcelOf(inner);
      within.add(parcel);
      return parcel.label.id;
    });
    const label = last?.label ?? this.newLabel();
    const parcel = {
      label,
      version,
      within,
      packed: version === undefined ? packed : snapshot(packed, false),
    };
    this.parcels.set(shape, parcel);
    return parcel;
  }

  /** Calls `send` with what any of these workers lacks of a shape, innermost first. All of them must take it. */
  async deliver<Result>(
    root: Parcel,
    threads: readonly Thread[],
    send: (deliveries: Delivery[]) => Promise<Result>,
  ): Promise<Result> {
    const holdings = threads.map((thread) => this.heldBy(thread));
    const missing = new Set<Parcel>();
    const visit = (parcel: Parcel): void => {
      const { id } = parcel.label;
      if (missing.has(parcel) || holdings.every((held) => held.has(id) && held.get(id) === parcel.version))
        return;
      parcel.within.forEach(visit);
      missing.add(parcel);
      // If the call fails, there is no telling which version they are left with.
      for (const held of holdings) held.delete(id);
    };
    visit(root);
    const result = await send(
      Array.from(missing, ({ label, packed }) => ({ id: label.id, packed: share(packed) })),
    );
    for (const held of holdings) for (const { label, version } of missing) held.set(label.id, version);
    return result;
  }

  private newLabel(): Parcel['label'] {
    const label = { id: this.nextId++ };
    this.labels.register(label, label.id);
    return label;
  }

  private heldBy(thread: Thread): Map<number, number | undefined> {
    const held = this.holdings.get(thread) ?? new Map<number, number | undefined>();
    this.holdings.set(thread, held);
    return held;
  }
}

import type { Dimension } from '@carom/core';
import { copyRange, copyVector, withRoom } from '@carom/core/internal';
import type { ManifoldBatch } from '../records.js';

/** Manifolds and their points in flat arrays, which grow as they are appended. */
export class Batch<D extends Dimension> implements ManifoldBatch<D> {
  count = 0;
  bodies = new Uint32Array(1);
  normals = new Float64Array(1);
  starts = new Uint32Array(1);
  pointsA = new Float64Array(1);
  pointsB = new Float64Array(1);
  distances = new Float64Array(1);
  partsA = new Int32Array(1);
  partsB = new Int32Array(1);
  ids = new Uint32Array(1);
  previous = new Int32Array(1);
  readonly dimension: D;

  constructor(dimension: D) {
    this.dimension = dimension;
  }

  /** Whether the caller has transferred one of its arrays away. None is empty until then. */
  get isTransferred(): boolean {
    const perManifold = Math.min(this.bodies.length, this.normals.length, this.starts.length);
    const vectors = Math.min(this.pointsA.length, this.pointsB.length, this.distances.length);
    const names = Math.min(this.partsA.length, this.partsB.length, this.ids.length, this.previous.length);
    return Math.min(perManifold, vectors, names) === 0;
  }

  /** Appends the manifolds of another batch from `start` up to `end`. Each point's `previous` is its index there. */
  append(source: Batch<D>, start: number, end: number): void {
    if (start === end) return;
    const { dimension, count } = this;
    const from = source.starts[start];
    const points = source.starts[end] - from;
    const first = this.starts[count];
    this.count += end - start;
    this.reserve(first + points);
    const { bodies, starts, partsA, partsB, ids, previous } = this;
    for (let i = 0; i < 2 * (end - start); i++) bodies[2 * count + i] = source.bodies[2 * start + i];
    for (let i = 1; i <= end - start; i++) starts[count + i] = source.starts[start + i] - from + first;
    copyRange(this.normals, count * dimension, source.normals, start * dimension, (end - start) * dimension);
    copyRange(this.pointsA, first * dimension, source.pointsA, from * dimension, points * dimension);
    copyRange(this.pointsB, first * dimension, source.pointsB, from * dimension, points * dimension);
    copyRange(this.distances, first, source.distances, from, points);
    for (let i = 0; i < points; i++) {
      partsA[first + i] = source.partsA[from + i];
      partsB[first + i] = source.partsB[from + i];
      ids[first + i] = source.ids[from + i];
      previous[first + i] = from + i;
    }
  }

  /** Becomes a copy of another batch, and returns itself. */
  copyAll(source: Batch<D>): this {
    this.count = 0;
    this.append(source, 0, source.count);
    this.previous.set(source.previous.subarray(0, source.starts[source.count]));
    return this;
  }

  /** Appends a manifold of the pair at `pairs[at]`, and returns where its points are to be written. */
  open(pairs: Uint32Array, at: number, normals: Float64Array, from: number, points: number): number {
    const { dimension } = this;
    const index = this.count++;
    const first = this.starts[index];
    this.reserve(first + points);
    this.bodies[2 * index] = pairs[at];
    this.bodies[2 * index + 1] = pairs[at + 1];
    copyVector(this.normals, index * dimension, normals, from, dimension);
    this.starts[index + 1] = first + points;
    return first;
  }

  /** Makes room for `count` manifolds and this many points. */
  private reserve(points: number): void {
    if (this.count >= this.starts.length || points > this.ids.length) this.grow(points);
  }

  private grow(points: number): void {
    const { dimension } = this;
    this.starts = withRoom(this.starts, this.count + 1);
    this.bodies = withRoom(this.bodies, 2 * this.starts.length);
    this.normals = withRoom(this.normals, dimension * this.starts.length);
    this.ids = withRoom(this.ids, points);
    const capacity = this.ids.length;
    this.pointsA = withRoom(this.pointsA, dimension * capacity);
    this.pointsB = withRoom(this.pointsB, dimension * capacity);
    this.distances = withRoom(this.distances, capacity);
    this.partsA = withRoom(this.partsA, capacity);
    this.partsB = withRoom(this.partsB, capacity);
    this.previous = withRoom(this.previous, capacity);
  }
}

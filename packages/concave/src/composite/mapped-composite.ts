// A composite seen through an affine map. It shares the inner shape's tree, and maps each box as it is read. Boxes,
// points and rays that it is asked about are mapped back, which keeps a ray's times.
import type { CompositeShape, Dimension, Hit, IdList, LocalRay, PartNodes } from '@carom/core';
import { ScratchPool, withRoom } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { clearBox, growBox, overlaps, tryNormalizeInto } from '@carom/math/internal';
import { type Affine, inverseOf, multiplyTransposed, stretchOf } from '@carom/shapes/internal';
import type { Space } from './composite.js';
import type { Member } from './member.js';
import { newPartNodes } from './part-nodes.js';
import { type PartTree, treeOf } from './part-tree.js';
import { ballAround, ROUNDING, Wrapper } from './wrapper.js';

/** A box that is mapped back is grown by this fraction, which covers the error of an ill-conditioned inverse. */
const INVERSE_ROUNDING = 1e-9;

const NO_OFFSET = new Float64Array(3);
const rootNodes = /* @__PURE__ */ newPartNodes();
const directions = { 2: new Float64Array(2), 3: new Float64Array(3) };
const source = new Float64Array(6);
const limits = new Float64Array(6);
const innerBall = [NaN, NaN, NaN, NaN];

/** Scratch that is live while the inner shape, which may hold other wrappers, answers. */
function createPool(dimension: Dimension): ScratchPool<Scratch> {
  return new ScratchPool(() => ({
    ray: { origin: new Float64Array(dimension), direction: new Float64Array(dimension), maxTime: Infinity },
    rays: new Float64Array(0),
    box: new Float64Array(2 * dimension),
    nodes: newPartNodes(),
  }));
}

interface Scratch {
  readonly ray: LocalRay;
  rays: Float64Array;
  readonly box: Float64Array;
  readonly nodes: PartNodes;
}

const POOLS = { 2: /* @__PURE__ */ createPool(2), 3: /* @__PURE__ */ createPool(3) };

/** Replaces the box at `boxes[at]` with one that holds its image, grown by a fraction for rounding. */
function mapBox(
  boxes: Float64Array,
  at: number,
  linear: Float64Array,
  offset: Float64Array,
  rounding: number,
): void {
  const size = linear.length === 9 ? 3 : 2;
  for (let i = 0; i < 2 * size; i++) source[i] = boxes[at + i];
  for (let row = 0; row < size; row++) {
    let low = offset[row];
    let high = low;
    let magnitude = Math.abs(low);
    for (let axis = 0; axis < size; axis++) {
      const fromLow = linear[axis * size + row] * source[axis];
      const fromHigh = linear[axis * size + row] * source[size + axis];
      low += Math.min(fromLow, fromHigh);
      high += Math.max(fromLow, fromHigh);
      magnitude += Math.max(Math.abs(fromLow), Math.abs(fromHigh));
    }
    boxes[at + row] = low - rounding * magnitude;
    boxes[at + size + row] = high + rounding * magnitude;
  }
}

/** Cuts the box at `boxes[at]` down to what lies within another. */
function clampBox(boxes: Float64Array, at: number, within: Float64Array, size: number): void {
  for (let low = 0, high = size; low < size; low++, high++) {
    boxes[at + low] = Math.max(boxes[at + low], within[low]);
    boxes[at + high] = Math.min(boxes[at + high], within[high]);
  }
}

export abstract class MappedComposite<D extends Dimension> extends Wrapper<D> {
  readonly enclosesPoint: CompositeShape<D>['enclosesPoint'];
  readonly castLocalRay: CompositeShape<D>['castLocalRay'];
  readonly castLocalRays: CompositeShape<D>['castLocalRays'];
  readonly castPlainRay: CompositeShape<D>['castPlainRay'];
  readonly childOf: CompositeShape<D>['childOf'];
  readonly loadOneWay: CompositeShape<D>['loadOneWay'];
  readonly areNeighbors: CompositeShape<D>['areNeighbors'];
  readonly inner: CompositeShape<D>;
  protected readonly map: Affine;
  /** Undefined if the map flattens. There is then no inside, and rays are cast part by part. */
  protected readonly inverse: Float64Array | undefined;
  /** The map makes no vector longer by more than this factor. */
  private readonly stretch: number;
  private tree: PartTree;

  constructor(space: Space<D>, inner: CompositeShape<D>, map: Affine, depth: number) {
    super(space, inner.partCount, depth, [inner]);
    this.inner = inner;
    this.tree = treeOf(space, inner);
    // A scene may hold many thousands of these, and each buffer costs more than its numbers.
    const inverse = inverseOf(map);
    const numbers = Float64Array.of(...map.offset, ...map.linear, ...(inverse ?? []));
    const end = space.dimension + map.linear.length;
    this.map = {
      offset: numbers.subarray(0, space.dimension),
      linear: numbers.subarray(space.dimension, end),
    };
    this.inverse = inverse && numbers.subarray(end);
    this.stretch = stretchOf(map);
    this.ball = new Array<number>(space.dimension + 1).fill(NaN);
    this.enclosesPoint = inverse && inner.enclosesPoint && this.enclosesMapped;
    this.castLocalRay = inverse && inner.castLocalRay && this.castAtSurface;
    // A grid's plain ray knows nothing of the seams that it may have with what lies beside it in a compound.
    const hasPlainRay = inner.castPlainRay !== undefined && inner instanceof Wrapper;
    this.castPlainRay = inverse && hasPlainRay ? this.castMappedRay : undefined;
    this.castLocalRays = inverse && inner.castLocalRays && this.castMappedRays;
    this.loadOneWay = inverse && inner.loadOneWay && this.loadMappedOneWay;
    this.areNeighbors = inner.areNeighbors?.bind(inner);
    this.childOf = inner.childOf?.bind(inner);
  }

  get nodeCount(): number {
    return this.tree.nodeCount;
  }

  members(): Member<D>[] {
    return [{ shape: this.inner, map: this.map }];
  }

  loadChildren(out: PartNodes, node: number): void {
    this.refresh();
    const { dimension, map, localBounds } = this;
    this.tree.loadChildren(out, node);
    for (let at = 0; at < 2 * dimension * out.count; at += 2 * dimension) {
      mapBox(out.boxes, at, map.linear, map.offset, ROUNDING);
      clampBox(out.boxes, at, localBounds, dimension);
    }
  }

  protected refit(): void {
    const { dimension, inner, map, localBounds, ball } = this;
    const tree = (this.tree = treeOf(this.space, inner));
    this.mapBall(inner instanceof Wrapper ? inner.ball : ballAround(tree.localBounds, innerBall));

    localBounds.set(tree.localBounds);
    mapBox(localBounds, 0, map.linear, map.offset, ROUNDING);
    for (let axis = 0; axis < dimension; axis++) {
      limits[axis] = ball[axis] - ball[dimension];
      limits[dimension + axis] = ball[axis] + ball[dimension];
    }
    clampBox(localBounds, 0, limits, dimension);

    // The root's children hug a turned shape better.
    tree.loadChildren(rootNodes, 0);
    clearBox(limits, dimension);
    for (let at = 0; at < 2 * dimension * rootNodes.count; at += 2 * dimension) {
      mapBox(rootNodes.boxes, at, map.linear, map.offset, ROUNDING);
      growBox(limits, rootNodes.boxes, at, dimension);
    }
    if (rootNodes.count > 0) clampBox(localBounds, 0, limits, dimension);
  }

  /** Makes `ball` hold the image of another. It runs after each edit within, so it makes no garbage. */
  private mapBall(from: readonly number[]): void {
    const { dimension, ball, stretch } = this;
    const { linear, offset } = this.map;
    let size = 0;
    let farthest = 0;
    for (let row = 0; row < dimension; row++) {
      let sum = 0;
      for (let axis = 0; axis < dimension; axis++) sum += linear[axis * dimension + row] * from[axis];
      ball[row] = sum + offset[row];
      farthest = Math.max(farthest, Math.abs(ball[row]));
      size += Math.abs(from[row]);
    }
    ball[dimension] = stretch * from[dimension] + ROUNDING * (stretch * (size + from[dimension]) + farthest);
  }

  protected findParts(out: IdList, query: Float64Array): void {
    const { dimension, inverse, localBounds } = this;
    if (!overlaps(query, 0, localBounds, 0, dimension)) return;
    const { box } = POOLS[dimension].take();
    try {
      for (let i = 0; i < box.length; i++) box[i] = query[i];
      if (inverse === undefined) return this.findBelow(out, box, 0);
      clampBox(box, 0, localBounds, dimension);
      for (let i = 0; i < box.length; i++) {
        box[i] += (i < dimension ? -ROUNDING : ROUNDING) * Math.abs(box[i]) - this.map.offset[i % dimension];
      }
      mapBox(box, 0, inverse, NO_OFFSET, INVERSE_ROUNDING);
      this.inner.queryParts(out, box);
    } finally {
      POOLS[dimension].release();
    }
  }

  private findBelow(out: IdList, box: Float64Array, node: number): void {
    const { dimension } = this;
    const { nodes } = POOLS[dimension].take();
    try {
      this.loadChildren(nodes, node);
      for (let i = 0; i < nodes.count; i++) {
        if (!overlaps(box, 0, nodes.boxes, 2 * dimension * i, dimension)) continue;
        if (nodes.links[i] < 0) pushId(out, ~nodes.links[i]);
        else this.findBelow(out, box, nodes.links[i]);
      }
    } finally {
      POOLS[dimension].release();
    }
  }

  /** Maps the vector at `vectors[at]` back to `out[at]`. A direction has no offset. */
  private mapBack(out: Float64Array, vectors: Float64Array, at: number, offset: Float64Array): void {
    const inverse = this.inverse as Float64Array;
    const size = this.dimension;
    const x = vectors[at] - offset[0];
    const y = vectors[at + 1] - offset[1];
    const z = size === 3 ? vectors[at + 2] - offset[2] : 0;
    for (let row = 0; row < size; row++) {
      out[at + row] = inverse[row] * x + inverse[size + row] * y + (size === 3 ? inverse[6 + row] * z : 0);
    }
  }

  private enclosesMapped(point: Float64Array): boolean {
    const { ray } = POOLS[this.dimension].take();
    try {
      this.mapBack(ray.origin, point, 0, this.map.offset);
      return this.inner.enclosesPoint?.(ray.origin) === true;
    } finally {
      POOLS[this.dimension].release();
    }
  }

  /** The direction is that of a normal, and is mapped as one. */
  private loadMappedOneWay(out: Float64Array, part: number): boolean {
    if (!this.inner.loadOneWay?.(out, part)) return false;
    const mapped = directions[this.dimension];
    multiplyTransposed(mapped, this.inverse as Float64Array, out);
    return tryNormalizeInto(out, mapped);
  }

  private castAtSurface(out: Hit<D>, ray: LocalRay): boolean {
    return this.castMappedRay(out, ray) === true;
  }

  /** Does as `castLocalRay` or `castPlainRay`, whichever it has. Returns undefined if it has neither. */
  castMappedRay(out: Hit<D>, { origin, direction, maxTime }: LocalRay): boolean | undefined {
    if (this.castLocalRay === undefined && this.castPlainRay === undefined) return undefined;
    const { inner } = this;
    const { ray } = POOLS[this.dimension].take();
    try {
      this.mapBack(ray.origin, origin, 0, this.map.offset);
      this.mapBack(ray.direction, direction, 0, NO_OFFSET);
      ray.maxTime = maxTime;
      const isHit = inner.castLocalRay?.(out, ray) ?? inner.castPlainRay?.(out, ray, origin);
      if (!isHit) return isHit;
      multiplyTransposed(ray.direction, this.inverse as Float64Array, out.normal);
      tryNormalizeInto(out.normal, ray.direction);
      return true;
    } finally {
      POOLS[this.dimension].release();
    }
  }

  private castMappedRays(times: Float64Array, parts: Int32Array, rays: Float64Array, count: number): void {
    const { dimension } = this;
    const scratch = POOLS[dimension].take();
    try {
      const mapped = (scratch.rays = withRoom(scratch.rays, 2 * dimension * count));
      for (let at = 0; at < 2 * dimension * count; at += 2 * dimension) {
        this.mapBack(mapped, rays, at, this.map.offset);
        this.mapBack(mapped, rays, at + dimension, NO_OFFSET);
      }
      this.inner.castLocalRays?.(times, parts, mapped, count);
    } finally {
      POOLS[dimension].release();
    }
  }
}

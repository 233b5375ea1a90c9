// A compound that holds composites, or shapes that change. Queries see one flat composite: its parts are the convex
// leaves of all its children, numbered child by child, and its tree is the compound's own with each child's grafted
// on in the same way. Nothing is copied, so a child costs the same whatever it holds.
import { OrderedStack } from '@carom/broad-phase/internal';
import type {
  CompositeShape,
  Dimension,
  Hit,
  IdList,
  LocalRay,
  Part,
  PartNodes,
  ReadonlyPose,
} from '@carom/core';
import { copyRange, createIdList, isComposite, newHit, ScratchPool } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { checkLimit, copy, invalid } from '@carom/math/internal';
import { mapPoint } from '@carom/shapes/internal';
import type { Space } from '../composite/composite.js';
import { MappedComposite } from '../composite/mapped-composite.js';
import { depthOf, mapOfPose, type Member } from '../composite/member.js';
import { newPartNodes } from '../composite/part-nodes.js';
import { ballAround, ROUNDING, Wrapper } from '../composite/wrapper.js';
import { type Child, Compound } from './compound.js';

/** Links are 32-bit integers. */
const MAX_NODES = 0x7fffffff;

/** JSON writes a shared child out each time, and no engine's longest string holds many more parts. */
const MAX_JSON_PARTS = 5_000_000;

/** A box is widened by this fraction of its distance from a ray's origin, so that no hit on its side is lost. */
const RAY_PADDING = 1e-12;

/** Scratch that is live while a child, which may be nested too, answers. */
const pool = /* @__PURE__ */ new ScratchPool(() => ({
  children: createIdList(),
  parts: createIdList(),
  boxes: { 2: new Float64Array(4), 3: new Float64Array(6) },
  stack: new OrderedStack(),
  nodes: newPartNodes(),
  ray: { origin: new Float64Array(0), direction: new Float64Array(0), maxTime: Infinity } as LocalRay,
  hits: { 2: newHit(2), 3: newHit(3) },
}));

const positions = { 2: new Float64Array(2), 3: new Float64Array(3) };

/** Makes a compound of either kind. */
export function createCompound<D extends Dimension>(
  space: Space<D>,
  children: readonly Child<D>[],
): CompositeShape<D> {
  const top = new Compound(space, children);
  const isPlain = top.shapes.every((shape) => !isComposite(shape) && shape.version === undefined);
  return isPlain ? top : new NestedCompound(top);
}

/** A composite child at its pose. */
class Placed<D extends Dimension> extends MappedComposite<D> {
  readonly type = 'placed';
  private readonly rotation: Float64Array;

  constructor(space: Space<D>, inner: CompositeShape<D>, pose: ReadonlyPose<D>) {
    super(space, inner, mapOfPose(space, pose), depthOf(inner));
    this.rotation = Float64Array.from(pose.rotation);
    this.refresh();
  }

  protected writePart(out: Part<D>, index: number): void {
    this.inner.loadPart(out, index);
    const { position, rotation } = out.pose;
    copy(position, mapPoint(positions[this.dimension], this.map, position));
    this.space.multiplyRotations(rotation, this.rotation, rotation);
  }
}

export class NestedCompound<D extends Dimension> extends Wrapper<D> {
  readonly type = 'compound';
  readonly enclosesPoint: CompositeShape<D>['enclosesPoint'];
  readonly castLocalRay: CompositeShape<D>['castLocalRay'];
  readonly castPlainRay: CompositeShape<D>['castPlainRay'];
  readonly loadOneWay: CompositeShape<D>['loadOneWay'];
  /** The tree over the children themselves. */
  readonly top: Compound<D>;
  /** For each child that is a composite, its view from this frame. */
  private readonly placed: (Placed<D> | undefined)[];
  /** For each child, the number of its first part and of its root; and then how many there are in all. */
  private readonly partStarts: Int32Array;
  private readonly nodeStarts: Int32Array;

  constructor(top: Compound<D>) {
    const { space, shapes } = top;
    const counts = shapes.map((shape) => (isComposite(shape) ? shape.partCount : 1));
    super(
      space,
      counts.reduce((sum, count) => sum + count),
      top.depth,
      shapes,
    );
    this.top = top;
    this.placed = shapes.map((shape, i) =>
      isComposite(shape) ? new Placed(space, shape, top.poseOf(i)) : undefined,
    );
    this.partStarts = new Int32Array(shapes.length + 1);
    this.nodeStarts = new Int32Array(shapes.length + 1);
    counts.forEach((count, child) => (this.partStarts[child + 1] = this.partStarts[child] + count));
    this.enclosesPoint = this.placed.some((child) => child?.enclosesPoint) ? this.enclosesInChild : undefined;
    const isThin = this.placed.every((child) => child?.castLocalRay);
    const hasFastRays = this.placed.some((child) => child?.castLocalRay ?? child?.castPlainRay);
    this.castLocalRay = isThin ? this.castAtSurfaces : undefined;
    this.castPlainRay = hasFastRays && !isThin ? this.castAtChildren : undefined;
    this.loadOneWay = this.placed.some((child) => child?.loadOneWay) ? this.loadChildOneWay : undefined;
    this.refresh();
  }

  get nodeCount(): number {
    return this.nodeStarts[this.placed.length];
  }

  childOf(part: number): number {
    return findRange(this.partStarts, part);
  }

  compositeOf(child: number): CompositeShape<D> | undefined {
    return this.placed[child];
  }

  members(): Member<D>[] {
    return this.top.members();
  }

  protected refit(): void {
    const { top, placed, nodeStarts, dimension } = this;
    for (const child of placed) child?.refresh();
    top.refit();
    this.localBounds.set(top.localBounds);
    const center = ballAround(top.localBounds).slice(0, dimension);
    let radius = 0;
    let nodeCount = (nodeStarts[0] = top.nodeCount);
    placed.forEach((child, index) => {
      const ball = child?.ball ?? ballAround(top.boxOf(index));
      const squared = center.reduce((sum, x, axis) => sum + (x - ball[axis]) * (x - ball[axis]), 0);
      radius = Math.max(radius, Math.sqrt(squared) + ball[dimension]);
      nodeStarts[index + 1] = nodeCount += child?.nodeCount ?? 0;
    });
    checkLimit(nodeCount, MAX_NODES, 'nodes in the trees of nested shapes');
    this.ball = [...center, radius * (1 + ROUNDING)];
  }

  loadChildren(out: PartNodes, node: number): void {
    this.refresh();
    const { placed, partStarts, nodeStarts } = this;
    const { links } = out;
    if (!(node >= 0 && node < this.nodeCount))
      throw invalid('node', '0, or a link from an earlier call', node);
    if (node < nodeStarts[0]) {
      this.top.loadChildren(out, node);
      for (let i = 0; i < out.count; i++) {
        const child = ~links[i];
        if (child >= 0) links[i] = placed[child] === undefined ? ~partStarts[child] : nodeStarts[child];
      }
      return;
    }
    const child = findRange(nodeStarts, node);
    (placed[child] as Placed<D>).loadChildren(out, node - nodeStarts[child]);
    for (let i = 0; i < out.count; i++) links[i] += links[i] < 0 ? -partStarts[child] : nodeStarts[child];
  }

  protected writePart(out: Part<D>, index: number): void {
    const child = this.childOf(index);
    const placed = this.placed[child];
    if (placed === undefined) this.top.loadPart(out, child);
    else placed.loadPart(out, index - this.partStarts[child]);
  }

  protected findParts(out: IdList, query: Float64Array): void {
    const { children, parts, boxes } = pool.take();
    try {
      const box = boxes[this.dimension];
      copyRange(box, 0, query, 0, box.length);
      this.top.queryParts(children, box);
      for (let i = 0; i < children.count; i++) {
        const placed = this.placed[children.ids[i]];
        const first = this.partStarts[children.ids[i]];
        if (placed === undefined) pushId(out, first);
        const count = placed?.queryParts(parts, box).count ?? 0;
        for (let j = 0; j < count; j++) pushId(out, first + parts.ids[j]);
      }
    } finally {
      pool.release();
    }
  }

  private loadChildOneWay(out: Float64Array, part: number): boolean {
    const child = this.childOf(part);
    return this.placed[child]?.loadOneWay?.(out, part - this.partStarts[child]) === true;
  }

  private enclosesInChild(point: Float64Array): boolean {
    this.refresh();
    const { children, boxes } = pool.take();
    try {
      const box = boxes[this.dimension];
      for (let i = 0; i < box.length; i++) box[i] = point[i % this.dimension];
      this.top.queryParts(children, box);
      for (let i = 0; i < children.count; i++)
        if (this.placed[children.ids[i]]?.enclosesPoint?.(point)) return true;
      return false;
    } finally {
      pool.release();
    }
  }

  private castAtSurfaces(out: Hit<D>, ray: LocalRay): boolean {
    return this.castAtChildren(out, ray) === true;
  }

  /**
   * Walks the tree over the children, nearest box first, and has each child that the ray reaches cast it. Returns
   * undefined if it reaches the box of one that cannot.
   */
  private castAtChildren(out: Hit<D>, { origin, direction, maxTime }: LocalRay): boolean | undefined {
    this.refresh();
    const { stack, nodes, ray, hits } = pool.take();
    const hit = hits[this.dimension] as Hit<D>;
    const { backFace } = out;
    let isHit = false;
    try {
      ray.origin = origin;
      ray.direction = direction;
      ray.maxTime = maxTime;
      stack.links[0] = stack.keys[0] = 0;
      for (let top = 1; top > 0;) {
        const link = stack.links[--top];
        if (stack.keys[top] > ray.maxTime) continue;
        if (link >= 0) {
          this.top.loadChildren(nodes, link);
          top = pushMet(stack, top, nodes, ray);
          continue;
        }
        // A child may write to its record and yet miss, and need not write `backFace`.
        hit.backFace = backFace;
        const isMet = this.placed[~link]?.castMappedRay(hit, ray);
        if (isMet === undefined) return undefined;
        if (!isMet) continue;
        out.time = ray.maxTime = hit.time;
        out.part = this.partStarts[~link] + hit.part;
        out.backFace = hit.backFace;
        copy(out.normal, hit.normal);
        isHit = true;
      }
      return isHit;
    } finally {
      pool.release();
    }
  }

  toJSON(): object {
    checkLimit(this.partCount, MAX_JSON_PARTS, 'convex parts in the JSON of a nested compound');
    return this.top.toJSON();
  }
}

/** The last index whose start is at most a value. */
function findRange(starts: Int32Array, value: number): number {
  let low = 0;
  for (let high = starts.length - 1; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** Pushes the nodes whose boxes a ray meets, by the slab test, and returns the new top of the stack. */
function pushMet(
  stack: OrderedStack,
  bottom: number,
  { count, links, boxes }: PartNodes,
  ray: LocalRay,
): number {
  const { origin, direction } = ray;
  const size = origin.length;
  let top = bottom;
  for (let i = 0; i < count; i++) {
    let enter = 0;
    let exit = ray.maxTime;
    for (let axis = 0; axis < size; axis++) {
      const low = boxes[2 * size * i + axis] - origin[axis];
      const high = boxes[2 * size * i + size + axis] - origin[axis];
      const padding =
        RAY_PADDING * (Math.abs(low) + Math.abs(high) + Math.abs(origin[axis])) + Number.MIN_VALUE;
      const toLow = (low - padding) / direction[axis];
      const toHigh = (high + padding) / direction[axis];
      enter = Math.max(enter, Math.min(toLow, toHigh));
      exit = Math.min(exit, Math.max(toLow, toHigh));
    }
    if (!(enter <= exit && enter < Infinity)) continue;
    stack.keys[top] = enter;
    stack.insert(links[i], bottom, top++);
  }
  return top;
}

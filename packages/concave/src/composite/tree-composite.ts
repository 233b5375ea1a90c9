// A composite whose parts are sorted into the broad phase's 4-wide BVH: a mesh, a compound or a chain.
import { countRow, EMPTY_LANE, LANES, linkRow, nodeStride } from '@carom/broad-phase/internal';
import type { Dimension, IdList, PartNodes } from '@carom/core';
import { clearBox, growBox, invalid, overlaps } from '@carom/math/internal';
import {
  buildCenteredTree,
  type CenteredTree,
  createCenteredTree,
  queryCenteredTree,
} from './centered-tree.js';
import { Composite, type Space } from './composite.js';

const partBox = new Float64Array(6);

/** A subclass's constructor ends by calling `buildTree`, or fills in `tree` and `localBounds` itself. */
export abstract class TreeComposite<D extends Dimension> extends Composite<D> {
  readonly tree: CenteredTree;

  constructor(space: Space<D>, partCount: number, leafSize: number) {
    super(space, partCount);
    this.tree = createCenteredTree(space.dimension, leafSize);
  }

  /** Writes the bounds of one part, in the composite's frame, to `out[at]`. */
  protected abstract writePartBox(out: Float64Array, at: number, index: number): void;

  /** Fills in `tree` and `localBounds`. */
  protected buildTree(): void {
    const { dimension, partCount, localBounds } = this;
    if (partCount > 0) clearBox(localBounds, dimension);
    const boxOf = (index: number): Float64Array => {
      this.writePartBox(partBox, 0, index);
      growBox(localBounds, partBox, 0, dimension);
      return partBox;
    };
    buildCenteredTree(this.tree, partCount, boxOf);
  }

  protected findParts(out: IdList, box: Float64Array): void {
    queryCenteredTree(out, this.tree, box);
    this.prefetch?.(out);
    const { ids, count } = out;
    out.count = 0;
    for (let i = 0; i < count; i++) if (this.meetsBox(ids[i], box)) ids[out.count++] = ids[i];
  }

  /** Reads a little of some parts that are about to be tested. In so short a loop, they come from memory together. */
  protected prefetch?(parts: IdList): void;

  /** Whether a part's bounds meet a box. */
  protected meetsBox(index: number, box: Float64Array): boolean {
    this.writePartBox(partBox, 0, index);
    return overlaps(box, 0, partBox, 0, this.dimension);
  }

  /** Numbers past the tree's own nodes stand for its leaves, lane by lane. */
  get nodeCount(): number {
    return this.tree.nodeCount * (1 + LANES);
  }

  loadChildren(out: PartNodes, node: number): void {
    const { nodeCount } = this.tree;
    if (!(Number.isInteger(node) && node >= 0 && node < nodeCount * (1 + LANES))) {
      throw invalid('node', '0, or a link from an earlier call', node);
    }
    if (node < nodeCount) this.loadLanes(out, node);
    else this.loadLeaf(out, node - nodeCount);
  }

  private loadLanes(out: PartNodes, node: number): void {
    const { dimension, bounds, links, order, nodeCount, origin } = this.tree;
    const size = 2 * dimension;
    let lane = 0;
    for (let at = node * nodeStride(dimension); lane < LANES; lane++, at++) {
      const link = links[at + linkRow(dimension)];
      if (link === EMPTY_LANE) break;
      if (link > 0) out.links[lane] = link;
      else if (links[at + countRow(dimension)] === 1) out.links[lane] = ~order[~link];
      else out.links[lane] = nodeCount + node * LANES + lane;
      for (let low = 0, high = dimension; low < dimension; low++, high++) {
        out.boxes[lane * size + low] = bounds[at + low * LANES] + origin[low];
        out.boxes[lane * size + high] = bounds[at + high * LANES] + origin[low];
      }
    }
    out.count = lane;
  }

  private loadLeaf(out: PartNodes, leaf: number): void {
    const { dimension, links, order } = this.tree;
    const at = ((leaf / LANES) | 0) * nodeStride(dimension) + (leaf % LANES);
    const first = ~links[at + linkRow(dimension)];
    out.count = first < 0 ? 0 : links[at + countRow(dimension)];
    for (let i = 0; i < out.count; i++) {
      out.links[i] = ~order[first + i];
      this.writePartBox(out.boxes, 2 * dimension * i, order[first + i]);
    }
  }
}

/** Rays and swept boxes through one tree, static or dynamic: with SIMD while it is in the kernel's cache, and without until that pays. */
import type { MovingBox } from '@carom/core';
import { ScratchPool } from '@carom/core/internal';
import { type AnyTree, LANES, linkRow } from '../layout.js';
import { cacheOf, copyTree, type TreeCache, type TreeCopy } from './tree-cache.js';
import { NONE, Walk } from './walk.js';

/**
 * About as many words can be copied into the kernel as it saves time for on one walk. Copying only once that many
 * walks have gone without means that no pattern of use costs much more than the better of the two paths.
 */
const WORDS_PER_WALK = 2048;

const ROOT = 0;

const walks = /* @__PURE__ */ new ScratchPool(() => new Walk());

/** The owner of a tree, which knows what its leaves hold. */
export interface Leaves<Mover> {
  /** Offers what is in a leaf, given the complement of its link and its word in the row of counts. */
  offerLeaf(mover: Mover, first: number, count: number): void;
}

export class RayWalker<Mover extends MovingBox> implements TreeCopy {
  address = 0;
  bytes = 0;
  epoch = 0;
  private isCopied = false;
  private walksWithout = 0;
  private readonly leaves: Leaves<Mover>;
  private readonly tree: AnyTree;
  private readonly origin: Float64Array;
  private readonly linkScale: number;

  /**
   * @param origin - Where the tree's bounds are measured from.
   * @param linkScale - What a link is multiplied by to give its node's first word.
   */
  constructor(leaves: Leaves<Mover>, tree: AnyTree, origin: Float64Array, linkScale: number) {
    this.leaves = leaves;
    this.tree = tree;
    this.origin = origin;
    this.linkScale = linkScale;
  }

  /** Call it after any change to the tree. */
  outdate(): void {
    this.isCopied = false;
    this.walksWithout = 0;
  }

  /** Offers each leaf that the box meets by its `maxTime`, which may fall meanwhile, roughly from near to far. */
  walk(mover: Mover): void {
    const { tree } = this;
    const cache = this.findCache();
    const own = walks.take();
    try {
      const walk = cache?.walks[walks.depth - 1] ?? own;
      const words = cache?.words ?? tree.links;
      const links = (cache === undefined ? 0 : this.address >> 2) + linkRow(tree.dimension);
      const { address } = this;
      walk.start(mover, tree, this.origin, this.linkScale);
      for (let node = ROOT; ; node = NONE) {
        walk.limitTo(mover);
        const lane =
          cache === undefined
            ? walk.nextLeaf(tree, node)
            : cache.kernel.nextLeaf(walk.address, address, node);
        if (lane === NONE) return;
        this.leaves.offerLeaf(mover, ~words[links + lane], words[links + lane + LANES]);
      }
    } finally {
      walks.release();
    }
  }

  /** The cache, if this walk can be made in it. */
  private findCache(): TreeCache | undefined {
    const { links, bounds } = this.tree;
    let cache = this.isCopied ? cacheOf(this) : undefined;
    if (cache === undefined && ++this.walksWithout * WORDS_PER_WALK >= links.length) {
      this.walksWithout = 0;
      this.isCopied = bounds.BYTES_PER_ELEMENT === 4 && copyTree(this, links);
      if (this.isCopied) cache = cacheOf(this);
    }
    return cache !== undefined && walks.depth < cache.walks.length ? cache : undefined;
  }
}

// Copies of trees in the memory of the SIMD walk.
import { type Kernel, kernelMaker } from '@carom/core/internal';
import { SharedMemory } from '../../shared-memory.js';
import { wasmHex } from '../../walk.generated.js';
import { Walk, WALK_BYTES } from './walk.js';

interface WalkKernel extends Kernel {
  nextLeaf(walk: number, tree: number, node: number): number;
}

/** Where a tree was last put. The cache does not refer to it, so it can be dropped at any time. */
export interface TreeCopy {
  address: number;
  bytes: number;
  /** The `epoch` of the cache that it was put in, or 0 if it never was. */
  epoch: number;
}

/** A visitor may start another walk. So many can be in the kernel at once. */
const NESTED_WALKS = 4;

/** The cache starts small, and grows up to the limit only for trees that are in use. */
const MIN_CAPACITY = 1 << 18;
const MAX_CAPACITY = 1 << 27;
const CACHE_LINE = 64;

const makeKernel = /* @__PURE__ */ kernelMaker<WalkKernel>(wasmHex);

const roundUp = (bytes: number): number => (bytes + CACHE_LINE - 1) & -CACHE_LINE;

/** A bump allocator. A full one is replaced and never reused, so a walk that is under way can finish in it. */
export class TreeCache {
  readonly kernel: WalkKernel;
  readonly words: Int32Array;
  readonly walks: Walk[] = [];
  readonly epoch: number;
  readonly capacity: number;
  used = 0;

  constructor(kernel: WalkKernel, capacity: number, epoch: number) {
    const { buffer } = kernel.memory;
    this.kernel = kernel;
    this.words = new Int32Array(buffer);
    this.capacity = capacity;
    this.epoch = epoch;
    for (let i = 0; i < NESTED_WALKS; i++) this.walks.push(new Walk(buffer, i * WALK_BYTES));
  }
}

let cache: TreeCache | undefined;
let epoch = 0;
const memory = /* @__PURE__ */ new SharedMemory(() => (cache = undefined));

/** The cache, if it still holds a copy. */
export function cacheOf(copy: TreeCopy): TreeCache | undefined {
  if (cache?.epoch !== copy.epoch) return undefined;
  memory.use(copy.bytes);
  return cache;
}

/** Copies a tree's words in, and returns true, unless they are too many or there is no WebAssembly SIMD. */
export function copyTree(copy: TreeCopy, words: Int32Array): boolean {
  const bytes = roundUp(words.byteLength);
  const holder = bytes <= copy.bytes && cache?.epoch === copy.epoch ? cache : place(copy, bytes);
  holder?.words.set(words, copy.address >> 2);
  return holder !== undefined;
}

function place(copy: TreeCopy, bytes: number): TreeCache | undefined {
  if (!(bytes > 0 && bytes <= MAX_CAPACITY)) return undefined;
  const start = roundUp(NESTED_WALKS * WALK_BYTES);
  if (cache === undefined || cache.used + bytes > cache.capacity) {
    // A tree that comes back after it was forgotten shows that the trees in use need more room.
    const isBack = cache !== undefined && copy.epoch !== 0 && copy.epoch !== cache.epoch;
    const wanted = isBack ? 2 * ((cache?.used ?? 0) + bytes) : 2 * bytes;
    const capacity = Math.min(Math.max(cache?.capacity ?? MIN_CAPACITY, wanted), MAX_CAPACITY);
    const kernel = makeKernel(start + capacity);
    if (kernel === undefined) return undefined;
    cache = new TreeCache(kernel, capacity, ++epoch);
  }
  copy.address = start + cache.used;
  copy.bytes = bytes;
  copy.epoch = cache.epoch;
  cache.used += bytes;
  return cache;
}

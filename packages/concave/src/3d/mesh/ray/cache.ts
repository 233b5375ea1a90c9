// Copies of meshes in the memory of the SIMD ray kernel. assembly/layout.ts has the same layout.
import { LANES } from '@carom/broad-phase/internal';
import { type Kernel, kernelMaker } from '@carom/core/internal';
import type { CenteredTree } from '../../../composite/centered-tree.js';
import { wasmHex } from '../../../rays.generated.js';
import { type MeshData, vertexAt } from '../data.js';
import type { TriangleRay, TriangleVisitor } from './triangle-ray.js';

interface RayKernel extends Kernel {
  /** The address of a batch of rays. All the memory after it is the cache's. */
  batch(): number;
  cast(mesh: number, count: number): void;
  firstTriangle(mesh: number): number;
  nextTriangle(mesh: number): number;
  refit(mesh: number, nodeCount: number): void;
}

/** A mesh, and where the cache last put it. The cache does not refer to it, so it can be dropped at any time. */
export interface CachedMesh {
  readonly mesh: MeshData;
  readonly tree: CenteredTree;
  readonly bounds: Float64Array;
  address: number;
  bytes: number;
  /** The cache's epoch when it was put there, or 0 if it never was. */
  epoch: number;
  /** Whether its tree has been rebuilt since, in whole or in part. */
  isOutdated: boolean;
}

/** A kernel's memory as each kind of number, and its batch of rays. */
interface Views {
  readonly words: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  readonly batch: Float64Array;
  readonly batchWords: Int32Array;
}

/** A ray in a batch is 8 doubles: origin, direction, time, and two words: the part, and its triangle's address. */
const RAY_SIZE = 8;
const TIME = 6;
const PART = 7;
const BATCH_RAYS = 256;

/** A mesh is a header, its nodes, its triangles in tree order, then its positions. These count bytes. */
const TRIANGLES_ADDRESS = 48;
const IS_FLOAT64 = 52;
const TREE_ORIGIN = 64;
const HEADER_BYTES = 128;
/** A node is as in the tree, but its links are addresses: of a node, or of a leaf's first triangle. */
const LINKS = 96;
const NODE_BYTES = 128;
/** A triangle is the addresses of its three vertices, then its index. */
const TRIANGLE_BYTES = 16;
const CACHE_LINE = 64;

/** The cache starts small, and grows up to the limit only for meshes that are in use. */
const FIRST_CAPACITY = 1 << 20;
const MAX_CAPACITY = 1 << 27;

const makeKernel = /* @__PURE__ */ kernelMaker<RayKernel>(wasmHex);

/** A bump allocator that forgets all its meshes when it is full. */
export class RayCache {
  capacity = FIRST_CAPACITY;
  private kernel: RayKernel;
  private readonly start: number;
  private views: Views;
  private used = 0;
  private epoch = 1;

  constructor(kernel: RayKernel) {
    this.kernel = kernel;
    this.views = viewsOf(kernel);
    this.start = kernel.batch() + 8 * RAY_SIZE * BATCH_RAYS;
  }

  holds(entry: CachedMesh): boolean {
    return entry.epoch === this.epoch && !entry.isOutdated;
  }

  /** Copies a mesh in, unless it is too large or the engine has no memory to give. */
  add(entry: CachedMesh): void {
    const { mesh, tree } = entry;
    const exact =
      HEADER_BYTES + tree.links.byteLength + TRIANGLE_BYTES * mesh.triangleCount + mesh.positions.byteLength;
    if (exact > MAX_CAPACITY) return;
    const bytes = (exact + CACHE_LINE - 1) & -CACHE_LINE;
    const hasPlace = entry.epoch === this.epoch && bytes <= entry.bytes;
    if (!hasPlace && !this.place(entry, bytes)) return;
    copyMesh(this.views, entry);
    entry.isOutdated = false;
  }

  /** Gives a mesh's copy its new float64 positions, refits it, and copies the boxes back. False if it has no room. */
  refit(entry: CachedMesh): boolean {
    if (this.holds(entry)) copyPositions(this.views, entry);
    else this.add(entry);
    if (!this.holds(entry)) return false;
    this.kernel.refit(entry.address, entry.tree.nodeCount);
    copyBoxesBack(this.views, entry);
    return true;
  }

  /** Gives a mesh so many bytes, if it can. */
  private place(entry: CachedMesh, bytes: number): boolean {
    if (this.used + bytes > this.capacity) {
      // A mesh that comes back after it was forgotten shows that the meshes in use need more room.
      const wanted = entry.epoch === 0 ? bytes : 2 * (this.used + bytes);
      this.capacity = Math.min(Math.max(this.capacity, wanted), MAX_CAPACITY);
    }
    if (this.used + bytes > this.capacity) {
      this.used = 0;
      this.epoch++;
    }
    if (!this.reserve(this.used + bytes)) return false;
    entry.address = this.start + this.used;
    entry.bytes = bytes;
    entry.epoch = this.epoch;
    this.used += bytes;
    return true;
  }

  /** As `CompositeShape.castLocalRays`, for a mesh that it holds. */
  cast(entry: CachedMesh, times: Float64Array, parts: Int32Array, rays: Float64Array, count: number): void {
    const { batch, batchWords } = this.views;
    for (let first = 0; first < count; first += BATCH_RAYS) {
      const end = Math.min(first + BATCH_RAYS, count);
      for (let i = first, at = 0; i < end; i++, at += RAY_SIZE) {
        for (let k = 0; k < 6; k++) batch[at + k] = rays[6 * i + k];
        batch[at + TIME] = times[i];
      }
      this.kernel.cast(entry.address, end - first);
      for (let i = first, at = 0; i < end; i++, at += RAY_SIZE) {
        times[i] = batch[at + TIME];
        parts[i] = batchWords[2 * (at + PART)];
      }
    }
  }

  /** Writes the corners of the triangle that the last batch's first ray hit. */
  loadHit(out: Float64Array, { address }: CachedMesh): void {
    const { words, floats, doubles, batchWords } = this.views;
    const triangle = batchWords[2 * PART + 1] >> 2;
    const isWide = words[(address + IS_FLOAT64) >> 2];
    for (let corner = 0; corner < 3; corner++) {
      const vertex = words[triangle + corner];
      for (let axis = 0; axis < 3; axis++)
        out[3 * corner + axis] = isWide ? doubles[(vertex >> 3) + axis] : floats[(vertex >> 2) + axis];
    }
  }

  /** As `walkRay`, for a mesh that it holds. The visitor must cast no other ray. */
  walk({ address }: CachedMesh, ray: TriangleRay, visitor: TriangleVisitor): void {
    const { kernel } = this;
    const { batch } = this.views;
    for (let axis = 0; axis < 3; axis++) {
      batch[axis] = ray.origin[axis];
      batch[3 + axis] = ray.direction[axis];
    }
    batch[TIME] = ray.time;
    for (let part = kernel.firstTriangle(address); part >= 0; part = kernel.nextTriangle(address)) {
      visitor.visit(ray, part);
      batch[TIME] = ray.time;
    }
  }

  /** Makes room for so many bytes of meshes, moving those that it holds to a larger memory if it must. */
  private reserve(bytes: number): boolean {
    const { start, used } = this;
    const { buffer } = this.kernel.memory;
    // The kernel reads a line past the last leaf.
    if (start + bytes + CACHE_LINE <= buffer.byteLength) return true;
    const kernel = makeKernel(start + this.capacity + CACHE_LINE);
    if (kernel === undefined) return false;
    new Uint8Array(kernel.memory.buffer).set(new Uint8Array(buffer, start, used), start);
    this.kernel = kernel;
    this.views = viewsOf(kernel);
    return true;
  }
}

function viewsOf(kernel: RayKernel): Views {
  const { buffer } = kernel.memory;
  const batch = new Float64Array(buffer, kernel.batch(), RAY_SIZE * BATCH_RAYS);
  return {
    words: new Int32Array(buffer),
    floats: new Float32Array(buffer),
    doubles: new Float64Array(buffer),
    batch,
    batchWords: new Int32Array(buffer, batch.byteOffset, 2 * batch.length),
  };
}

function copyMesh(views: Views, entry: CachedMesh): void {
  const { words } = views;
  const { mesh, tree, address } = entry;
  const { positions, triangleCount } = mesh;
  const trianglesAt = address + HEADER_BYTES + tree.links.byteLength;
  const positionsAt = trianglesAt + TRIANGLE_BYTES * triangleCount;
  const vertexBytes = 3 * positions.BYTES_PER_ELEMENT;
  words[(address + TRIANGLES_ADDRESS) / 4] = trianglesAt;
  words[(address + IS_FLOAT64) / 4] = +(positions instanceof Float64Array);
  words.set(tree.links, (address + HEADER_BYTES) / 4);
  for (let node = address + HEADER_BYTES; node < trianglesAt; node += NODE_BYTES) {
    for (let at = (node + LINKS) >> 2, end = at + LANES; at < end; at++) {
      const link = words[at];
      words[at] =
        link > 0
          ? address + HEADER_BYTES + NODE_BYTES * link
          : trianglesAt + TRIANGLE_BYTES * Math.max(~link, 0);
    }
  }
  for (let i = 0, at = trianglesAt >> 2; i < triangleCount; i++) {
    const triangle = tree.order[i];
    for (let k = 0; k < 3; k++) words[at++] = positionsAt + vertexBytes * vertexAt(mesh, 3 * triangle + k);
    words[at++] = triangle;
  }
  copyPositions(views, entry);
}

/** Copies all that moves with the vertices, but for the nodes' boxes. */
function copyPositions({ words, floats, doubles }: Views, { mesh, tree, bounds, address }: CachedMesh): void {
  const { positions, triangleCount } = mesh;
  const positionsAt = words[(address + TRIANGLES_ADDRESS) / 4] + TRIANGLE_BYTES * triangleCount;
  doubles.set(bounds, address / 8);
  doubles.set(tree.origin, (address + TREE_ORIGIN) / 8);
  if (positions instanceof Float64Array) doubles.set(positions, positionsAt / 8);
  else floats.set(positions, positionsAt / 4);
}

function copyBoxesBack({ words }: Views, { tree, address }: CachedMesh): void {
  const { links } = tree;
  const nodes = (address + HEADER_BYTES) >> 2;
  for (let node = 0, end = (tree.nodeCount * NODE_BYTES) >> 2; node < end; node += NODE_BYTES >> 2) {
    for (let to = node, from = nodes + node; to < node + (LINKS >> 2); to += LANES, from += LANES) {
      links[to] = words[from];
      links[to + 1] = words[from + 1];
      links[to + 2] = words[from + 2];
      links[to + 3] = words[from + 3];
    }
  }
}

let shared: RayCache | undefined;
let isTried = false;

/** The one cache, or undefined where there is no WebAssembly SIMD. */
export function rayCache(): RayCache | undefined {
  if (isTried) return shared;
  isTried = true;
  const kernel = makeKernel(FIRST_CAPACITY);
  return (shared = kernel && new RayCache(kernel));
}

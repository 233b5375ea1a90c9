// Rays against a mesh. A ray walks the 4-wide BVH nearest box first, by the slab test, and skips boxes beyond
// its best hit. Boxes are padded, so that the hit never depends on the order of the walk.
// assembly/rays.kernel.ts is the SIMD twin of this walk, and gives the same bits.
import { countRow, LANES, linkRow, nodeStride, OrderedStack } from '@carom/broad-phase/internal';
import { NO_PART } from '@carom/core/kit/common';
import type { CenteredTree } from '../../../composite/centered-tree.js';
import { loadCorners, type MeshData } from '../data.js';
import { type CachedMesh, type RayCache, rayCache } from './cache.js';
import { TriangleRay, type TriangleVisitor } from './triangle-ray.js';

/**
 * About as many triangles can be copied into the kernel as it saves time for on one ray. Copying only once that
 * many rays have gone without means that no pattern of use costs much more than the better of the two paths.
 */
const TRIANGLES_PER_RAY = 64;

const STRIDE = /* @__PURE__ */ nodeStride(3);
const LINKS = /* @__PURE__ */ linkRow(3);
const COUNTS = /* @__PURE__ */ countRow(3);
const HIGH = 3 * LANES;

/** What a ray has yet to visit, by how far along its fastest axis it enters each. */
const stack = /* @__PURE__ */ new OrderedStack();
const ray = /* @__PURE__ */ new TriangleRay();
const corners = new Float64Array(9);

/** Casts rays at one mesh: with SIMD while it is in the kernel's cache, and without until that pays. */
export class MeshRays implements TriangleVisitor, CachedMesh {
  readonly mesh: MeshData;
  readonly tree: CenteredTree;
  readonly bounds: Float64Array;
  address = 0;
  bytes = 0;
  epoch = 0;
  isOutdated = false;
  private uncachedRays = 0;

  constructor(mesh: MeshData, tree: CenteredTree, bounds: Float64Array) {
    this.mesh = mesh;
    this.tree = tree;
    this.bounds = bounds;
  }

  /** As `CompositeShape.castLocalRays`. */
  cast(times: Float64Array, parts: Int32Array, rays: Float64Array, count: number): void {
    const cache = this.cacheFor(count);
    if (cache !== undefined) cache.cast(this, times, parts, rays, count);
    else this.castScalar(times, parts, rays, count);
  }

  /** Writes the corners of the triangle that one ray has just hit. The kernel's copy of them is in the CPU's cache. */
  loadHit(out: Float64Array, triangle: number): void {
    const cache = rayCache();
    if (cache?.holds(this)) cache.loadHit(out, this);
    else loadCorners(out, this.mesh, triangle);
  }

  /** Visits the triangles near a ray, up to its `time`, nearer leaves first. The visitor must cast no other ray. */
  walk(ray: TriangleRay, visitor: TriangleVisitor): void {
    const cache = this.cacheFor(1);
    if (cache !== undefined) return cache.walk(this, ray, visitor);
    ray.aim(this.bounds);
    walkRay(ray, this.tree, visitor);
  }

  /** The cache, if it holds the mesh, or so many more rays make it worth the copy. */
  private cacheFor(count: number): RayCache | undefined {
    const cache = rayCache();
    if (cache === undefined || cache.holds(this)) return cache;
    this.uncachedRays += count;
    if (this.uncachedRays * TRIANGLES_PER_RAY < this.mesh.triangleCount) return undefined;
    this.uncachedRays = 0;
    cache.add(this);
    return cache.holds(this) ? cache : undefined;
  }

  private castScalar(times: Float64Array, parts: Int32Array, rays: Float64Array, count: number): void {
    for (let i = 0; i < count; i++) {
      for (let axis = 0; axis < 3; axis++) {
        ray.origin[axis] = rays[6 * i + axis];
        ray.direction[axis] = rays[6 * i + 3 + axis];
      }
      ray.time = times[i];
      ray.aim(this.bounds);
      walkRay(ray, this.tree, this);
      if (ray.part === NO_PART) times[i] = Infinity;
      else times[i] = ray.time;
      parts[i] = ray.part;
    }
  }

  visit(ray: TriangleRay, triangle: number): void {
    loadCorners(corners, this.mesh, triangle);
    ray.test(corners, triangle);
  }
}

/** Visits the triangles whose leaves an aimed ray enters by its `time`, nearer leaves first. */
export function walkRay(ray: TriangleRay, tree: CenteredTree, visitor: TriangleVisitor): void {
  const { bounds, links, order } = tree;
  const { origin, direction, speed, padding } = ray;
  const perX = speed / direction[0];
  const perY = speed / direction[1];
  const perZ = speed / direction[2];
  // The rows of the faces that the ray meets first and last, and the origin moved so as to pad each.
  const nearX = perX > 0 ? 0 : HIGH;
  const nearY = (perY > 0 ? 0 : HIGH) + LANES;
  const nearZ = (perZ > 0 ? 0 : HIGH) + 2 * LANES;
  const farX = HIGH - nearX;
  const farY = HIGH + 2 * LANES - nearY;
  const farZ = HIGH + 4 * LANES - nearZ;
  const padX = perX > 0 ? padding : -padding;
  const padY = perY > 0 ? padding : -padding;
  const padZ = perZ > 0 ? padding : -padding;
  const aheadX = origin[0] - tree.origin[0] + padX;
  const aheadY = origin[1] - tree.origin[1] + padY;
  const aheadZ = origin[2] - tree.origin[2] + padZ;
  const behindX = origin[0] - tree.origin[0] - padX;
  const behindY = origin[1] - tree.origin[1] - padY;
  const behindZ = origin[2] - tree.origin[2] - padZ;

  let limit = ray.time * speed;
  let top = 0;
  for (let node = 0; node >= 0;) {
    const bottom = top;
    for (let lane = node * STRIDE, end = lane + LANES; lane < end; lane++) {
      const enterX = (bounds[lane + nearX] - aheadX) * perX;
      const enterY = (bounds[lane + nearY] - aheadY) * perY;
      const enterZ = (bounds[lane + nearZ] - aheadZ) * perZ;
      const exitX = (bounds[lane + farX] - behindX) * perX;
      const exitY = (bounds[lane + farY] - behindY) * perY;
      const exitZ = (bounds[lane + farZ] - behindZ) * perZ;
      const enter = Math.max(enterX, enterY, enterZ, 0);
      // NaN comes only from a ray that lies in a padded face, and so misses what is inside.
      if (!(enter <= Math.min(exitX, exitY, exitZ, limit))) continue;
      stack.keys[top] = enter;
      stack.insert(lane, bottom, top++);
    }

    for (node = -1; node < 0 && top > 0;) {
      const lane = stack.links[--top];
      if (stack.keys[top] > limit) continue;
      node = links[lane + LINKS];
      if (node > 0) break;
      for (let i = ~node, end = i + links[lane + COUNTS]; i < end; i++) visitor.visit(ray, order[i]);
      limit = ray.time * speed;
    }
  }
}

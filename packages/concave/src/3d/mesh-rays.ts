import type { Tree } from '@carom/broad-phase/internal';
import { NO_PART } from '@carom/core/internal';
import { loadCorners, type MeshData } from './mesh-data.js';
import { walkRay } from './mesh-walk.js';
import { type CachedMesh, rayCache } from './ray-cache.js';
import { TriangleRay, type TriangleVisitor } from './triangle-ray.js';

/**
 * About as many triangles can be copied into the kernel as it saves time for on one ray. Copying only once that
 * many rays have gone without means that no pattern of use costs much more than the better of the two paths.
 */
const TRIANGLES_PER_RAY = 64;

const ray = /* @__PURE__ */ new TriangleRay();
const corners = new Float64Array(9);

/** Casts rays at one mesh: with SIMD while it is in the kernel's cache, and without until that pays. */
export class MeshRays implements TriangleVisitor, CachedMesh {
  readonly mesh: MeshData;
  readonly tree: Tree;
  readonly bounds: Float64Array;
  address = 0;
  epoch = 0;
  private uncachedRays = 0;

  constructor(mesh: MeshData, tree: Tree, bounds: Float64Array) {
    this.mesh = mesh;
    this.tree = tree;
    this.bounds = bounds;
  }

  /** As `CompositeShape.castLocalRays`. */
  cast(times: Float64Array, parts: Int32Array, rays: Float64Array, count: number): void {
    const cache = rayCache();
    if (cache !== undefined && !cache.holds(this)) {
      this.uncachedRays += count;
      if (this.uncachedRays * TRIANGLES_PER_RAY >= this.mesh.triangleCount) {
        this.uncachedRays = 0;
        cache.add(this);
      }
    }
    if (cache?.holds(this)) cache.cast(this, times, parts, rays, count);
    else this.castScalar(times, parts, rays, count);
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

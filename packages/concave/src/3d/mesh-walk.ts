import { countRow, LANES, linkRow, nodeStride, type Tree } from '@carom/broad-phase/internal';
import { entries, pending, sink } from './ray-stack.js';
import type { TriangleRay, TriangleVisitor } from './triangle-ray.js';

const STRIDE = /* @__PURE__ */ nodeStride(3);
const LINKS = /* @__PURE__ */ linkRow(3);
const COUNTS = /* @__PURE__ */ countRow(3);
const HIGH = 3 * LANES;

/** Visits the triangles whose leaves an aimed ray enters by its `time`, nearer leaves first. */
export function walkRay(ray: TriangleRay, { bounds, links, order }: Tree, visitor: TriangleVisitor): void {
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
  const aheadX = origin[0] + padX;
  const aheadY = origin[1] + padY;
  const aheadZ = origin[2] + padZ;
  const behindX = origin[0] - padX;
  const behindY = origin[1] - padY;
  const behindZ = origin[2] - padZ;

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
      pending[top] = lane;
      entries[top] = enter;
      sink(bottom, top++);
    }

    for (node = -1; node < 0 && top > 0;) {
      const lane = pending[--top];
      if (entries[top] > limit) continue;
      node = links[lane + LINKS];
      if (node > 0) break;
      for (let i = ~node, end = i + links[lane + COUNTS]; i < end; i++) visitor.visit(ray, order[i]);
      limit = ray.time * speed;
    }
  }
}

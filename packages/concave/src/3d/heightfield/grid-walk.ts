// A ray through a grid's quadtree of height spans, nearest block first, by the slab test.
import { OrderedStack } from '@carom/broad-phase/internal';
import type { GridComposite } from './grid-composite.js';
import { newPartNodes } from '../../composite/part-nodes.js';
import type { TriangleRay, TriangleVisitor } from '../mesh/ray/triangle-ray.js';

/** What a ray has yet to visit, by how far along its fastest axis it enters each. */
const stack = /* @__PURE__ */ new OrderedStack();
const children = /* @__PURE__ */ newPartNodes();

/** For each axis, how far the ray goes along its fastest axis for a unit along this one. */
const per = new Float64Array(3);

/** Visits the parts of a grid whose boxes an aimed ray enters by its `time`, nearer ones first. */
export function walkGrid(ray: TriangleRay, grid: GridComposite, visitor: TriangleVisitor): void {
  for (let axis = 0; axis < 3; axis++) per[axis] = ray.speed / ray.direction[axis];
  let top = pushChildren(ray, grid, 0, 0);
  while (top > 0) {
    const link = stack.links[--top];
    if (stack.keys[top] > ray.time * ray.speed) continue;
    if (link < 0) visitor.visit(ray, ~link);
    else top = pushChildren(ray, grid, link, top);
  }
}

/** Pushes the children of a node that the ray meets, and returns the new top of the stack. */
function pushChildren(ray: TriangleRay, grid: GridComposite, node: number, bottom: number): number {
  grid.loadChildren(children, node);
  const { boxes, links, count } = children;
  const { origin, padding } = ray;
  let top = bottom;
  for (let child = 0; child < count; child++) {
    let enter = 0;
    let exit = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const toLow = (boxes[6 * child + axis] - padding - origin[axis]) * per[axis];
      const toHigh = (boxes[6 * child + 3 + axis] + padding - origin[axis]) * per[axis];
      enter = Math.max(enter, per[axis] > 0 ? toLow : toHigh);
      exit = Math.min(exit, per[axis] > 0 ? toHigh : toLow);
    }
    // NaN comes only from a ray that lies in a padded face, and so misses what is inside.
    if (!(enter <= exit)) continue;
    stack.keys[top] = enter;
    stack.insert(links[child], bottom, top++);
  }
  return top;
}

import type { Ray } from '../ray.js';
import type { Cells } from './cells.js';
import type { Gather } from './grid.js';
import type { Level } from './level.js';

/** Far more than the rounding in a point along the ray, relative to the coordinates that went into it. */
const PADDING = 1e-13;

/** A box around the part of the ray that crosses one slab, and the cells to look in for it. */
const stretch = new Float64Array(6);
const range = new Float64Array(6);

/**
 * Offers a ray the boxes of one level. It steps along its fastest axis, a slab of cells at a time, so it looks in
 * no cell twice. Once that has cost as much as testing every box would, it tests those that remain.
 */
export function marchRay(ray: Ray, cells: Cells, level: Level, gather: Gather): void {
  if (level.count === 0 || !ray.meets(level.bounds, 0)) return;
  const { origin, direction, inverse, pending } = ray;
  const { layer } = cells;
  const { boxes, dimension } = layer;
  const { bounds, cellSize, reach } = level;
  let main = 0;
  let scale = cellSize;
  for (let axis = 0; axis < dimension; axis++) {
    if (Math.abs(direction[axis]) > Math.abs(direction[main])) main = axis;
    scale += Math.abs(origin[axis]);
  }
  const step = inverse[main] < 0 ? -1 : 1;
  const lowest = Math.floor(bounds[main] * level.inverse);
  const highest = Math.floor(bounds[dimension + main] * level.inverse);
  const start = origin[main] + direction[main] * ray.entry;
  const behind = (step > 0 ? reach : 0) + PADDING * (scale + Math.abs(start));
  let slab = Math.min(Math.max(Math.floor((start - step * behind) * level.inverse), lowest), highest);
  const canMarch = Math.abs(inverse[main]) < Infinity && Math.abs(start) < Infinity && cellSize < Infinity;

  for (let budget = level.count; canMarch; slab += step) {
    if (slab < lowest || slab > highest) return;
    // The boxes of a slab start inside it, and end at most `reach` beyond it.
    const padding = PADDING * (scale + Math.abs(slab * cellSize));
    const lowTime = (slab * cellSize - padding - origin[main]) * inverse[main];
    const highTime = ((slab + 1) * cellSize + reach + padding - origin[main]) * inverse[main];
    const from = Math.max(step > 0 ? lowTime : highTime, 0);
    const to = Math.min(step > 0 ? highTime : lowTime, ray.maxTime);
    if (from > ray.maxTime) return;
    if (!(to < Infinity)) break;
    for (let axis = 0; axis < dimension; axis++) {
      const isRising = direction[axis] > 0;
      stretch[axis] = origin[axis] + direction[axis] * (isRising ? from : to) - padding;
      stretch[dimension + axis] = origin[axis] + direction[axis] * (isRising ? to : from) + padding;
    }
    if (!level.cover(range, stretch, 0)) {
      if (hasLeft(ray, bounds, dimension)) return;
      if (--budget < 0) break;
      continue;
    }
    range[main] = range[dimension + main] = slab;
    budget -= level.countCells(range);
    if (budget < 0) break;
    pending.count = 0;
    gather(pending, cells, level, range, stretch, 0);
    for (let i = 0; i < pending.count; i++) ray.offer(layer, pending.ids[i] | 0);
  }

  pending.count = 0;
  cells.list(pending, level);
  for (let i = 0; i < pending.count && ray.maxTime >= 0; i++) {
    const slot = pending.ids[i] | 0;
    const slabsAhead = step * (Math.floor(boxes[2 * dimension * slot + main] * level.inverse) - slab);
    if (!canMarch || slabsAhead >= 0) ray.offer(layer, slot);
  }
}

/** Whether `stretch` lies beyond a box, on a side that the ray is heading away from. */
function hasLeft({ direction }: Ray, bounds: Float64Array, dimension: number): boolean {
  for (let low = 0, high = dimension; low < dimension; low++, high++) {
    if (direction[low] > 0 ? stretch[low] > bounds[high] : stretch[high] < bounds[low]) return true;
  }
  return false;
}

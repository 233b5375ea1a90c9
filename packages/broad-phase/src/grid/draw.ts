import { NO_SLOT } from '../store/id-table.js';
import type { Cells } from './cells.js';
import type { Level } from './level.js';

/** Shows each cell in which a box is filed, once. */
export function drawCells(cells: Cells, visit: (aabb: Float64Array, level: number) => void): void {
  const { boxes, dimension } = cells.layer;
  const aabb = new Float64Array(2 * dimension);
  for (let i = 0; i < cells.levelCount; i++) {
    const level = cells.levels[i];
    if (level.cellSize === Infinity) continue;
    const number = cells.numberOf(level);
    for (let chain = 0; chain <= level.mask; chain++) {
      for (let slot = level.heads[chain]; slot !== NO_SLOT; slot = cells.next[slot]) {
        if (!isLastInCell(cells, level, slot)) continue;
        for (let axis = 0; axis < dimension; axis++) {
          const cell = Math.floor(boxes[2 * dimension * slot + axis] * level.inverse);
          aabb[axis] = cell * level.cellSize;
          aabb[dimension + axis] = (cell + 1) * level.cellSize;
        }
        visit(aabb, number);
      }
    }
  }
}

function isLastInCell({ layer, next }: Cells, { inverse }: Level, slot: number): boolean {
  const { boxes, dimension } = layer;
  for (let other = next[slot]; other !== NO_SLOT; other = next[other]) {
    let isSame = true;
    for (let axis = 0; isSame && axis < dimension; axis++) {
      const cell = Math.floor(boxes[2 * dimension * slot + axis] * inverse);
      isSame = cell === Math.floor(boxes[2 * dimension * other + axis] * inverse);
    }
    if (isSame) return false;
  }
  return true;
}

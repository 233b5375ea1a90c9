import { pushId } from '@carom/core/internal';
import type { Gather } from '../grid/grid.js';
import { cellKey } from '../grid/level.js';
import { NO_SLOT } from '../store/id-table.js';

export const gather: Gather = (out, { layer, next }, { heads, mask, inverse }, range, query, at) => {
  const { boxes } = layer;
  const minX = query[at];
  const minY = query[at + 1];
  const maxX = query[at + 2];
  const maxY = query[at + 3];
  for (let y = range[1]; y <= range[3]; y++) {
    for (let x = range[0]; x <= range[2]; x++) {
      for (let slot = heads[cellKey(x | 0, y | 0, 0) & mask]; slot !== NO_SLOT; slot = next[slot]) {
        const box = 4 * slot;
        // One branch on all four tests is mispredicted less often than one on each.
        const meets =
          +(boxes[box] <= maxX) &
          +(boxes[box + 1] <= maxY) &
          +(boxes[box + 2] >= minX) &
          +(boxes[box + 3] >= minY);
        if (meets === 0) continue;
        // Cells may share a chain, so a box counts only in its own.
        const isHome = Math.floor(boxes[box] * inverse) === x && Math.floor(boxes[box + 1] * inverse) === y;
        if (isHome) pushId(out, slot);
      }
    }
  }
};

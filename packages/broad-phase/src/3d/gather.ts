import { pushId } from '@carom/core/internal';
import type { Gather } from '../grid/grid.js';
import { cellKey } from '../grid/level.js';
import { NO_SLOT } from '../store/id-table.js';

export const gather: Gather = (out, { layer, next }, { heads, mask, inverse }, range, query, at) => {
  const { boxes } = layer;
  const minX = query[at];
  const minY = query[at + 1];
  const minZ = query[at + 2];
  const maxX = query[at + 3];
  const maxY = query[at + 4];
  const maxZ = query[at + 5];
  for (let z = range[2]; z <= range[5]; z++) {
    for (let y = range[1]; y <= range[4]; y++) {
      for (let x = range[0]; x <= range[3]; x++) {
        for (let slot = heads[cellKey(x | 0, y | 0, z | 0) & mask]; slot !== NO_SLOT; slot = next[slot]) {
          const box = 6 * slot;
          // One branch on all six tests is mispredicted less often than one on each.
          const meets =
            +(boxes[box] <= maxX) &
            +(boxes[box + 1] <= maxY) &
            +(boxes[box + 2] <= maxZ) &
            +(boxes[box + 3] >= minX) &
            +(boxes[box + 4] >= minY) &
            +(boxes[box + 5] >= minZ);
          if (meets === 0) continue;
          // Cells may share a chain, so a box counts only in its own.
          const isHome =
            Math.floor(boxes[box] * inverse) === x &&
            Math.floor(boxes[box + 1] * inverse) === y &&
            Math.floor(boxes[box + 2] * inverse) === z;
          if (isHome) pushId(out, slot);
        }
      }
    }
  }
};

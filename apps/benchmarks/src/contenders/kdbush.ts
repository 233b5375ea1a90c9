import KDBush from 'kdbush';
import type { Contenders } from './contender.js';

const NODE_SIZE = 16;

export const contenders: Contenders = {
  neighbors2d: {
    kdbush({ count, positions, radius, out }) {
      const found = new Uint32Array(count);
      return () => {
        const index = new KDBush(count, NODE_SIZE, Float32Array);
        for (let i = 0; i < count; i++) index.add(positions[2 * i], positions[2 * i + 1]);
        index.finish();
        let end = 0;
        // Asking in the index's own order is much kinder to caches.
        for (let m = 0; m < count; m++) {
          const i = index.ids[m];
          const neighbors = index.withinInto(positions[2 * i], positions[2 * i + 1], radius, found);
          for (let k = 0; k < neighbors; k++) {
            if (found[k] <= i) continue;
            out[end++] = i;
            out[end++] = found[k];
          }
        }
        return end >> 1;
      };
    },
  },
};

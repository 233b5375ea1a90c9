// 100,000 particles of one size, in a Float32Array, find their neighbours through a spatial hash.
import { createPairList, neighborPairs } from '@carom/broad-phase/2d';
import { seededRandom } from '../random.js';

const [COLUMNS, ROWS] = [400, 250];
const random = seededRandom(1);

// A lattice 10 apart, shaken by up to 1, so that each has its four nearest within 12.2 and no others.
const positions = new Float32Array(2 * COLUMNS * ROWS);
for (let i = 0; i < COLUMNS * ROWS; i++) {
  positions[2 * i] = 10 * (i % COLUMNS) + random();
  positions[2 * i + 1] = 10 * Math.floor(i / COLUMNS) + random();
}

const pairs = neighborPairs(createPairList(), positions, 12.2);
const neighbors = new Uint8Array(COLUMNS * ROWS);
for (let i = 0; i < 2 * pairs.count; i++) neighbors[pairs.ids[i]]++;

// 399 × 250 pairs across and 400 × 249 down. Only the corners have just two neighbours.
console.log(pairs.count); // 199350
console.log(neighbors.filter((count) => count === 2).length); // 4

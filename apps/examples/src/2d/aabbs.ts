// AABB against AABB. A box is [minX, minY, maxX, maxY], and touching counts.
import { aabbOverlaps } from '@carom/math/2d';

const player = [0, 0, 16, 32];

console.log(aabbOverlaps(player, [10, 10, 40, 40])); // true
console.log(aabbOverlaps(player, [16, 0, 32, 32])); // true
console.log(aabbOverlaps(player, [17, 0, 32, 32])); // false

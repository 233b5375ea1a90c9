// Bounding volumes in 3D, round a square rod that lies along a diagonal.
import { aabbFromPoints, createAabb, createPose } from '@carom/math';
import { intersects } from '@carom/narrow-phase-sat';
import { fitBox, fitCapsule, fitSphere } from '@carom/shapes';

// Its ends are 3 by 3, and it is 60 long.
const end = [
  [0, 0, 0],
  [2, -2, 1],
  [2, 1, -2],
  [4, -1, -1],
];
const rod = [...end, ...end.map(([x, y, z]) => [x + 20, y + 40, z + 40])];
const beside = rod.map(([x, y, z]) => [x + 10, y, z]);

const verdicts = [fitSphere, fitBox, fitCapsule].map((fit) => {
  const [a, b] = [fit(rod), fit(beside)];
  return intersects(a.shape, a.pose, b.shape, b.pose);
});
console.log(verdicts.join(' ')); // true false false

const volume = (box: Float64Array): number =>
  Math.round((box[3] - box[0]) * (box[4] - box[1]) * (box[5] - box[2]));
console.log(volume(aabbFromPoints(createAabb(), rod))); // 44376
console.log(volume(fitBox(rod).shape.bounds(createAabb(), createPose()))); // 540

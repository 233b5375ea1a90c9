// Bounding volumes. They can only say "maybe", and a tighter one says it less often.
import { aabbFromPoints, createAabb, createPose } from '@carom/math/2d';
import { intersects } from '@carom/narrow-phase-sat/2d';
import { fitBox, fitCapsule, fitCircle, polygon } from '@carom/shapes/2d';

// Two diagonal rods, side by side.
const rod = [0, 1, 1, 0, 21, 20, 20, 21];
const beside = rod.map((value, i) => (i % 2 === 0 ? value + 6 : value));

const verdicts = [fitCircle, fitBox, fitCapsule].map((fit) => {
  const [a, b] = [fit(rod), fit(beside)];
  return intersects(a.shape, a.pose, b.shape, b.pose);
});
const origin = createPose();

// Their circles overlap, while their boxes, their capsules and the rods themselves do not.
console.log(verdicts.join(' ')); // true false false
console.log(intersects(polygon({ points: rod }), origin, polygon({ points: beside }), origin)); // false

// A rod's AABB has eleven times the area of its oriented box.
const area = ([minX, minY, maxX, maxY]: Float64Array): number => Math.round((maxX - minX) * (maxY - minY));
console.log(area(aabbFromPoints(createAabb(), rod))); // 441
console.log(area(fitBox(rod).shape.bounds(createAabb(), origin))); // 40

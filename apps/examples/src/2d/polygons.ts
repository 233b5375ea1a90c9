// Polygon against polygon: make one from points, pivot it at its centre, move it, and push it free.
import { contact, createContact, createPose } from '@carom/narrow-phase-sat/2d';
import { centroid, polygon } from '@carom/shapes/2d';

const points = [
  [0, 0],
  [60, 0],
  [30, 90],
];
const [x, y] = centroid([0, 0], points);
const ship = polygon({ points: points.map((corner) => [corner[0] - x, corner[1] - y]) });
const rock = polygon({ points: [100, 0, 200, 0, 220, 100, 100, 140] });

// A quarter turn points its nose, 60 from the pivot, along +x.
const pose = createPose([50, 50], -Math.PI / 2);
const found = createContact();
if (contact(found, ship, pose, rock, createPose())) {
  for (const axis of [0, 1]) pose.position[axis] += found.normal[axis] * found.distance;
}

console.log(pose.position.map(Math.round).join(' ')); // 40 50

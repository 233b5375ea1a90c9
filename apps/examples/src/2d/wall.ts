// Any shape against a wall. A half-space has no far side, so nothing can tunnel through it.
import { contact, createContact, createPose } from '@carom/queries/2d';
import { box, circle, ellipse, halfSpace } from '@carom/shapes/2d';

// Solid where x ≥ 100.
const wall = halfSpace({ normal: [-1, 0] });
const wallPose = createPose([100, 0]);

const shapes = [circle({ radius: 8 }), box({ halfExtents: [10, 3] }), ellipse({ radii: [12, 4] })];
const found = createContact();
const depths = shapes.map((shape) =>
  contact(found, shape, createPose([95, 40]), wall, wallPose) ? -found.distance : 0,
);

console.log(depths.join(' ')); // 3 5 7

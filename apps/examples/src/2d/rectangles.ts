// Rotated rectangle against rotated rectangle, by their four separating axes.
import { contact, createContact, createPose, intersects } from '@carom/narrow-phase-sat/2d';
import { box } from '@carom/shapes/2d';

const square = box({ halfExtents: [1, 1] });
const here = createPose([0, 0]);
const upright = createPose([2.2, 0]);
const onItsCorner = createPose([2.2, 0], Math.PI / 4);

console.log(intersects(square, here, square, upright)); // false

// Turned, its corner reaches √2 from its centre, and so 1 + √2 − 2.2 into the other.
const found = createContact();
console.log(contact(found, square, here, square, onItsCorner)); // true
console.log(found.distance.toFixed(3)); // -0.214

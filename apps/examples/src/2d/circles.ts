// Circles, rectangles and points against one another, each in closed form.
import { createPose, intersects } from '@carom/narrow-phase-sat/2d';
import { box, circle, point } from '@carom/shapes/2d';

const ball = circle({ radius: 5 });
const crate = box({ halfExtents: [4, 2] });
const dot = point();
const origin = createPose();

// Circle and circle: the centres are 10 apart, so they just touch.
console.log(intersects(ball, origin, ball, createPose([6, 8]))); // true

// Circle and rectangle: their bounds overlap, but the nearest corner, (4, 4), is more than 5 away.
console.log(intersects(ball, origin, crate, createPose([8, 6]))); // false

// Circle and point.
console.log(intersects(ball, origin, dot, createPose([3, 4]))); // true

// Rectangle and point, before and after a quarter turn.
console.log(intersects(crate, origin, dot, createPose([0, 3]))); // false
console.log(intersects(crate, createPose([0, 0], Math.PI / 2), dot, createPose([0, 3]))); // true

// A narrow phase of your own in a World. This one is a closed form for the balls of a billiard table.
import { type Contact, createContact, createPose, type NarrowPhase, type ReadonlyPose } from '@carom/core';
import { buildManifold } from '@carom/core/kit';
import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
import { box, sphere } from '@carom/shapes';
import { World } from '@carom/world';
import { vec3 } from 'gl-matrix';

const ball = sphere({ radius: 1 });
const scratch = createContact();
let answered = 0;

/** Overwrites every field, in world space, with a unit normal from A to B even where the centres coincide. */
function measure(out: Contact, { position: a }: ReadonlyPose, { position: b }: ReadonlyPose): Contact {
  const apart = vec3.distance(a, b);
  if (apart === 0) vec3.set(out.normal, 1, 0, 0);
  else vec3.scale(out.normal, vec3.subtract(out.normal, b, a), 1 / apart);
  vec3.scaleAndAdd(out.pointA, a, out.normal, ball.radius);
  vec3.scaleAndAdd(out.pointB, b, out.normal, -ball.radius);
  out.distance = apart - 2 * ball.radius;
  out.partA = out.partB = -1;
  out.converged = true;
  answered++;
  return out;
}

const billiards: NarrowPhase = {
  supports: (a, b) => a === ball && b === ball,
  contact: (out, _a, poseA, _b, poseB, options) =>
    measure(out, poseA, poseB).distance <= (options?.maxDistance ?? 0),
  intersects: (...pair) => billiards.contact(scratch, ...pair),
  manifold: (out, ...pair) => billiards.contact(scratch, ...pair) && buildManifold(out, scratch, ...pair),
};

// The first phase that supports a pair answers, so GJK/EPA takes the cushion.
const world = new World({ narrowPhases: [billiards, gjkEpa] });
world.add({ shape: box({ halfExtents: [1, 1, 20] }), static: true });
world.add({ shape: ball, pose: createPose([1.5, 0, 0]) });
world.add({ shape: ball, pose: createPose([3.25, 0, 0]) });

const contacts = world.update().map(({ a, b, distance }) => `${a}-${b} at ${distance.toFixed(2)}`);
console.log(contacts.join(', ')); // 0-1 at -0.50, 1-2 at -0.25
console.log(answered); // 1

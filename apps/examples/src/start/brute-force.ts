import { createPose } from '@carom/math';
import { contact, createContact } from '@carom/narrow-phase-gjk-epa';
import type { BodyContact, World } from '@carom/world';

/** No shape of the swarm reaches farther than 1.13 from its origin: half the diagonal of a cube of 1.3. */
const REACH = 2 * 1.13;
const DEPTH_TOLERANCE = 1e-9;

/** Tests every pair of bodies, with no broad phase, closed form or cache, and counts what the world got wrong. */
export function compareWithBruteForce(
  world: World,
  contacts: readonly BodyContact[],
): { expected: number; differences: number } {
  const reported = new Map(contacts.map(({ a, b, distance }) => [`${a} ${b}`, distance]));
  const poses = Array.from({ length: world.size }, (_, id) => world.getPose(createPose(), id));
  const centres = Float64Array.from(poses.flatMap(({ position }) => [...position]));
  const found = createContact();
  let expected = 0;
  let differences = 0;
  for (let a = 0; a < poses.length; a++) {
    for (let b = a + 1; b < poses.length; b++) {
      const x = centres[3 * a] - centres[3 * b];
      const y = centres[3 * a + 1] - centres[3 * b + 1];
      const z = centres[3 * a + 2] - centres[3 * b + 2];
      if (x * x + y * y + z * z > REACH * REACH) continue;
      if (!contact(found, world.getShape(a), poses[a], world.getShape(b), poses[b])) continue;
      expected++;
      const miss = Math.abs((reported.get(`${a} ${b}`) ?? Infinity) - found.distance);
      if (miss > DEPTH_TOLERANCE) differences++;
      reported.delete(`${a} ${b}`);
    }
  }
  return { expected, differences: differences + reported.size };
}

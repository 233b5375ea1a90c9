import { describe, expect, it } from 'vitest';
import { Course } from './course.js';
import map from './platformer.json';

const STILL = { steering: [0, 0] };

/** A short walk, and three jumps, by the seconds between which a direction is held. */
const TRIES = [-1, 1].flatMap((way) => [
  { way, jump: false, from: 0, until: 0.13 },
  { way, jump: true, from: 0, until: 2 },
  { way, jump: true, from: 0.2, until: 2 },
  { way, jump: true, from: 0, until: 0.27 },
]);

/** Makes each try from each footing that an earlier one has reached, at the time that it did. */
function explore(course, frame) {
  const { walker } = course;
  const [reached, footings] = [new Set(), new Set()];
  const spots = [{ position: [...walker.hero.pose.position], time: 0 }];
  for (const { position, time } of spots) {
    for (const { way, jump, from, until } of TRIES) {
      walker.place(position);
      course.time = time;
      for (let step = 0, now = 0; now < 1.5; now = ++step * frame) {
        const steering = [now >= from && now < until ? way : 0, 0];
        const move = course.update({ steering, jump: jump && step === 0 }, frame);
        if (!move.grounded) continue;
        reached.add(`body ${move.groundBody}`);
        for (const { body, part, normal } of move.contacts)
          if (body === course.ground.id && normal[1] > 0.7) reached.add(`tile ${part}`);
        if (now < 0.13) continue;
        // Footings differ by a tile, and on what moves by a second too.
        const when = move.groundBody === course.ground.id ? 0 : course.time % 6;
        const footing = [2 * move.position[0], move.position[1], when].map(Math.floor).join();
        if (!footings.has(footing)) spots.push({ position: [...move.position], time: course.time });
        footings.add(footing);
        break;
      }
    }
  }
  return reached;
}

describe.each([20, 60, 144])('at %i frames a second', (rate) => {
  const frame = 1 / rate;

  it('lets the avatar reach the top of every tile, the lift, the seesaw and every gem', () => {
    const course = new Course();
    const reached = explore(course, frame);
    const tiles = map.layers[0].data!;
    const tops = tiles.flatMap((gid, tile) => (gid !== 0 && tiles[tile - map.width] === 0 ? [tile] : []));
    expect(tops.length).toBeGreaterThan(20);
    // The avatar is wider than a tile, so a neighbour may be the one that holds it.
    expect(tops.filter((tile) => ![-1, 0, 1].some((side) => reached.has(`tile ${tile + side}`)))).toEqual([]);
    expect([course.lift, course.seesaw].filter(({ id }) => !reached.has(`body ${id}`))).toEqual([]);
    expect([course.found.size, course.gems.length]).toEqual([7, 7]);
  });

  it('ends a jump at a ceiling', () => {
    const course = new Course();
    // On the hill, under a platform that leaves it 0.6 to rise.
    course.walker.place([4, 1.952]);
    expect(course.update(STILL, frame).grounded).toBe(true);
    course.walker.jump();
    const ceilings = Array.from({ length: 0.4 * rate }, () => course.update(STILL, frame).onCeiling);
    expect(ceilings.filter(Boolean)).toHaveLength(1);
    expect(course.update(STILL, frame).grounded).toBe(true);
  });
});

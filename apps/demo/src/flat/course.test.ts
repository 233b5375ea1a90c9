import { expect, it } from 'vitest';
import { createPose } from '@carom/world/2d';
import { Course } from './course.js';
import map from './platformer.json';

const FRAME = 1 / 60;

it('lets the avatar reach the top of every tile, the lift and the seesaw', () => {
  const course = new Course();
  const { hero, walker } = course;
  const reached = new Set<string>();
  const spots = [{ position: [...hero.pose.position], time: 0 }];
  // From each new footing it tries a short walk and a few jumps, each way.
  for (const { position, time } of spots) {
    for (const [right, jumps, from, until] of [-1, 1].flatMap((way) => [
      [way, 0, 0, 8],
      [way, 1, 0, 99],
      [way, 1, 12, 99],
      [way, 1, 0, 16],
    ])) {
      hero.setPose(createPose(position));
      course.time = time;
      walker.follow({ grounded: true, onCeiling: false });
      walker.wantsJump = jumps > 0;
      for (let frame = 0; frame < 90; frame++) {
        const move = course.update(FRAME, frame >= from && frame < until ? right : 0);
        if (!move.grounded || frame < 8) continue;
        const footing =
          move.groundBody > 0 ? `body ${move.groundBody}` : `tile ${[...move.contacts].at(-1)!.part}`;
        if (!reached.has(footing)) spots.push({ position: [...hero.pose.position], time: course.time });
        reached.add(footing);
        break;
      }
    }
  }
  const tiles = map.layers[0].data!;
  const tops = tiles.flatMap((gid, tile) => (gid !== 0 && tiles[tile - map.width] === 0 ? [tile] : []));
  // The avatar is wider than a tile, so either of two may be the one that holds it.
  const missed = tops.filter((tile) => ![-1, 0, 1].some((side) => reached.has(`tile ${tile + side}`)));
  expect([tops.length > 20, missed, reached.has('body 1'), reached.has('body 2')]).toEqual([
    true,
    [],
    true,
    true,
  ]);
});

it('ends a jump at a ceiling', () => {
  const course = new Course();
  // On the hill, under a platform that leaves it 0.6 to rise.
  course.hero.setPose(createPose([-7.25, 3.452]));
  expect(course.update(FRAME, 0).grounded).toBe(true);
  course.walker.wantsJump = true;
  const ceilings = Array.from({ length: 30 }, () => course.update(FRAME, 0).onCeiling);
  expect(ceilings.filter(Boolean)).toHaveLength(1);
  expect(course.update(FRAME, 0).grounded).toBe(true);
});

import { AMBER, SLATE, TEAL } from '../palette.js';
import type { Exhibit } from '../scene.js';
import { readKeys } from '../ui/keys.js';
import type { Panel } from '../ui/panel.js';
import { show } from '../vectors.js';
import { CORNER, Course } from './course.js';
import { Figure, pointOf } from './figure.js';

/** An avatar on a map from Tiled, which catches on no joint between tiles. */
export function createPlatformer(panel: Panel): Exhibit {
  const course = new Course();
  const { walker, hero, ground, platforms } = course;
  const map = new Figure(ground.shape, ground.pose.position, SLATE);
  const movers = [
    ...platforms.map((body) => ({ body, figure: new Figure(body.shape, body.pose.position, TEAL) })),
    { body: hero, figure: new Figure(hero.shape, hero.pose.position, AMBER) },
  ];

  panel.heading('Tile map');
  panel.note(
    'Walk with A and D or the arrows, jump with Space, and drop through a thin ledge with S. Or tap where to go.',
  );
  panel.buttons({
    Left: () => (walker.goal = [CORNER[0], 0]),
    Jump: () => (walker.wantsJump = true),
    Drop: () => (walker.wantsDrop = true),
    Right: () => (walker.goal = [0, 0]),
  });
  const showPosition = panel.readout('Avatar', AMBER);

  return {
    update(seconds): void {
      const { right, forward, jump } = readKeys();
      walker.wantsJump ||= jump || forward > 0;
      walker.wantsDrop ||= forward < 0;
      course.update(seconds, right);
      showPosition(show(hero.pose.position));
    },
    tap(ray): void {
      walker.goal = pointOf(ray);
      walker.wantsJump = walker.goal[1] > hero.pose.position[1] + 1;
    },
    draw(sketch): void {
      map.draw(sketch);
      for (const { body, figure } of movers) {
        figure.pose.position.set(body.pose.position);
        figure.pose.rotation.set(body.pose.rotation);
        figure.draw(sketch, 0.9);
      }
      sketch.captions.push({ text: 'An avatar on a Tiled map', at: [-6, 10.7] });
    },
  };
}

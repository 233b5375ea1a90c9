import { Figure, pointOf } from '../flat/figure.js';
import { Camera } from '../gl/camera.js';
import { AMBER, CORAL, SLATE, TEAL, VIOLET } from '../palette.js';
import type { Scene } from '../scene.js';
import { Controls, fromTheSide } from '../ui/controls.js';
import type { Panel } from '../ui/panel.js';
import { show } from '../vectors.js';
import { Course, isLedge, SIZE } from './course.js';

const [WIDTH, HEIGHT] = SIZE;
const MARGIN = 0.2;

/** An avatar on a map from Tiled, which catches on no joint between tiles. */
export function createPlatformerScene(panel: Panel): Scene {
  const controls = new Controls(fromTheSide('Drop'));
  const course = new Course();
  const { walker, ground, lift, seesaw, gems, found } = course;
  const { hero } = walker;
  const tiles = new Figure(ground.shape, ground.pose, SLATE, (tile) => !isLedge(tile));
  const ledges = new Figure(ground.shape, ground.pose, VIOLET, isLedge);
  const platforms = [lift, seesaw].map(({ shape, pose }) => new Figure(shape, pose, TEAL));
  const jewels = gems.map(({ id, shape, pose }) => ({ id, figure: new Figure(shape, pose, CORAL) }));
  const avatar = new Figure(hero.shape, hero.pose, AMBER);

  panel.heading('A platformer on a Tiled map');
  panel.note('The map is read as the Tiled editor saves it. The avatar catches on no joint between tiles.');
  const showGems = panel.readout('Gems', CORAL);
  const showPosition = panel.readout('Position', AMBER);
  const showGround = panel.readout('Stands on');
  panel.buttons({
    'Start again': () => {
      found.clear();
      walker.place();
    },
  });
  panel.heading('What is what');
  panel.legend('Tiles and slopes are one shape.', SLATE);
  panel.legend('One-way tiles let it jump up and drop down.', VIOLET);
  panel.legend('The lift and the seesaw carry it.', TEAL);
  panel.legend('Gems are sensors, and block nothing.', CORAL);

  const names = new Map([
    [ground.id, 'the map'],
    [lift.id, 'the lift'],
    [seesaw.id, 'the seesaw'],
  ]);
  const target = [WIDTH / 2, HEIGHT / 2, 0];

  return {
    camera: new Camera({ target, radius: HEIGHT / 2 + MARGIN, aspect: WIDTH / HEIGHT, isFlat: true }),
    hint: 'Collect every gem.',

    update(seconds): void {
      const { right, jump, down } = controls.read();
      const { groundBody } = course.update({ steering: [right, 0], jump, drop: down }, seconds);
      showGems(`${found.size} of ${gems.length}`);
      showPosition(show(hero.pose.position));
      showGround(names.get(groundBody) ?? 'nothing');
    },

    tap(ray): void {
      walker.goal = pointOf(ray);
      if (walker.goal[1] > hero.pose.position[1] + 1) walker.jump();
    },

    draw(sketch): void {
      tiles.draw(sketch);
      for (const figure of [ledges, ...platforms, avatar]) figure.draw(sketch, 0.9);
      for (const { id, figure } of jewels) if (!found.has(id)) figure.draw(sketch, 0.9);
      if (found.size === gems.length)
        sketch.captions.push({ text: 'That is all of them!', at: [WIDTH / 2, HEIGHT - 1.2] });
    },

    dispose: () => controls.dispose(),
  };
}

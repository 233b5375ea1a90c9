import { chain } from '@carom/concave/2d';
import { box } from '@carom/shapes/2d';
import { Character, createPose, World } from '@carom/world/2d';
import { Figure, pointOf } from '../flat/figure.js';
import { AMBER, SLATE, STONE } from '../palette.js';
import type { Exhibit } from '../scene.js';
import { Controls, fromTheSide } from '../ui/controls.js';
import type { Panel } from '../ui/panel.js';
import { addScaled, show, subtract, type Vector } from '../vectors.js';
import { Walker } from '../walker.js';
import { Earth, EARTH_SIZE } from './earth.js';
import { PIXEL_SIZE, Sprite } from './sprite.js';

const [WIDTH, HEIGHT] = EARTH_SIZE;
const CORNER = [-WIDTH / 2, -HEIGHT];
const START = [-9, -2];
const DIGGER = box({ halfExtents: [0.3, 0.45] });
/** The sides and the bottom, which cannot be dug. */
const TUB = [
  [0, HEIGHT],
  [0, 0],
  [WIDTH, 0],
  [WIDTH, HEIGHT],
].map((point) => addScaled(point, CORNER, 1));

const inEarth = (point: Vector): number[] => subtract(point, CORNER);

/** Ground that is dug pixel by pixel, and a digger whose world follows it with no further call. */
export function createGround(panel: Panel): Exhibit {
  const controls = new Controls(fromTheSide('Dig'));
  const earth = new Earth();
  const ground = new Sprite(earth.mask, CORNER, SLATE);
  const world = new World();
  world.add({ shape: earth.mask, pose: ground.pose, static: true });
  world.add({ shape: chain({ points: TUB }), static: true });
  const hero = new Character(world, { shape: DIGGER, pose: createPose(START), stepHeight: 2.5 * PIXEL_SIZE });
  const walker = new Walker(hero);
  const digger = new Figure(DIGGER, hero.pose, AMBER);

  panel.heading('Diggable ground');
  panel.note(
    'The ground is one mask. The digger’s world follows each pixel that is cleared. Hold Dig as you walk to make a tunnel.',
  );
  const showPosition = panel.readout('Position', AMBER);
  const showDug = panel.readout('Pixels dug', SLATE);
  panel.buttons({
    'Fill it in': () => {
      earth.refill();
      walker.place();
    },
  });

  return {
    update(seconds): void {
      const { right, jump, down } = controls.read();
      if (down) earth.dig(addScaled(inEarth(hero.pose.position), right ? [right, 0.7] : [0, -1], 0.5));
      walker.step({ steering: [right, 0], jump }, seconds);
      showPosition(show(hero.pose.position));
      showDug(earth.dug.length);
    },
    grab(ray) {
      let last = inEarth(pointOf(ray));
      if (last.some((x, axis) => x < 0 || x > EARTH_SIZE[axis])) return undefined;
      earth.dig(last);
      return (next) => earth.dig(last, (last = inEarth(pointOf(next))));
    },
    draw(sketch): void {
      ground.draw(sketch);
      TUB.slice(1).forEach((point, i) => sketch.glass.line(TUB[i], point, STONE, 3));
      digger.draw(sketch, 1);
      sketch.captions.push({ text: 'Ground that can be dug', at: [0, -0.6] });
    },
    dispose: () => controls.dispose(),
  };
}

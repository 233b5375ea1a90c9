import { massProperties } from '@carom/concave/2d';
import { box } from '@carom/shapes/2d';
import { Character, createPose, World } from '@carom/world/2d';
import { Figure, pointOf } from '../flat/figure.js';
import { AMBER, SLATE } from '../palette.js';
import type { Exhibit } from '../scene.js';
import { readKeys } from '../ui/keys.js';
import type { Panel } from '../ui/panel.js';
import { addScaled, show, subtract, type Vector } from '../vectors.js';
import { Walker } from '../walker.js';
import { paint, PIXEL_SIZE, Sprite } from './sprite.js';

const [WIDTH, HEIGHT] = [184, 88];
const CORNER = [-11.5, -11];
const START = [-9, -2];
/** In pixels. */
const SPADE_RADIUS = 7;

function isEarth(x: number, y: number): boolean {
  const isCave = Math.hypot((x - 15) / 2.4, y - 3.2 - 0.4 * Math.sin(x)) < 1.3;
  return y < 7.4 + 0.9 * Math.sin(0.55 * x - 1.5) + 0.25 * Math.sin(1.3 * x) && !isCave;
}

/** Ground that is dug pixel by pixel, and a digger whose world follows it with no further call. */
export function createGround(panel: Panel): Exhibit {
  const ground = new Sprite(paint(WIDTH, HEIGHT, isEarth), CORNER, SLATE);
  const { mask } = ground;
  const shape = box({ halfExtents: [0.3, 0.45] });
  const digger = new Figure(shape, START, AMBER);
  const world = new World();
  world.add({ shape: mask, pose: ground.pose, static: true });
  const hero = new Character(world, { shape, pose: digger.pose, stepHeight: 2.5 * PIXEL_SIZE });
  const walker = new Walker();

  const pixelAt = (point: Vector): number[] => subtract(point, CORNER).map((x) => Math.floor(x / PIXEL_SIZE));

  function dig(point: Vector): void {
    const [column, row] = pixelAt(point);
    for (let y = Math.max(row - SPADE_RADIUS, 0); y < Math.min(row + SPADE_RADIUS + 1, HEIGHT); y++) {
      for (let x = Math.max(column - SPADE_RADIUS, 0); x < Math.min(column + SPADE_RADIUS + 1, WIDTH); x++) {
        if (Math.hypot(x - column, y - row) < SPADE_RADIUS) mask.setPixel(x, y, false);
      }
    }
    countPixels();
  }

  panel.heading('Diggable ground');
  panel.note('Drag through the ground to dig. Walk with A and D or the arrows, and jump with Space.');
  panel.buttons({
    Left: () => (walker.goal = [START[0], 0]),
    Jump: () => (walker.wantsJump = true),
    Dig: () => dig(addScaled(hero.pose.position, [0, -1], 0.6)),
    Right: () => (walker.goal = [-START[0], 0]),
  });
  const showPosition = panel.readout('Digger', AMBER);
  const showPixels = panel.readout('Pixels of ground', SLATE);
  const countPixels = (): void => showPixels(massProperties(mask).mass / PIXEL_SIZE ** 2);
  countPixels();

  return {
    update(seconds): void {
      const { right, forward, jump } = readKeys();
      walker.wantsJump ||= jump || forward > 0;
      walker.follow(hero.move(walker.plan(hero.pose.position, [right, 0], seconds)));
      if (hero.pose.position[1] < 2 * CORNER[1]) {
        hero.setPose(createPose(START));
        walker.follow({ grounded: true, onCeiling: false });
      }
      digger.pose.position.set(hero.pose.position);
      showPosition(show(hero.pose.position));
    },
    grab(ray) {
      const [x, y] = pixelAt(pointOf(ray));
      if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) return undefined;
      dig(pointOf(ray));
      return (next) => dig(pointOf(next));
    },
    draw(sketch): void {
      ground.draw(sketch);
      digger.draw(sketch, 1);
      sketch.captions.push({ text: 'Ground that can be dug', at: [0, -0.6] });
    },
  };
}

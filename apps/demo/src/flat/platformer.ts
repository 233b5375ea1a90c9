import { tileMap } from '@carom/concave/2d';
import { box } from '@carom/shapes/2d';
import { createMove, moveAndSlide, World } from '@carom/world/2d';
import { AMBER, SLATE } from '../palette.js';
import type { Exhibit } from '../scene.js';
import { readKeys } from '../ui/keys.js';
import type { Panel } from '../ui/panel.js';
import { show } from '../vectors.js';
import { Walker } from '../walker.js';
import { Figure, pointOf } from './figure.js';

const ROWS = [
  '##############',
  '#............#',
  '#............#',
  '#............#',
  '#..####......#',
  '#............#',
  '#........###.#',
  '#............#',
  '#............#',
  '#......#....##',
  '##############',
];
const TILE_SIZE = 0.75;
const CORNER = [-11.25, 1.5];

/** An avatar on a tile map, which catches on no seam between tiles. */
export function createPlatformer(panel: Panel): Exhibit {
  const tiles = ROWS.toReversed().flatMap((row) => Array.from(row, (tile) => Number(tile === '#')));
  const map = new Figure(tileMap({ tiles, columns: ROWS[0].length, tileSize: TILE_SIZE }), CORNER, SLATE);
  const shape = box({ halfExtents: [0.3, 0.45] });
  const avatar = new Figure(shape, [-9.5, 3.5], AMBER);
  const world = new World();
  world.add({ shape: map.shape, pose: map.pose, static: true });
  const walker = new Walker();
  const move = createMove();

  panel.heading('Tile map');
  panel.note('Walk with A and D or the arrows, and jump with Space. Or tap where to go.');
  panel.buttons({
    Left: () => (walker.goal = [CORNER[0], 0]),
    Jump: () => (walker.wantsJump = true),
    Right: () => (walker.goal = [0, 0]),
  });
  const showPosition = panel.readout('Avatar', AMBER);

  return {
    update(seconds): void {
      const { right, forward, jump } = readKeys();
      walker.wantsJump ||= jump || forward > 0;
      const translation = walker.plan(avatar.pose.position, [right, 0], move.grounded, seconds);
      moveAndSlide(move, world, shape, avatar.pose, translation, { up: [0, 1] });
      avatar.pose.position.set(move.position);
      showPosition(show(move.position));
    },
    tap(ray): void {
      walker.goal = pointOf(ray);
      walker.wantsJump = walker.goal[1] > avatar.pose.position[1] + 1;
    },
    draw(sketch): void {
      map.draw(sketch);
      avatar.draw(sketch, 1);
      sketch.captions.push({ text: 'An avatar on a tile map', at: [-6, 10.7] });
    },
  };
}

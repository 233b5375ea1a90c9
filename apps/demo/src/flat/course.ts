import { createPose, type Pose, transformed } from '@carom/concave/2d';
import { box } from '@carom/shapes/2d';
import { fromTiled, type TiledBody } from '@carom/tiled';
import { Character, type Move, World } from '@carom/world/2d';
import { Walker } from '../walker.js';
import map from './platformer.json';

/** From Tiled's pixels, with y down, to the scene, where the map's top left corner is. */
const SCALE = 1 / 32;
export const CORNER = [-11.25, 10];

function inScene({ shape, pose: { position } }: TiledBody): Pick<TiledBody, 'shape' | 'pose'> {
  return {
    shape: transformed({ shape, matrix: [SCALE, 0, 0, -SCALE, 0, 0] }),
    pose: createPose([CORNER[0] + SCALE * position[0], CORNER[1] - SCALE * position[1]]),
  };
}

/** The platformer's game: a Tiled map with slopes and one-way tiles, a lift, a seesaw and an avatar. */
export class Course {
  readonly walker = new Walker();
  readonly hero: Character;
  readonly ground: Pick<TiledBody, 'shape' | 'pose'>;
  /** The lift and the seesaw. */
  readonly platforms: (Pick<TiledBody, 'shape' | 'pose'> & { readonly id: number })[];
  private readonly world = new World();
  private readonly start: Pose;
  private readonly liftBottom: number;
  time = 0;

  constructor() {
    const { world } = this;
    const bodies = new Map(fromTiled(map).map((body) => [body.name, body]));
    const [ground, start, ...platforms] = ['ground', 'start', 'lift', 'seesaw'].map((name) =>
      inScene(bodies.get(name) as TiledBody),
    );
    world.add({ ...ground, static: true });
    this.ground = ground;
    this.start = start.pose;
    this.platforms = platforms.map((platform) => ({ ...platform, id: world.add(platform) }));
    this.liftBottom = platforms[0].pose.position[1];
    this.hero = new Character(world, { shape: box({ halfExtents: [0.3, 0.45] }), pose: this.start });
  }

  /** `right` is -1, 0 or 1. */
  update(seconds: number, right: number): Move {
    const { walker, hero, platforms } = this;
    const [lift, seesaw] = platforms;
    this.time += seconds;
    const tilt = 0.4 * Math.sin(1.3 * this.time);
    lift.pose.position[1] = this.liftBottom + 2 * (1 - Math.cos(this.time));
    seesaw.pose.rotation.set([Math.cos(tilt), Math.sin(tilt)]);
    for (const { id, pose } of platforms) this.world.setPose(id, pose);

    const move = hero.move(walker.plan(hero.pose.position, [right, 0], seconds), {
      dropThrough: walker.wantsDrop,
    });
    walker.follow(move);
    if (move.stuck) hero.setPose(this.start);
    return move;
  }
}

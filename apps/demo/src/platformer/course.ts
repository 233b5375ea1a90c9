import { createPose, transformed } from '@carom/concave/2d';
import { box, polygon } from '@carom/shapes/2d';
import { fromTiled, type TiledBody } from '@carom/tiled';
import { Character, createIdList, World } from '@carom/world/2d';
import { type Intent, Walker } from '../walker.js';
import map from './platformer.json';

type Placed = Pick<TiledBody, 'shape' | 'pose'>;
export type Body = Placed & { readonly id: number };

/** From Tiled's pixels, with y down, to the scene, where the map's bottom left corner is the origin. */
const SCALE = 1 / 32;
export const SIZE = [map.width * map.tilewidth * SCALE, map.height * map.tileheight * SCALE];

const AVATAR = box({ halfExtents: [0.3, 0.45] });
const GEM = polygon({ points: [0.15, 0, 0, 0.22, -0.15, 0, 0, -0.22] });
const LEDGE_GID = 5;

export const isLedge = (tile: number): boolean => map.layers[0].data?.[tile] === LEDGE_GID;

function inScene({ shape, pose: { position } }: TiledBody): Placed {
  return {
    shape: transformed({ shape, matrix: [SCALE, 0, 0, -SCALE, 0, 0] }),
    pose: createPose([SCALE * position[0], SIZE[1] - SCALE * position[1]]),
  };
}

/** The platformer's game: a Tiled map with slopes and one-way tiles, a lift, a seesaw, gems and an avatar. */
export class Course {
  readonly walker: Walker<Character>;
  readonly ground: Body;
  readonly lift: Body;
  readonly seesaw: Body;
  readonly gems: Body[];
  /** The ids of the gems that the avatar has touched. */
  readonly found = new Set<number>();
  time = 0;
  private readonly world = new World();
  private readonly touched = createIdList();
  private readonly liftBottom: number;

  constructor() {
    const { world } = this;
    const bodies = fromTiled(map);
    const named = (name: string): Placed[] => bodies.filter((body) => body.name === name).map(inScene);
    const add = (body: Placed, options = {}): Body => ({ ...body, id: world.add({ ...body, ...options }) });
    this.ground = add(named('ground')[0], { static: true });
    this.lift = add(named('lift')[0]);
    this.seesaw = add(named('seesaw')[0]);
    this.gems = named('gem').map(({ pose }) => add({ shape: GEM, pose }, { sensor: true }));
    this.liftBottom = this.lift.pose.position[1];
    this.walker = new Walker(new Character(world, { shape: AVATAR, pose: named('start')[0].pose }));
  }

  update(intent: Intent, seconds: number): ReturnType<Walker<Character>['step']> {
    const { world, walker, lift, seesaw } = this;
    this.time += seconds;
    const tilt = 0.4 * Math.sin(1.3 * this.time);
    lift.pose.position[1] = this.liftBottom + 2 * (1 - Math.cos(this.time));
    seesaw.pose.rotation.set([Math.cos(tilt), Math.sin(tilt)]);
    for (const { id, pose } of [lift, seesaw]) world.setPose(id, pose);

    const move = walker.step(intent, seconds);
    const touched = [...world.overlaps(this.touched, AVATAR, walker.hero.pose, { sensors: true })];
    for (const { id } of this.gems) if (touched.includes(id)) this.found.add(id);
    return move;
  }
}

import { type ConvexShape, createPose, type Polytope, type Pose } from '@carom/core';
import { box } from '@carom/shapes';
import type { World } from '@carom/world';
import { type Geometry, polytopeGeometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { type Color, faded, TEAL, VIOLET } from '../palette.js';
import { addScaled, subtract } from '../vectors.js';

export const LIFT = [6.8, 0, -3];
export const TURNTABLE = [-0.4, 0.1, 6.1];
export const LEDGE = [-2.6, 1.5, 3];

const LIFT_RISE = 1.8;
const LEDGE_HALF = [0.9, 0.05, 0.7];

interface Platform {
  id: number;
  pose: Pose;
  geometry: Geometry;
  color: Color;
}

/** A lift to the terrace, a turntable, and a ledge to jump up through. */
export class Platforms {
  private readonly world: World;
  private readonly lift: Platform;
  private readonly turntable: Platform;
  private readonly ledge: Platform;
  private time = 0;

  constructor(world: World) {
    this.world = world;
    this.lift = this.add(box({ halfExtents: [0.9, 0.1, 0.95] }), LIFT, TEAL);
    this.turntable = this.add(box({ halfExtents: [1.2, 0.1, 1.2] }), TURNTABLE, TEAL);
    this.ledge = this.add(box({ halfExtents: LEDGE_HALF }), LEDGE, faded(VIOLET, 0.5));
    world.setOptions(this.ledge.id, { oneWay: [0, 1, 0] });
  }

  update(seconds: number): void {
    const { world, lift, turntable } = this;
    this.time += seconds;
    // It waits a while at each end.
    const height = Math.min(1, Math.max(0, 0.5 - 0.7 * Math.cos(this.time)));
    lift.pose.position[1] = LIFT_RISE * height - 0.08;
    turntable.pose.rotation.set([0, Math.sin(0.4 * this.time), 0, Math.cos(0.4 * this.time)]);
    for (const { id, pose } of [lift, turntable]) world.setPose(id, pose);
  }

  draw({ opaque, glass, captions }: Sketch): void {
    for (const { geometry, pose, color } of [this.lift, this.turntable, this.ledge])
      (color[3] < 1 ? glass : opaque).solid(geometry, pose, color);
    // Legs, which block nothing, show how high the ledge is.
    glass.box(
      [...subtract(LEDGE, LEDGE_HALF).with(1, 0), ...addScaled(LEDGE, LEDGE_HALF, 1)],
      faded(VIOLET, 0.6),
    );
    captions.push(
      { text: 'Lift', at: [LIFT[0], 0, LIFT[2] + 1.7] },
      { text: 'Turntable', at: [TURNTABLE[0], 0, TURNTABLE[2] + 2.5] },
      { text: 'One-way ledge', at: [LEDGE[0], 0, LEDGE[2] + 1.1] },
    );
  }

  private add(shape: ConvexShape, position: number[], color: Color): Platform {
    const pose = createPose(position);
    const geometry = polytopeGeometry(shape.polytope as Polytope);
    return { id: this.world.add({ shape, pose }), pose, geometry, color };
  }
}

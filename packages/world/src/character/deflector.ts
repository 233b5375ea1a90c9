import type { Dimension } from '@carom/core';
import type { Mover } from './mover.js';
import { NEGLIGIBLE, Planes } from './planes.js';
import { add, addScaled, by, copy, dot, length, normalize, reject, scale } from './vectors.js';

/** A climb keeps all of the level distance up to 45°. On steeper ground it is no faster than it is there. */
const MAX_CLIMB_SPEED = Math.SQRT2;

/** Turns a motion aside from the surfaces that it touches: up gentle ground, but never up a steep slope. */
export class Deflector<D extends Dimension> {
  readonly planes: Planes;
  private readonly mover: Mover<D>;
  /** The same surfaces, as the bounds that they set on the level part of the motion. */
  private readonly sides: Planes;
  private readonly side: Float64Array;
  private readonly level: Float64Array;

  constructor(mover: Mover<D>) {
    const dimension = mover.up.length;
    this.mover = mover;
    this.planes = new Planes(dimension);
    this.sides = new Planes(dimension);
    this.side = new Float64Array(dimension);
    this.level = new Float64Array(dimension);
  }

  deflect(motion: Float64Array): void {
    const { mover, planes, level } = this;
    if (mover.floating) return planes.clip(motion);
    reject(level, motion, mover.up);
    const ground = this.highestGround();
    if (ground !== undefined && dot(motion, ground).value < 0) this.followGround(motion, ground);
    else this.followWalls(motion, ground === undefined);
  }

  /**
   * Whether steep planes together hold a shape up, as the sides of a groove do. If so, writes the normal of
   * the ground that they amount to.
   */
  holdsUp(normal: Float64Array): boolean {
    const { mover, planes, side } = this;
    if (planes.count < 2) return false;
    scale(side, mover.up, by(-1));
    planes.clip(side);
    add(normal, mover.up, side);
    return (
      length(side).value < mover.slope[1] && length(normal).value > NEGLIGIBLE && normalize(normal, normal)
    );
  }

  /** The vertical part is whatever the ground makes it, so gravity neither slows a climb nor causes a slide. */
  private followGround(motion: Float64Array, ground: Float64Array): void {
    const { level } = this;
    const { up } = this.mover;
    this.clipLevel(ground);
    const highest = this.highestGround() ?? ground;
    addScaled(motion, level, up, by(-dot(level, highest).value / dot(up, highest).value));
    const limit = MAX_CLIMB_SPEED * length(level).value;
    if (length(motion).value > limit) scale(motion, motion, by(limit / length(motion).value));
  }

  private followWalls(motion: Float64Array, isInAir: boolean): void {
    const { planes, level, side } = this;
    const { up } = this.mover;
    const rise = dot(motion, up).value;
    this.clipLevel(undefined);
    // Turned by a wall and then by an overhang, it would back out of the corner that the two make.
    copy(side, level);
    planes.clip(side);
    if (dot(side, motion).value < rise * dot(side, up).value) level.fill(0);
    addScaled(motion, level, up, by(rise));
    planes.clip(motion);
    // The crease between a steep slope and an overhang must not lead up either.
    if (isInAir && dot(motion, up).value > Math.max(0, rise) + NEGLIGIBLE * length(motion).value) {
      scale(motion, up, by(rise));
      planes.clip(motion);
    }
  }

  /** The walkable plane that lifts the level motion most. */
  private highestGround(): Float64Array | undefined {
    const { mover, planes, level } = this;
    let ground: Float64Array | undefined;
    let highest = -Infinity;
    for (let i = 0; i < planes.count; i++) {
      const normal = planes.normals[i];
      if (!mover.isWalkable(normal)) continue;
      const rise = -dot(level, normal).value / dot(mover.up, normal).value;
      if (rise <= highest) continue;
      highest = rise;
      ground = normal;
    }
    return ground;
  }

  /**
   * Keeps the level motion out of what is too steep. On the ground, each such plane bounds it at their crease.
   * In the air a slope counts as a wall, and an overhang is left to push the motion down.
   */
  private clipLevel(ground: Float64Array | undefined): void {
    const { mover, planes, sides, side } = this;
    const { up } = mover;
    sides.count = 0;
    for (let i = 0; i < planes.count; i++) {
      const normal = planes.normals[i];
      if (mover.isWalkable(normal) || (ground === undefined && dot(normal, up).value < -NEGLIGIBLE)) continue;
      addScaled(side, normal, ground ?? up, by(-dot(normal, up).value / dot(ground ?? up, up).value));
      if (length(side).value > NEGLIGIBLE && normalize(side, side)) sides.add(side);
    }
    sides.clip(this.level);
  }
}

/** Finds room for a character's new shape, with its feet where those of the old one are. */
import type { Dimension } from '@carom/core';
import type { Controller } from './controller.js';
import { BAND } from './sweeper.js';
import { addScaled, by, scale } from './vectors.js';

export class Refit<D extends Dimension> {
  private footDepth = Infinity;
  private height = Infinity;
  /** What has moved into the old shape since its last move. That is for the next move to undo. */
  private readonly overlaps: { body: number; part: number; gap: number }[] = [];

  /** Takes the old shape, which the controller has read with no translation. */
  measure({ sweeper, desired }: Controller<D>): void {
    const { mover, state, surroundings } = sweeper;
    this.footDepth = mover.footDepth;
    this.height = mover.height;
    this.overlaps.length = 0;
    surroundings.start(desired);
    for (let i = 0; i < surroundings.count; i++) {
      const surface = surroundings.surfaces[i];
      if (surface.isBeyondSkin(state.position)) continue;
      surface.measure(state.position);
      const { body, part, gap } = surface;
      if (gap < -mover.touch) this.overlaps.push({ body, part, gap });
    }
  }

  /** Places the new shape, read likewise, and returns whether it fits. */
  fit(controller: Controller<D>): boolean {
    const { sweeper, depenetration, desired } = controller;
    const { mover, state } = sweeper;
    addScaled(state.position, state.position, mover.up, by(mover.footDepth - this.footDepth));
    this.gather(controller);
    if (depenetration.fits()) return true;
    if (mover.floating) return false;

    // A wider shape reaches into a slope, so it is set down from above. It rises too little to pass a ceiling.
    const rise = Math.min(mover.stepHeight, this.height / 2);
    addScaled(state.position, state.position, mover.up, by(rise));
    this.gather(controller);
    if (depenetration.isInside()) return false;
    scale(desired, mover.up, by(-rise));
    sweeper.sweep(desired);
    return true;
  }

  private gather({ sweeper: { surroundings }, desired }: Controller<D>): void {
    surroundings.start(desired);
    for (const { body, part, gap } of this.overlaps) {
      const surface = surroundings.surfaceOf(body, part);
      if (surface !== undefined) surface.room = gap * (1 + BAND);
    }
  }
}

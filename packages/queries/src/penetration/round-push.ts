/**
 * The shortest push among round parts in 2D, exactly, where tangents could overlook a pocket between two curves.
 *
 * It starts from no push. Whatever blocks the push at hand joins the obstacles, and the next is the shortest that
 * avoids all of those (constraint generation). The first that frees A is the answer.
 */
import type { Dimension } from '@carom/core';
import { dot } from '@carom/math/internal';
import type { Obstacles } from '../pair/space.js';
import { BLOCKED, type Clearance, EXACT_OFFSET, FREE } from './clearance.js';
import { THIN_CLEARANCE } from './exits.js';
import { OFFSET } from './plane-solver.js';
import type { WayOut } from './way-out.js';

export class RoundPush<D extends Dimension> {
  private readonly push = new Float64Array(2);
  private readonly normal = new Float64Array(2);
  private readonly obstacles: Obstacles<D>;
  private readonly clearance: Clearance<D>;

  constructor(clearance: Clearance<D>, obstacles: Obstacles<D>) {
    this.clearance = clearance;
    this.obstacles = obstacles;
  }

  /** Gives `best` the answer. Returns false if it meets any other curve or a thin part, or if its work runs out. */
  find(best: WayOut<D>): boolean {
    const { clearance, obstacles, push } = this;
    const { pair, exits, tolerance } = clearance;
    // A point is thin against every part, and so keeps the same way off each.
    const isPoint = pair.mayCross && pair.peg.extent === 0;
    if (exits.margin > 0) return false;
    obstacles.clear();
    obstacles.tolerance = tolerance;
    obstacles.padding = isPoint ? THIN_CLEARANCE * tolerance : 0;
    for (;;) {
      pair.anchor.world.directionOut(push, obstacles.point);
      const verdict = clearance.test(push);
      if (verdict === FREE) break;
      if (verdict !== BLOCKED || exits.isThin !== isPoint || !obstacles.add(pair.a, pair.b)) return false;
    }
    this.writeTangents();
    best.accept(push);
    return true;
  }

  private writeTangents(): void {
    const { obstacles, push, normal } = this;
    const { planes, pair } = this.clearance;
    planes.count = 0;
    for (let i = 0; i < obstacles.count; i++) {
      if (!obstacles.touches(i)) continue;
      pair.anchor.world.directionOut(normal, obstacles.normal);
      const at = planes.add();
      planes.rows[at] = normal[0];
      planes.rows[at + 1] = normal[1];
      planes.rows[at + 2] = 0;
      planes.rows[at + OFFSET] = dot(normal, push);
      planes.rows[at + EXACT_OFFSET] = planes.rows[at + OFFSET] - obstacles.padding;
    }
  }
}

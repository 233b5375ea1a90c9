import { OFFSET, PlaneSolver } from '@carom/queries/internal';
import { add, by, copy, dot, length, scale } from './vectors.js';

/** What is left of a motion, or of a normal, is only rounding if it is less than this fraction. */
export const NEGLIGIBLE = 1e-9;
/** How far a clipped motion may enter a plane, as a fraction of its length. */
const CLIP_TOLERANCE = 1e-12;

/** Planes that a shape is touching, which its motion may leave or follow but not enter. */
export class Planes {
  count = 0;
  /** Unit normals, facing the shape. Those past `count` are spare. */
  readonly normals: Float64Array[] = [];
  private readonly solver: PlaneSolver;

  constructor(dimension: number) {
    this.solver = new PlaneSolver(dimension);
  }

  add(normal: Float64Array): void {
    copy((this.normals[this.count++] ??= new Float64Array(normal.length)), normal);
  }

  /** Replaces a motion with the nearest that enters no plane. */
  clip(motion: Float64Array): void {
    const { normals, solver } = this;
    const size = length(motion).value;
    solver.count = 0;
    solver.tolerance = CLIP_TOLERANCE * size;
    for (let i = 0; i < this.count; i++) {
      const at = solver.add();
      for (let axis = 0; axis < motion.length; axis++) solver.rows[at + axis] = normals[i][axis];
      solver.rows[at + OFFSET] = -dot(normals[i], motion).value;
    }
    const hasRoom = solver.solve();
    add(motion, motion, solver.point);
    if (!hasRoom || length(motion).value < NEGLIGIBLE * size) scale(motion, motion, by(0));
  }
}

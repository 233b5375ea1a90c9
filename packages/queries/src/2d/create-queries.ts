import { containsPoint } from '@carom/narrow-phase-gjk-epa/2d';
import { bindQueries } from '../bind.js';
import type * as shared from '../queries.js';
import { builtIn, turning } from './dispatcher.js';
import { untransformRays } from './rays.js';

/** The 2D calls of this package, as `createQueries` returns them. */
export interface Queries extends shared.Queries<2> {}

/** Options for the 2D `createQueries`. */
export interface QueriesOptions extends shared.QueriesOptions<2> {}

/**
 * Makes the same calls over narrow phases of your choice. The first phase that has the method and supports the
 * pair answers, for the parts of composites too. If none does, the call throws `UNSUPPORTED_PAIR`.
 *
 * @example
 * ```ts
 * import { gjkEpa } from '@carom/narrow-phase-gjk-epa/2d';
 * import { sat } from '@carom/narrow-phase-sat/2d';
 * import { createPose, createQueries } from '@carom/queries/2d';
 * import { circle } from '@carom/shapes/2d';
 *
 * const { intersects } = createQueries({ narrowPhases: [sat, gjkEpa] });
 * const ball = circle({ radius: 0.5 });
 * console.log(intersects(ball, createPose(), ball, createPose([2, 0]))); // false
 * ```
 */
export function createQueries(options: QueriesOptions = {}): Queries {
  return bindQueries({ builtIn, turning, containsPoint, untransformRays }, options);
}

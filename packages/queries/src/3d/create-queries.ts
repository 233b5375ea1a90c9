import { containsPoint } from '@carom/narrow-phase-gjk-epa';
import { bindQueries } from '../bind.js';
import type { Queries, QueriesOptions } from '../queries.js';
import { builtIn, turning } from './dispatcher.js';
import { untransformRays } from './rays.js';

/**
 * Makes the same calls over narrow phases of your choice. The first phase that has the method and supports the
 * pair answers, for the parts of composites too. If none does, the call throws `UNSUPPORTED_PAIR`.
 *
 * @example
 * ```ts
 * import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
 * import { sat } from '@carom/narrow-phase-sat';
 * import { createPose, createQueries } from '@carom/queries';
 * import { sphere } from '@carom/shapes';
 *
 * const { intersects } = createQueries({ narrowPhases: [sat, gjkEpa] });
 * const ball = sphere({ radius: 0.5 });
 * console.log(intersects(ball, createPose(), ball, createPose([2, 0, 0]))); // false
 * ```
 */
export function createQueries(options: QueriesOptions = {}): Queries {
  return bindQueries({ builtIn, turning, containsPoint, untransformRays }, options);
}

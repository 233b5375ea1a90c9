import { checkRecord, type Dimension } from '@carom/core/internal';
import type { Dispatcher } from './dispatcher.js';
import type { Queries, QueriesOptions } from './queries.js';
import { castRayBatch } from './ray-batch.js';
import { findImpact } from './turning-sweep.js';

/** `createQueries`: a dispatcher's public calls as plain functions, which may be passed around singly. */
export function bindQueries<D extends Dimension>(
  builtIn: Dispatcher<D>,
  turning: Dispatcher<D>,
  options: QueriesOptions<D>,
): Queries<D> {
  checkRecord(options, 'options');
  const queries = builtIn.withPhases(options.narrowPhases);
  return {
    intersects: queries.intersects.bind(queries),
    contact: queries.contact.bind(queries),
    distance: queries.distance.bind(queries),
    closestPoint: queries.closestPoint.bind(queries),
    containsPoint: queries.containsPoint.bind(queries),
    manifolds: queries.manifolds.bind(queries),
    separate: queries.separate.bind(queries),
    castRay: queries.castRay.bind(queries),
    castRays: (castRayBatch<D>).bind(undefined, queries),
    castShape: queries.castShape.bind(queries),
    timeOfImpact: (findImpact<D>).bind(undefined, queries === builtIn ? turning : queries),
  };
}

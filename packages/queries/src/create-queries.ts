import type { Dimension } from '@carom/core';
import { checkKeys } from '@carom/math/internal';
import type { Queries, QueriesOptions } from './api.js';
import { createClashTools } from './clash/clash-tools.js';
import type { Dispatcher } from './dispatcher.js';

/** The public calls as plain functions, which may be passed around singly. */
export function bindQueries<D extends Dimension>(
  builtIn: Dispatcher<D>,
  options: QueriesOptions<D>,
): Queries<D> {
  checkKeys(options, ['narrowPhases'], 'options');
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
    castRays: queries.castRays.bind(queries),
    castShape: queries.castShape.bind(queries),
    timeOfImpact: queries.timeOfImpact.bind(queries),
    ...createClashTools(queries),
  };
}

import type { Shape } from '@carom/core/2d';
import { shapeFromJSON as convexFromJSON } from '@carom/shapes/2d';
import { readShape } from '../json.js';
import { compound } from './compound/compound.js';
import { pixelMask } from './mask/pixel-mask.js';
import { chain } from './polygon/chain.js';
import { concavePolygon } from './polygon/concave-polygon.js';
import { region } from './polygon/region.js';
import { tileMap } from './tile-map/tile-map.js';
import { transformed } from './transformed/transformed.js';

/**
 * Makes any 2D shape, concave or convex, from its JSON: the record that its factory takes, with `type` added.
 *
 * @param record - Parsed JSON. It is checked, so it may come from anywhere.
 * @example
 * ```ts
 * import { chain, shapeFromJSON } from '@carom/concave/2d';
 *
 * const text = JSON.stringify(chain({ points: [0, 0, 40, 10, 80, 5] }));
 * console.log(shapeFromJSON(JSON.parse(text)).type); // chain
 * ```
 */
export function shapeFromJSON(record: unknown): Shape {
  return readShape(record, {
    convex: convexFromJSON,
    composites: { chain, compound, concavePolygon, pixelMask, region, tileMap, transformed },
  });
}

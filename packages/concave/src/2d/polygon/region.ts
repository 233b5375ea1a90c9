import { CaromError, type CompositeShape, type PointLayout, type Points } from '@carom/core/2d';
import { checkKeys, invalid, isList, readPoints } from '@carom/math/internal';
import { Area } from './area.js';
import { arrange, type Rings } from './arrangement.js';
import { decompose, type Decomposition } from './convex-parts.js';
import { joinRings, nestRings } from './rings.js';

/** What {@link region} takes. */
export interface RegionOptions extends PointLayout {
  /**
   * Any number of loops of points in the shape's frame, open or closed, which may cross themselves and each other.
   * A GeoJSON Polygon's `coordinates` fit as they are, and a MultiPolygon's after `flat()`. Altitudes are dropped.
   */
  readonly rings: readonly Points[];
  /**
   * Which points are inside, as in SVG. With `'evenodd'`, the default, those that the rings wind round an odd number
   * of times. With `'nonzero'`, those where the turns one way and the other do not cancel.
   */
  readonly fillRule?: 'evenodd' | 'nonzero' | undefined;
}

const KEYS = ['rings', 'fillRule', 'stride', 'offset'] as const;

/** A few thousand points in no order cross millions of times, and each crossing makes about one part. */
const MAX_CROSSINGS = 500_000;

const FILL_RULES = {
  evenodd: (winding: number): boolean => winding % 2 !== 0,
  nonzero: (winding: number): boolean => winding !== 0,
};

class Region extends Area {
  readonly type = 'region';
  private readonly fillRule: string;

  constructor(rings: Rings, decomposition: Decomposition, fillRule: string) {
    super(rings, decomposition);
    this.fillRule = fillRule;
  }

  toJSON(): object {
    return { type: this.type, rings: nestRings(this.rings), fillRule: this.fillRule };
  }
}

function readRing(ring: unknown, index: number, layout: PointLayout): Float64Array {
  if (isList(ring) && ring.length === 0) return new Float64Array(0);
  const points = Array.isArray(ring) ? ring.map(dropAltitude) : ring;
  return readPoints(points, 2, `rings[${index}]`, layout);
}

function dropAltitude(point: unknown): unknown {
  return Array.isArray(point) && point.length === 3 && typeof point[2] === 'number'
    ? point.slice(0, 2)
    : point;
}

/**
 * Makes the solid that any rings enclose under a fill rule: a lasso, a glyph, or a country with its islands and lakes.
 * What has no area is left out, so a region may be empty. It takes O((n + k) log n) for n points and k crossings, of
 * which there may be 500,000.
 *
 * @example
 * ```ts
 * import { massProperties, region } from '@carom/concave/2d';
 *
 * const bowTie = region({ rings: [[0, 0, 4, 4, 4, 0, 0, 4]] });
 * console.log(bowTie.partCount, massProperties(bowTie).mass); // 2 8
 * ```
 */
export function region(options: RegionOptions): CompositeShape {
  checkKeys(options, KEYS, 'options', 'region');
  const { fillRule = 'evenodd' } = options;
  if (fillRule !== 'evenodd' && fillRule !== 'nonzero')
    throw invalid('fillRule', "'evenodd' or 'nonzero'", fillRule);
  if (!Array.isArray(options.rings)) throw invalid('rings', 'an array of lists of points', options.rings);
  // Read as rings of one point each, these would quietly make an empty region.
  if (options.rings.length > 0 && options.rings.every(isPoint)) {
    throw invalid('rings', 'an array of lists of points (pass [points] for one ring)', options.rings);
  }
  const rings = joinRings(Array.from(options.rings, (ring, index) => readRing(ring, index, options)));
  const { vertices, excess } = arrange(rings, MAX_CROSSINGS);
  if (excess) {
    const problem = `The rings cross more than ${MAX_CROSSINGS} times`;
    throw new CaromError(
      'LIMIT_EXCEEDED',
      `${problem}. Check that each has its points in order, or simplify them.`,
    );
  }
  return new Region(rings, decompose(vertices, FILL_RULES[fillRule]), fillRule);
}

function isPoint(value: unknown): boolean {
  return isList(value) && value.length <= 3 && typeof value[0] === 'number';
}

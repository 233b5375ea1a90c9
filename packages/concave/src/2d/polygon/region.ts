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
   * The `coordinates` of a GeoJSON Polygon or MultiPolygon fit as they are. Altitudes are dropped.
   */
  readonly rings: readonly Points[] | readonly (readonly Points[])[];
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

/** Reads a ring, or the rings of one polygon of a MultiPolygon. */
function readRings(item: unknown, name: string, layout: PointLayout): Float64Array[] {
  const isPolygon = Array.isArray(item) && isList(item[0]) && typeof item[0][0] === 'object';
  return isPolygon
    ? Array.from(item, (ring, index) => readRing(ring, `${name}[${index}]`, layout))
    : [readRing(item, name, layout)];
}

function readRing(ring: unknown, name: string, layout: PointLayout): Float64Array {
  if (isList(ring) && ring.length === 0) return new Float64Array(0);
  return readPoints(Array.isArray(ring) ? ring.map(dropAltitude) : ring, 2, name, layout);
}

/** A position from a GIS may have an altitude, and a measure after that. */
function dropAltitude(point: unknown): unknown {
  return Array.isArray(point) && point.length <= 4 && typeof point[2] === 'number'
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
  const items: unknown[] = Array.from(options.rings);
  const rings = joinRings(items.flatMap((item, index) => readRings(item, `rings[${index}]`, options)));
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

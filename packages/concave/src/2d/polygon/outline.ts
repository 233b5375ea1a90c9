// Reads a polygon's outline and holes, and checks that they wind once round its inside and never round anything else.
// They may touch themselves and each other, at points or along edges, so long as they do not pass through.
import { CaromError, type PointLayout } from '@carom/core/2d';
import { invalid, readPoints } from '@carom/math/internal';
import { turnOf } from '@carom/shapes/internal';
import { arrange, type Edge, type Rings, type Vertex } from './arrangement.js';
import { decompose, type Decomposition } from './convex-parts.js';
import { joinRings } from './rings.js';

const USE_REGION = 'or use region, which takes any rings';

/** An outline, cut up. */
export interface CutOutline extends Decomposition {
  /** The two ends of each edge that has no area on either side. */
  readonly spikes: Float64Array[];
}

/** Copies an outline and then its holes, each typed in any way, or throws. */
export function readOutline(points: unknown, holes: unknown = [], layout?: PointLayout): Rings {
  if (!Array.isArray(holes)) throw invalid('holes', 'an array of outlines', holes);
  return joinRings([points, ...holes].map((list, ring) => readPoints(list, 2, nameOfRing(ring), layout)));
}

/** Returns the error for an outline that crosses itself, or has a hole astray. */
export function cutOutline(rings: Rings): CutOutline | CaromError {
  const { vertices, excess } = arrange(rings, 0, sensesOf(rings));
  if (excess?.crossing) return crossingError(rings, excess, excess.crossing);

  const isAstray = ({ winding }: Edge): boolean => winding !== 0 && winding !== 1;
  const edges = vertices.flatMap((vertex) => vertex.starting);
  const stray = edges.find(isAstray);
  if (stray) {
    // Rings that pass through each other at a vertex leave a wrong winding beside it.
    for (const vertex of vertices) {
      const meeting = [...vertex.ending, ...vertex.starting];
      if (meeting.length > 2 && meeting.some(isAstray)) return crossingError(rings, vertex, meeting);
    }
    return strayError(ringOf(rings, stray.source));
  }
  const spikes = edges
    .filter(({ winding, rise }) => winding === 0 && rise === 0)
    .map(({ tail, head }) => Float64Array.of(tail.x, tail.y, head.x, head.y));
  return { ...decompose(vertices, (winding) => winding === 1), spikes };
}

/** For each ring, -1 if it runs the wrong way: the outline should turn from +x toward +y, and a hole the other way. */
function sensesOf({ xy, starts }: Rings): number[] {
  return starts.slice(1).map((end, ring) => {
    let area = 0;
    for (let point = starts[ring] + 1; point + 1 < end; point++)
      area += turnOf(xy, starts[ring], point, point + 1);
    return area >= 0 === (ring === 0) ? 1 : -1;
  });
}

function nameOfRing(ring: number): string {
  return ring === 0 ? 'points' : `holes[${ring - 1}]`;
}

function ringOf({ starts }: Rings, point: number): number {
  return starts.findLastIndex((start) => start <= point);
}

function crossingError(rings: Rings, { x, y }: Vertex, edges: readonly Edge[]): CaromError {
  const sources = edges.map((edge) => edge.source).sort((a, b) => a - b);
  const [first, second] = [sources[0], sources[sources.length - 1]].map((point) => {
    const ring = ringOf(rings, point);
    return `edge ${point - rings.starts[ring]} of ${nameOfRing(ring)}`;
  });
  const place = [x, y].map((value) => Number(value.toPrecision(12))).join(', ');
  return new CaromError(
    'INVALID_GEOMETRY',
    `The outline crosses itself: ${first} meets ${second} at (${place}). Edge i starts at point i. Reorder its points, ${USE_REGION}.`,
  );
}

function strayError(ring: number): CaromError {
  const problem =
    ring === 0
      ? 'The outline winds twice round some area, or backward. Reorder its points'
      : `${nameOfRing(ring)} does not lie within the solid: it is outside points, or inside another hole. Make an island a shape of its own`;
  return new CaromError('INVALID_GEOMETRY', `${problem}, ${USE_REGION}.`);
}

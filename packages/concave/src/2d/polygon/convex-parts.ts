// Convex decomposition: triangles are merged while they stay convex (Hertel and Mehlhorn 1983), which leaves at most
// four times the fewest parts there could be.
import { distanceToSide, pickPoints } from '@carom/shapes/internal';
import type { ShapeGeometry } from '../../measure/types.js';
import type { Vertex } from './arrangement.js';
import { dotAt, nextInTriangle, NO_TWIN, triangulate, type Triangulation, turnAt } from './triangulate.js';

/** A corner that is reflex by less than this angle is straight but for rounding. */
const STRAIGHT = 256 * Number.EPSILON;

/** An area, cut up. */
export interface Decomposition {
  /** The corners of each convex part. */
  readonly parts: Float64Array[];
  readonly outline: ShapeGeometry;
}

export function decompose(
  vertices: readonly Vertex[],
  isInside: (winding: number) => boolean,
): Decomposition {
  const triangulation = triangulate(vertices, isInside);
  const polygons = mergeTriangles(triangulation);
  return {
    parts: polygons.map((polygon) => pickPoints(triangulation.xy, polygon, 2)),
    outline: outlineOf(triangulation),
  };
}

/** Removes each cut, longest first, if both its ends stay convex. Returns the vertices of each polygon. */
function mergeTriangles({ xy, tails, twins }: Triangulation): number[][] {
  const next = twins.map((_, edge) => nextInTriangle(edge));
  const previous = next.map(nextInTriangle);
  const cuts = Array.from(tails.keys()).filter((edge) => edge < twins[edge]);
  const lengths = new Float64Array(tails.length);
  for (const edge of cuts)
    lengths[edge] = distanceToSide(xy, tails[edge], tails[next[edge]], tails[next[edge]]);

  /** Whether the corner is convex that is left where `edge` starts, once it and its twin are gone. */
  const staysConvex = (edge: number): boolean => {
    const [before, corner, after] = [tails[previous[edge]], tails[edge], tails[next[next[twins[edge]]]]];
    return turnAt(xy, corner, after, before) > STRAIGHT * Math.min(dotAt(xy, corner, after, before), 0);
  };
  const isDone = new Uint8Array(tails.length);
  const bypass = (edge: number): void => {
    next[previous[edge]] = next[twins[edge]];
    previous[next[twins[edge]]] = previous[edge];
    isDone[edge] = 1;
  };
  for (const edge of cuts.sort((a, b) => lengths[b] - lengths[a])) {
    if (!staysConvex(edge) || !staysConvex(twins[edge])) continue;
    bypass(edge);
    bypass(twins[edge]);
  }

  return tails.flatMap((_, first) => {
    const polygon: number[] = [];
    for (let edge = first; !isDone[edge]; edge = next[edge]) {
      isDone[edge] = 1;
      polygon.push(tails[edge]);
    }
    return polygon.length > 0 ? [polygon] : [];
  });
}

function outlineOf({ xy, tails, twins }: Triangulation): ShapeGeometry {
  const ends = tails.flatMap((tail, edge) =>
    twins[edge] === NO_TWIN ? [tail, tails[nextInTriangle(edge)]] : [],
  );
  const used = [...new Set(ends)];
  const renumbered = new Uint32Array(xy.length / 2);
  used.forEach((vertex, index) => (renumbered[vertex] = index));
  return {
    positions: pickPoints(xy, used, 2),
    indices: Uint32Array.from(ends, (vertex) => renumbered[vertex]),
  };
}

import type { Polytope } from '@carom/core';
import { EDGE_SIZE, HEAD } from '@carom/core/internal/3d';
import {
  addScaled,
  cheapest,
  cross,
  directionsAround,
  lengthOf,
  pointAt,
  project,
  subtract,
  unit,
} from '../algebra.js';
import { boxAlong, TIE, tightestDirection } from '../fit/box.js';
import { pickPoints } from '../points.js';
import { convexHull } from './hull/hull.js';
import { scanVertices } from './support-vertex.js';

/** A hull with more vertices is searched by its extremes along a lattice of directions, 486 of them. */
const MAX_VERTICES = 400;
const LATTICE_STEPS = 4;

/** How many of the largest faces and longest edges suggest an axis, and how many of those are refined. */
const FACES = 48;
const EDGES = 10;
const FINALISTS = 6;
const REFINEMENTS = 4;

/** Added to each side as a share of the longest, so that flat boxes are still ranked by their area. */
const THICKNESS = 1e-9;

/** The cosine of about 45°. A direction any nearer to z is crossed with x instead, to keep its digits. */
const NEARLY_ALONG = 0.7;

export const WORLD_AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Right-handed unit axes whose y is a given unit direction. */
export function frameAround(y: number[]): number[][] {
  const x = unit(cross(y, Math.abs(y[2]) < NEARLY_ALONG ? WORLD_AXES[2] : WORLD_AXES[0]));
  return [x, y, cross(x, y)];
}

/** A hull of the points that is small enough to search over. */
export function sketchOf(cloud: Float64Array): Polytope {
  const { polytope } = convexHull(cloud);
  const { vertices } = polytope;
  if (vertices.length <= 3 * MAX_VERTICES) return polytope;
  const extremes = directionsAround(3, LATTICE_STEPS).map((way) =>
    scanVertices(vertices, Float64Array.from(way)),
  );
  return convexHull(pickPoints(vertices, extremes, 3)).polytope;
}

function largest(vectors: number[][], count: number): number[][] {
  return vectors.sort((a, b) => lengthOf(b) - lengthOf(a)).slice(0, count);
}

/** The smallest box has faces flush with the hull's faces or edges, so those suggest its axes. */
function suggestedAxes({ vertices, faceStarts, faceVertices, edges }: Polytope): number[][] {
  const vertex = (index: number): number[] => pointAt(vertices, index, 3);
  const areas = Array.from(faceStarts.subarray(1), (end, face) => {
    const [first, ...others] = Array.from(faceVertices.subarray(faceStarts[face], end), vertex);
    const spokes = others.map((corner) => subtract(corner, first));
    return spokes.slice(1).reduce((sum, spoke, i) => addScaled(sum, cross(spokes[i], spoke), 1), [0, 0, 0]);
  });
  const allEdges = Array.from({ length: edges.length / EDGE_SIZE }, (_, edge) =>
    subtract(vertex(edges[EDGE_SIZE * edge + HEAD]), vertex(edges[EDGE_SIZE * edge])),
  );
  const long = largest(allEdges, EDGES);
  const acrossTwo = long.flatMap((a, i) => long.slice(0, i).map((b) => cross(a, b)));
  return [...largest(areas, FACES), ...long, ...acrossTwo].map(unit);
}

/** The axes of a small box around a polytope. They are the world's, unless turning gains something. */
export function tightAxes(polytope: Polytope): number[][] {
  const { vertices } = polytope;
  const costOf = (axes: number[][]): number => {
    const { halfExtents } = boxAlong(vertices, axes);
    const thickness = THICKNESS * Math.max(...halfExtents);
    return halfExtents.reduce((volume, half) => volume * (half + thickness), 1);
  };
  /** The best axes that include a given one. */
  const spinAbout = (axis: number[]): number[][] => {
    const [x, y, z] = frameAround(axis);
    const [cos, sin] = tightestDirection(project(vertices, [x, z], pointAt(vertices, 0, 3)));
    const turned = unit(x.map((value, i) => cos * value + sin * z[i]));
    return [turned, y, cross(turned, y)];
  };
  const refine = (start: number[][]): number[][] => {
    let axes = start;
    for (let round = 0; round < REFINEMENTS; round++)
      axes = cheapest([axes, ...axes.map(spinAbout)], costOf, TIE);
    return axes;
  };

  const ranked = [...WORLD_AXES, ...suggestedAxes(polytope)]
    .map(spinAbout)
    .map((axes) => ({ axes, cost: costOf(axes) }))
    .sort((a, b) => a.cost - b.cost);
  return cheapest([WORLD_AXES, ...ranked.slice(0, FINALISTS).map(({ axes }) => refine(axes))], costOf, TIE);
}

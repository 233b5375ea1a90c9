import type { Model } from '@carom/model-loader';
import { hull } from '@carom/shapes';
import type { Polytope } from '@carom/core';
import { type Geometry, polytopeGeometry, polytopeModel } from '../gl/geometry.js';
import { AT_ORIGIN, type Sketch } from '../gl/sketch.js';
import { type Color, CORAL, faded, SLATE, STONE, TEAL, WHITE } from '../palette.js';

interface Block {
  model: Model;
  geometry: Geometry;
  color: Color;
}

const HALF_FLOOR = 8;
/** The middle of the low roof's underside. */
export const ROOF = [-5.2, 2.2, 5.8];

/** A block between two x and two z, whose top runs from one height at its near end to another at its far end. */
function block(xs: number[], [near, far]: number[], heights: number[], color: Color, bottom = 0): Block {
  const side = (x: number): number[] => [
    x,
    bottom,
    near,
    x,
    bottom,
    far,
    x,
    heights[0],
    near,
    x,
    heights[1],
    far,
  ];
  const polytope = hull({ points: xs.flatMap(side) }).polytope as Polytope;
  return { model: polytopeModel(polytope), geometry: polytopeGeometry(polytope), color };
}

const TOP = 1.8;
const run = (degrees: number): number => TOP / Math.tan((degrees * Math.PI) / 180);

/** Three ways up to one terrace: steps of 0.3, a slope of 25°, and one of 60° that is too steep. Then a thin wall, which carries a low roof. */
export const BLOCKS: Block[] = [
  block([-HALF_FLOOR, HALF_FLOOR], [HALF_FLOOR, -HALF_FLOOR], [0, 0], STONE, -0.4),
  block([-7, 7], [-4, -7], [TOP, TOP], SLATE),
  ...[1, 2, 3, 4, 5].map((step) =>
    block([-7, -4], [-0.6 * step - 0.4, -0.6 * step - 1], [0.3 * step, 0.3 * step], SLATE),
  ),
  block([-2.5, 0.5], [-4 + run(25), -4], [0, TOP], TEAL),
  block([2.5, 5.5], [-4 + run(60), -4], [0, TOP], CORAL),
  block([-6.4, -4], [5.05, 5], [ROOF[1], ROOF[1]], SLATE),
  block([-6.4, -4], [6.4, 5], [ROOF[1] + 0.15, ROOF[1] + 0.15], SLATE, ROOF[1]),
];

const CAPTIONS = [
  { text: 'Steps', at: [-5.5, 2.2, -4.6] },
  { text: '25° slope', at: [-1, 2.2, -4.6] },
  { text: '60° slope', at: [4, 2.2, -4.6] },
  { text: 'Low roof', at: [ROOF[0], 0, ROOF[2] + 0.5] },
];

export function drawTerrain({ opaque, glass, captions }: Sketch): void {
  for (const { geometry, color } of BLOCKS) {
    opaque.solid(geometry, AT_ORIGIN, color);
    for (const [tail, head] of geometry.edges) glass.line(tail, head, faded(WHITE, 0.22), 1);
  }
  for (let line = 1 - HALF_FLOOR; line < HALF_FLOOR; line++) {
    glass.line([line, 0, -HALF_FLOOR], [line, 0, HALF_FLOOR], faded(WHITE, 0.07), 1);
    glass.line([-HALF_FLOOR, 0, line], [HALF_FLOOR, 0, line], faded(WHITE, 0.07), 1);
  }
  captions.push(...CAPTIONS);
}

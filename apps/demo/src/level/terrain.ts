import type { Model } from '@carom/model-loader';
import { hull } from '@carom/shapes';
import type { Polytope } from '@carom/core';
import { type Geometry, polytopeGeometry, polytopeModel } from '../gl/geometry.js';
import { type Color, CORAL, SLATE, STONE, TEAL } from '../palette.js';

export interface Block {
  model: Model;
  geometry: Geometry;
  color: Color;
}

export const HALF_FLOOR = 8;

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

/** Three ways up to one terrace: steps of 0.3, a slope of 25°, and one of 60° that is too steep. */
export const BLOCKS: Block[] = [
  block([-HALF_FLOOR, HALF_FLOOR], [HALF_FLOOR, -HALF_FLOOR], [0, 0], STONE, -0.4),
  block([-7, 7], [-4, -7], [TOP, TOP], SLATE),
  ...[1, 2, 3, 4, 5].map((step) =>
    block([-7, -4], [-0.6 * step - 0.4, -0.6 * step - 1], [0.3 * step, 0.3 * step], SLATE),
  ),
  block([-2.5, 0.5], [-4 + run(25), -4], [0, TOP], TEAL),
  block([2.5, 5.5], [-4 + run(60), -4], [0, TOP], CORAL),
  block([-6.5, -3.5], [4.05, 4], [1.2, 1.2], SLATE),
];

export const CAPTIONS = [
  { text: 'Steps', at: [-5.5, 0, -0.2] },
  { text: '25° slope', at: [-1, 0, 0.7] },
  { text: '60° slope', at: [4, 2.3, -4.4] },
  { text: 'Thin wall', at: [-5, 0, 4.8] },
];

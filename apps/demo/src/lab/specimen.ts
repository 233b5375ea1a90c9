import { type ConvexShape, createPose, type ReadonlyPose } from '@carom/core';
import { quat, vec3 } from 'gl-matrix';
import type { Ray } from '../gl/camera.js';
import { addScaled, chunks, cross, dot, rotate, subtract, toWorld, type Vector } from '../vectors.js';
import { clamp, MAX_POSITION, type Piece, round } from './set-up.js';
import { shapeOf } from './shapes.js';

/** A shape on the bench. */
export interface Specimen {
  shape: ConvexShape;
  pose: ReadonlyPose;
}

export type Pair = readonly [a: Specimen, b: Specimen];

const DEGREE = Math.PI / 180;

export const scaled = (v: Vector, factor: number): number[] => Array.from(v, (x) => factor * x);
export const unit = (v: Vector): number[] => vec3.normalize([], Array.from(v)) as number[];

const rotationOf = (turn: number[]): number[] =>
  quat.setAxisAngle([], unit(turn), DEGREE * Math.hypot(...turn)) as number[];

function turnOf([x, y, z, w]: number[]): number[] {
  // A quaternion and its negative are one rotation. This takes the shorter way round.
  return scaled(unit([x, y, z]), (2 * Math.atan(Math.hypot(x, y, z) / w)) / DEGREE);
}

export const specimenOf = ({ shape, size, position, turn }: Piece): Specimen => ({
  shape: shapeOf(shape, size),
  pose: createPose(position, rotationOf(turn)),
});

/** A pair as the library's calls take it. */
export const argumentsOf = ([a, b]: Pair): [ConvexShape, ReadonlyPose, ConvexShape, ReadonlyPose] => [
  a.shape,
  a.pose,
  b.shape,
  b.pose,
];

/** The corners of a shape's core in world space, or none if it is curved. */
export const cornersOf = ({ shape, pose }: Specimen): number[][] =>
  chunks(shape.polytope?.vertices ?? [], 3).map((point) => toWorld(point, pose));

/** The farthest point of a shape's core along a direction, all in world space. */
export function coreSupport({ shape, pose }: Specimen, direction: Vector): number[] {
  const local = [0, 0, 0];
  shape.support(local, rotate(direction, pose.rotation, -1));
  return toWorld(local, pose);
}

/** The same with its rounding, for a direction of unit length. */
export const support = (specimen: Specimen, direction: Vector): number[] =>
  addScaled(coreSupport(specimen, direction), direction, specimen.shape.radius);

/** Makes the point that a ray has hit follow the next rays, by moving the piece or by turning it. */
export function hold(
  piece: Piece,
  point: number[],
  { direction: facing }: Ray,
): (ray: Ray, isTurning: boolean) => void {
  let { position } = piece;
  const rotation = rotationOf(piece.turn);
  let held = point;
  return ({ origin, direction }, isTurning) => {
    const next = addScaled(origin, direction, dot(subtract(held, origin), facing) / dot(direction, facing));
    const move = subtract(next, held);
    held = next;
    // The piece is rounded as a link is, so that the link gives the very same figures.
    if (isTurning) {
      const turn = quat.setAxisAngle([], unit(cross(move, facing)), (100 / piece.size) * Math.hypot(...move));
      piece.turn = turnOf(quat.multiply(rotation, turn, rotation) as number[]).map(round);
    } else {
      position = addScaled(position, move, 1);
      piece.position = position.map((x) => round(clamp(x, -MAX_POSITION, MAX_POSITION)));
    }
  };
}

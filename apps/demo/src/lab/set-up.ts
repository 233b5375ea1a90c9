// All that the user can change in the lab, and its form in a link.
import { MAX_PITCH, MAX_ZOOM } from '../gl/camera.js';
import { SHAPE_NAMES, type ShapeName, SIZES } from './shapes.js';

export const METHODS = ['contact', 'sat', 'gjk'] as const;
export type Method = (typeof METHODS)[number];

/** One of the two shapes. */
export interface Piece {
  shape: ShapeName;
  /** One of `SIZES`. */
  size: number;
  position: number[];
  /** The axis of its rotation, as long as the angle is in degrees. Unlike a quaternion, it can be rounded and typed. */
  turn: number[];
}

export interface SetUp {
  a: Piece;
  b: Piece;
  method: Method;
  /** Counts from 1. */
  step: number;
  dragTurns: boolean;
  showsAxis: boolean;
  /** The camera's angles are in radians. */
  yaw: number;
  pitch: number;
  zoom: number;
}

/** The most that any coordinate of a position may be. */
export const MAX_POSITION = 6;
const MAX_TURN = 360;

export const PLACE_OF_A = { position: [0, -0.7, 0], turn: [0, 0, 0] };
export const PLACES_OF_B = {
  Resting: { position: [0.3, 0.6, 0.1], turn: [0, 30, 0] },
  Deep: { position: [0.7, 0.1, 0.3], turn: [12, 38, 18] },
  Apart: { position: [1.7, 1.3, 0], turn: [26, 30, -30] },
};

export const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);

/** Keeps the digits that a link does. */
export const round = (x: number): number => Math.round(1000 * x) / 1000 + 0;

/** Reads each field that is sound, and takes the default for any other. No text passes through. */
export function parseSetUp(fields: URLSearchParams): SetUp {
  const choice = <Value>(key: string, values: readonly Value[], fallback: Value): Value =>
    values.find((value) => String(value) === fields.get(key)) ?? fallback;

  function numbers(key: string, low: number, high: number, fallback: number[]): number[] {
    const given = (fields.get(key) ?? '').split(',').map((part) => (part.trim() ? Number(part) : NaN));
    return given.length === fallback.length && given.every((x) => x >= low && x <= high)
      ? given.map(round)
      : fallback;
  }

  const piece = (key: string, shape: ShapeName, { position, turn }: typeof PLACE_OF_A): Piece => ({
    shape: choice(key, SHAPE_NAMES, shape),
    size: choice(`${key}Size`, SIZES, 100),
    position: numbers(`${key}At`, -MAX_POSITION, MAX_POSITION, position),
    turn: numbers(`${key}Turn`, -MAX_TURN, MAX_TURN, turn),
  });

  return {
    a: piece('a', 'Box', PLACE_OF_A),
    b: piece('b', 'Wedge', PLACES_OF_B.Resting),
    method: choice('method', METHODS, 'contact'),
    step: Math.floor(numbers('step', 1, Number.MAX_SAFE_INTEGER, [1])[0]),
    dragTurns: choice('turns', [true], false),
    showsAxis: choice('axis', [false], true),
    yaw: numbers('yaw', -2 * Math.PI, 2 * Math.PI, [0.4])[0],
    pitch: numbers('pitch', -MAX_PITCH, MAX_PITCH, [0.35])[0],
    zoom: numbers('zoom', 1 / MAX_ZOOM, MAX_ZOOM, [1])[0],
  };
}

const pieceFields = (key: string, { shape, size, position, turn }: Piece): Record<string, string> => ({
  [key]: shape,
  [`${key}Size`]: String(size),
  [`${key}At`]: position.join(),
  [`${key}Turn`]: turn.join(),
});

export const formatSetUp = (setUp: SetUp): Record<string, string> => ({
  ...pieceFields('a', setUp.a),
  ...pieceFields('b', setUp.b),
  method: setUp.method,
  step: String(setUp.step),
  turns: String(setUp.dragTurns),
  axis: String(setUp.showsAxis),
  yaw: String(round(Math.atan2(Math.sin(setUp.yaw), Math.cos(setUp.yaw)))),
  pitch: String(round(setUp.pitch)),
  zoom: String(round(setUp.zoom)),
});

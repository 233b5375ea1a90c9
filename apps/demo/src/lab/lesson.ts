import type { Sketch } from '../gl/sketch.js';
import type { Color } from '../palette.js';
import type { Ball, FramingCamera } from './framing.js';

/** A value for each step. */
export interface Series {
  values: number[];
  color: Color;
  style: 'bars' | 'line';
}

export interface Figure {
  label: string;
  text: string;
  color?: Color;
}

/** What one method does with one pair, in pictures and words. Steps count from 0. */
export interface Lesson {
  /** 0 if there is nothing to step through. */
  stepCount: number;
  /** A ball for each picture, which holds it at every step. The first is of the shapes. */
  balls: Ball[];
  chart: Series[];
  /** The labels of the figures are the same at every step. */
  tell(step: number): { title: string; text: string; figures: Figure[] };
  draw(sketch: Sketch, step: number, camera: FramingCamera): void;
}

import type { Camera, Ray } from './gl/camera.js';
import type { Sketch } from './gl/sketch.js';

/** Follows the pointer until it lifts. */
export type Drag = (ray: Ray, event: PointerEvent) => void;

/** Something that moves, is drawn and may be touched. */
export interface Exhibit {
  update?(seconds: number): void;
  draw(sketch: Sketch): void;
  /** Takes a drag that starts on something of its own. Otherwise the drag turns the camera. */
  grab?(ray: Ray): Drag | undefined;
  tap?(ray: Ray): void;
}

export interface Scene extends Exhibit {
  readonly camera: Camera;
  drop?(file: File): void;
  dispose?(): void;
}

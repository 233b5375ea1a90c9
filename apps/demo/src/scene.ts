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
  dispose?(): void;
}

export interface Scene extends Exhibit {
  readonly camera: Camera;
  /** What to try first, in one short line. */
  readonly hint?: string;
  /** Whether a model that is dropped on the page appears in it. */
  readonly showsModel?: boolean;
}

/** Several exhibits as one. A drag goes to the first that takes it. */
export function together(...exhibits: Exhibit[]): Exhibit {
  return {
    update: (seconds) => exhibits.forEach((exhibit) => exhibit.update?.(seconds)),
    draw: (sketch) => exhibits.forEach((exhibit) => exhibit.draw(sketch)),
    grab: (ray) =>
      exhibits.reduce<Drag | undefined>((drag, exhibit) => drag ?? exhibit.grab?.(ray), undefined),
    dispose: () => exhibits.forEach((exhibit) => exhibit.dispose?.()),
  };
}

import { Camera } from '../gl/camera.js';
import type { Scene } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { createCovers } from './covers.js';
import { createCrowd } from './crowd.js';
import { createOutline } from './outline.js';
import { createPlatformer } from './platformer.js';

export function createFlatScene(panel: Panel): Scene {
  const exhibits = [createPlatformer, createCrowd, createOutline, createCovers].map((create) =>
    create(panel),
  );
  return {
    camera: new Camera({ target: [0, 0, 0], radius: 12, isFlat: true }),
    update: (seconds) => exhibits.forEach((exhibit) => exhibit.update?.(seconds)),
    draw: (sketch) => exhibits.forEach((exhibit) => exhibit.draw(sketch)),
    grab: (ray) => exhibits.map((exhibit) => exhibit.grab?.(ray)).find(Boolean),
    tap: (ray) => exhibits.forEach((exhibit) => exhibit.tap?.(ray)),
  };
}

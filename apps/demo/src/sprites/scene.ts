import { Camera } from '../gl/camera.js';
import type { Scene } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { createGround } from './ground.js';
import { createSky } from './sky.js';

export function createSpritesScene(panel: Panel): Scene {
  const exhibits = [createSky, createGround].map((create) => create(panel));
  return {
    camera: new Camera({ target: [0, 0, 0], radius: 12, isFlat: true }),
    update: (seconds) => exhibits.forEach((exhibit) => exhibit.update?.(seconds)),
    draw: (sketch) => exhibits.forEach((exhibit) => exhibit.draw(sketch)),
    grab: (ray) => exhibits[0].grab?.(ray) ?? exhibits[1].grab?.(ray),
  };
}

import { Camera } from '../gl/camera.js';
import { type Scene, together } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { createGround } from './ground.js';
import { createSky } from './sky.js';

export function createSpritesScene(panel: Panel): Scene {
  return {
    camera: new Camera({ target: [0, 0, 0], radius: 12, isFlat: true }),
    hint: 'Drag the ship, or drag through the ground to dig.',
    ...together(createSky(panel), createGround(panel)),
  };
}

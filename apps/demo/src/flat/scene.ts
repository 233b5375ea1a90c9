import { Camera } from '../gl/camera.js';
import { type Scene, together } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { createCovers } from './covers.js';
import { createCrowd } from './crowd.js';
import { createOutline } from './outline.js';

export function createShapesScene(panel: Panel): Scene {
  return {
    camera: new Camera({ target: [0, 0, 0], radius: 10.2, aspect: 1.1, isFlat: true }),
    hint: 'Drag a polygon through the others, or the ball out of its hole.',
    ...together(createCrowd(panel), createOutline(panel), createCovers(panel)),
  };
}

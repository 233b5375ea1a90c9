import { Camera } from '../gl/camera.js';
import { type Scene, together } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { createCloth } from './cloth.js';
import { createDecomposition } from './decomposition.js';

export function createMeshesScene(panel: Panel): Scene {
  return {
    camera: new Camera({ target: [0, 0.1, 0], radius: 4.9, aspect: 1.05, pitch: 0.45 }),
    hint: 'Choose a model, or open your own. Drag to look round.',
    showsModel: true,
    ...together(createDecomposition(panel), createCloth(panel)),
  };
}

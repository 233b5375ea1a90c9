import { createShapesScene } from './flat/scene.js';
import { createLabScene } from './lab/scene.js';
import { createLevelScene } from './level/scene.js';
import { createMeshesScene } from './meshes/scene.js';
import { createPlatformerScene } from './platformer/scene.js';
import type { Scene } from './scene.js';
import { createSpritesScene } from './sprites/scene.js';
import { createSwarmScene } from './swarm/scene.js';
import { sceneName } from './ui/address.js';
import { byId, element } from './ui/page.js';
import { Panel } from './ui/panel.js';

/** By its name in the address: what makes each scene, and the title of the guide to what it shows. */
const SCENES: Record<string, [(panel: Panel) => Scene, string]> = {
  swarm: [createSwarmScene, 'Worlds'],
  lab: [createLabScene, 'Queries'],
  level: [createLevelScene, 'Characters'],
  meshes: [createMeshesScene, 'Meshes and terrain'],
  '2d': [createPlatformerScene, 'Tiled maps'],
  shapes: [createShapesScene, 'Shapes'],
  sprites: [createSpritesScene, 'Tile maps, outlines and sprites'],
};

/** Makes the scene that the address names, with its panel. */
export function openScene(): Scene {
  const name = Object.hasOwn(SCENES, sceneName()) ? sceneName() : 'swarm';
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = sceneName(link.hash) === name ? 'page' : null;
    if (link.ariaCurrent && sceneName() === name) link.href = location.hash;
  }
  const [create, guide] = SCENES[name];
  const panel = new Panel(byId('panel'));
  const scene = create(panel);
  const href = `../documents/${guide.replaceAll(' ', '_')}.html`;
  panel.append(element('p', { id: 'guide' }, 'In the manual: ', element('a', { href }, guide)));
  byId('hint').textContent = scene.hint ?? '';
  return scene;
}

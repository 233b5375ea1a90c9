import { createFlatScene } from './flat/scene.js';
import { Renderer } from './gl/renderer.js';
import { Sketch } from './gl/sketch.js';
import { createLabScene } from './lab/scene.js';
import { createLevelScene } from './level/scene.js';
import { createMeshesScene } from './meshes/scene.js';
import type { Scene } from './scene.js';
import { createSpritesScene } from './sprites/scene.js';
import { createSwarmScene } from './swarm/scene.js';
import { sceneName } from './ui/address.js';
import { byId, showCaptions, showMessage } from './ui/page.js';
import { Panel } from './ui/panel.js';
import { followPointer } from './ui/pointer.js';

const SCENES = new Map([
  ['swarm', createSwarmScene],
  ['lab', createLabScene],
  ['level', createLevelScene],
  ['meshes', createMeshesScene],
  ['2d', createFlatScene],
  ['sprites', createSpritesScene],
]);

/** A slow frame, or a tab that was hidden, must not become one huge step. */
const MAX_STEP_SECONDS = 1 / 20;

function openScene(): Scene {
  const name = SCENES.has(sceneName()) ? sceneName() : 'swarm';
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = sceneName(link.hash) === name ? 'page' : null;
    if (link.ariaCurrent && sceneName() === name) link.href = location.hash;
  }
  return (SCENES.get(name) ?? createSwarmScene)(new Panel(byId('panel')));
}

function run(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext): void {
  let renderer = new Renderer(gl);
  let scene = openScene();
  const sketch = new Sketch();

  followPointer(canvas, () => scene);
  addEventListener('hashchange', () => {
    scene.dispose?.();
    if (!gl.isContextLost()) showMessage();
    scene = openScene();
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file && scene.drop) scene.drop(file);
    else if (file) showMessage('Open the Level scene to drop in a model.');
  });
  canvas.addEventListener('webglcontextlost', (event) => {
    // This tells the browser that the page can take the context back.
    event.preventDefault();
    showMessage('The browser took away the graphics context. If the scene does not return, reload the page.');
  });
  canvas.addEventListener('webglcontextrestored', () => {
    renderer = new Renderer(gl);
    showMessage();
  });

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const seconds = Math.min((now - (last ?? now)) / 1000, MAX_STEP_SECONDS);
    last = now;
    if (gl.isContextLost()) return;
    scene.update?.(seconds);
    scene.camera.update(canvas.clientWidth / canvas.clientHeight);
    sketch.clear();
    scene.draw(sketch);
    renderer.render(sketch, scene.camera);
    showCaptions(sketch.captions.map(({ text, at }) => ({ text, at: scene.camera.project(at) })));
  });
}

const canvas = byId('view') as HTMLCanvasElement;
const gl = canvas.getContext('webgl2');
if (gl) run(canvas, gl);
else
  showMessage('This demo needs WebGL2, which this browser lacks or has turned off. Carom itself does not.');

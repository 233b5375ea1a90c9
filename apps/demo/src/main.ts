import { Renderer } from './gl/renderer.js';
import { Sketch } from './gl/sketch.js';
import { shelf } from './models/shelf.js';
import { openScene } from './scenes.js';
import { followDrops } from './ui/drop.js';
import { byId, showCaptions, showMessage } from './ui/page.js';
import { followPointer } from './ui/pointer.js';

/** A slow frame, or a tab that was hidden, must not become one huge step. */
const MAX_STEP_SECONDS = 1 / 20;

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
  followDrops((files) => {
    if (!scene.showsModel) location.hash = 'level';
    void shelf.load(files);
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

byId('dismiss').onclick = () => showMessage();
addEventListener('keydown', ({ key }) => key === 'Escape' && showMessage());

const canvas = byId('view') as HTMLCanvasElement;
const gl = canvas.getContext('webgl2');
if (gl) run(canvas, gl);
else
  showMessage('This demo needs WebGL2, which this browser lacks or has turned off. Carom itself does not.');

import { triangleMesh, type TriangleMesh } from '@carom/concave';
import { createAabb, createPose } from '@carom/core';
import { bunny, resized } from '@carom/model-loader/samples';
import type { World } from '@carom/world';
import { type Geometry, modelGeometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { VIOLET } from '../palette.js';
import { sharedPool } from '../pool.js';
import { element, showMessage } from '../ui/page.js';
import type { Panel, Readout } from '../ui/panel.js';
import { readModelInWorker } from './read-model.js';

const SIZE = 3.6;
const [X, Z] = [4.2, 3];

/** The mesh that stands in the level: the Stanford bunny, until the user brings another. */
export class Statue {
  private readonly world: World;
  private readonly pose = createPose();
  private readonly id: number;
  private geometry: Geometry;
  private loading: AbortController | undefined;
  private readonly progress: HTMLProgressElement;
  private readonly stage: HTMLElement;
  private readonly showTriangles: Readout;

  constructor(panel: Panel, world: World) {
    panel.heading('Your own model');
    panel.note(
      'Drop an OBJ, STL or GLB on the page. It stays in your browser, where a pool of workers builds its tree.',
    );
    const input = panel.row('File', element('input', { type: 'file', accept: '.obj,.stl,.glb' }));
    input.onchange = () => {
      if (input.files?.[0]) this.load(input.files[0]);
      input.value = '';
    };
    this.progress = panel.append(element('progress', { hidden: true }));
    this.stage = panel.note('The Stanford bunny, of the Stanford Computer Graphics Laboratory.');
    this.showTriangles = panel.readout('Triangles', VIOLET);

    const model = resized(bunny, SIZE);
    const mesh = triangleMesh(model);
    this.world = world;
    this.id = world.add({ shape: mesh, static: true });
    this.geometry = modelGeometry(model);
    this.stand(mesh);
  }

  async load(file: File): Promise<void> {
    this.stop();
    const { signal } = (this.loading = new AbortController());
    showMessage();
    try {
      // A bar with no value shows work of unknown length.
      this.progress.removeAttribute('value');
      this.progress.hidden = false;
      this.stage.textContent = `Reading ${file.name}…`;
      const { model, geometry } = await readModelInWorker({ file, size: SIZE }, signal);
      this.stage.textContent = 'Building its tree…';
      const onProgress = (fraction: number): void => void (this.progress.value = fraction);
      const pool = await sharedPool();
      this.stand(await pool.triangleMesh(model, { signal, onProgress }));
      this.geometry = geometry;
      this.stage.textContent = `Loaded ${file.name}.`;
    } catch (error) {
      if (signal.aborted) return;
      this.stage.textContent = 'The level is as it was.';
      showMessage((error as Error).message);
    }
    this.progress.hidden = true;
  }

  stop(): void {
    this.loading?.abort();
  }

  draw({ opaque }: Sketch): void {
    opaque.solid(this.geometry, this.pose, VIOLET);
  }

  private stand(mesh: TriangleMesh): void {
    const [, lowest] = mesh.bounds(createAabb(), createPose());
    this.pose.position.set([X, -lowest, Z]);
    this.world.setShape(this.id, mesh);
    this.world.setPose(this.id, this.pose);
    this.showTriangles(mesh.partCount);
  }
}

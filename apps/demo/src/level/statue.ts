import { deserializeMesh, triangleMesh, type TriangleMesh } from '@carom/concave';
import { createAabb, createPose } from '@carom/core';
import { bunny, resized } from '@carom/model-loader/samples';
import type { World } from '@carom/world';
import { type Geometry, modelGeometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { VIOLET } from '../palette.js';
import { element, showMessage } from '../ui/page.js';
import type { Panel, Readout } from '../ui/panel.js';
import type { Job, Report } from './model-worker.js';

const SIZE = 3.6;
const [X, Z] = [4.2, 3];

/** The mesh that stands in the level: the Stanford bunny, until the user brings another. */
export class Statue {
  private readonly world: World;
  private readonly pose = createPose();
  private readonly id: number;
  private geometry: Geometry;
  private worker: Worker | undefined;
  private readonly progress: HTMLProgressElement;
  private readonly stage: HTMLElement;
  private readonly showTriangles: Readout;

  constructor(panel: Panel, world: World) {
    panel.heading('Your own model');
    panel.note(
      'Drop an OBJ, STL or GLB on the page. It stays in your browser, where a worker builds its tree.',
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

  load(file: File): void {
    this.stop();
    showMessage();
    this.progress.hidden = false;
    this.progress.value = 0;
    this.worker = new Worker(new URL('./model-worker.ts', import.meta.url), { type: 'module' });
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => this.receive(data, file);
    this.worker.onerror = () => this.receive({ error: `Cannot read ${file.name}: the worker failed.` }, file);
    this.worker.postMessage({ file, size: SIZE } satisfies Job);
  }

  stop(): void {
    this.worker?.terminate();
    this.progress.hidden = true;
  }

  draw({ opaque }: Sketch): void {
    opaque.solid(this.geometry, this.pose, VIOLET);
  }

  private receive(report: Report, file: File): void {
    if ('stage' in report) {
      this.stage.textContent = report.stage;
      this.progress.value = report.share;
      return;
    }
    this.stop();
    this.stage.textContent = 'error' in report ? 'The level is as it was.' : `Loaded ${file.name}.`;
    if ('error' in report) return showMessage(report.error);
    this.geometry = report.geometry;
    this.stand(deserializeMesh(report.mesh));
  }

  private stand(mesh: TriangleMesh): void {
    const [, lowest] = mesh.bounds(createAabb(), createPose());
    this.pose.position.set([X, -lowest, Z]);
    this.world.setShape(this.id, mesh);
    this.world.setPose(this.id, this.pose);
    this.showTriangles(mesh.partCount);
  }
}

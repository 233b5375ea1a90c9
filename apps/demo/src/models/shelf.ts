// The models that the scenes share. They, and a load that is under way, outlast a change of scene.
import { triangleMesh, type TriangleMesh } from '@carom/concave';
import { bunny, type Model, mug, resized, teapot, torus } from '@carom/model-loader/samples';
import { modelGeometry } from '../gl/geometry.js';
import { sharedPool } from '../pool.js';
import { showMessage } from '../ui/page.js';
import { readModelInWorker } from './read.js';
import type { ShadedModel } from './worker.js';

/** The length of each model's longest side. */
export const MODEL_SIZE = 3.6;

export interface Item extends ShadedModel {
  mesh: TriangleMesh;
  /** Where it came from. */
  note: string;
  isZUp: boolean;
}

interface Loading {
  stage: string;
  /** Unknown while the file is read. */
  fraction?: number;
}

const SAMPLES = {
  Bunny: { make: (): Model => bunny, note: 'The bunny is the Stanford Computer Graphics Laboratory’s.' },
  Teapot: { make: (): Model => teapot, note: 'The teapot is Martin Newell’s.' },
  Mug: { make: mug, note: '' },
  Torus: { make: torus, note: '' },
};

export type SampleName = keyof typeof SAMPLES;
export const SAMPLE_NAMES = Object.keys(SAMPLES) as SampleName[];

/** The rotation that stands it upright: a quarter turn about x takes z to y. */
export const uprightRotation = ({ isZUp }: Item): number[] =>
  isZUp ? [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] : [0, 0, 0, 1];

class Shelf {
  /** Until the user chooses, each scene shows a sample of its own. */
  chosen: Item | undefined;
  /** The last file that was loaded. */
  own: Item | undefined;
  loading: Loading | undefined;
  /** The open scene's listener. */
  onChange: (() => void) | undefined;
  private readonly samples = new Map<SampleName, Item>();
  private lastLoad: AbortController | undefined;

  sample(name: SampleName): Item {
    let item = this.samples.get(name);
    if (!item) {
      const { make, note } = SAMPLES[name];
      const model = resized(make(), MODEL_SIZE);
      item = { name, note, model, geometry: modelGeometry(model), mesh: triangleMesh(model), isZUp: false };
      this.samples.set(name, item);
    }
    return item;
  }

  choose(item: Item): void {
    this.lastLoad?.abort();
    this.chosen = item;
    showMessage();
    this.report(undefined);
  }

  /** A later load or choice ends this one. If it fails, the shelf is as it was. */
  async load(files: File[]): Promise<void> {
    this.lastLoad?.abort();
    const { signal } = (this.lastLoad = new AbortController());
    showMessage();
    try {
      this.report({ stage: `Reading ${files.map(({ name }) => name).join(', ')}…` });
      const read = await readModelInWorker({ files, size: MODEL_SIZE }, signal);
      const onProgress = (fraction: number): void => this.report({ stage: 'Building its tree…', fraction });
      onProgress(0);
      const pool = await sharedPool();
      const mesh = await pool.triangleMesh(read.model, { signal, onProgress });
      this.choose((this.own = { ...read, mesh, note: `Loaded ${read.name}.`, isZUp: false }));
    } catch (error) {
      if (signal.aborted) return;
      showMessage((error as Error).message);
      this.report(undefined);
    }
  }

  private report(loading: Loading | undefined): void {
    this.loading = loading;
    this.onChange?.();
  }
}

export const shelf = new Shelf();

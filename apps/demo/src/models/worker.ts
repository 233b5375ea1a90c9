// Parses and shades a model off the main thread, then hands over the buffers without copying them.
import { type Model, readChosen, resized } from '@carom/model-loader';
import { type Geometry, modelGeometry } from '../gl/geometry.js';

export interface Job {
  /** One model, with any files that it refers to. */
  files: File[];
  /** The length to give its longest side. */
  size: number;
}

export interface ShadedModel {
  name: string;
  model: Model;
  geometry: Geometry;
}

export type Report = ShadedModel | Error;

const report = (message: Report, transfer: Transferable[] = []): void => postMessage(message, { transfer });

onmessage = async ({ data: { files, size } }: MessageEvent<Job>) => {
  try {
    const { name, model: read } = await readChosen(files);
    const model = resized(read, size);
    const geometry = modelGeometry(model);
    report({ name, model, geometry }, [model.positions.buffer, geometry.vertices.buffer]);
  } catch (error) {
    report(new Error(error instanceof Error ? error.message : String(error)));
  }
};

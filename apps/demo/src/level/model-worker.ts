// Parses and shades a model off the main thread, then hands over the buffers without copying them.
import { type Model, readModel, resized } from '@carom/model-loader';
import { type Geometry, modelGeometry } from '../gl/geometry.js';

export interface Job {
  file: File;
  /** The length of the model's longest side in the level. */
  size: number;
}

export interface ShadedModel {
  model: Model;
  geometry: Geometry;
}

export type Report = ShadedModel | Error;

const report = (message: Report, transfer: Transferable[] = []): void => postMessage(message, { transfer });

onmessage = async ({ data: { file, size } }: MessageEvent<Job>) => {
  try {
    const model = resized(await readModel(file.name, new Uint8Array(await file.arrayBuffer())), size);
    const geometry = modelGeometry(model);
    report({ model, geometry }, [model.positions.buffer, geometry.vertices.buffer]);
  } catch (error) {
    report(new Error(error instanceof Error ? error.message : String(error)));
  }
};

// Reads a model and builds its tree off the main thread, then hands over the buffers without copying them.
import { serializeMesh, triangleMesh } from '@carom/concave';
import { readModel, resized } from '@carom/model-loader';
import { type Geometry, modelGeometry } from '../gl/geometry.js';

export interface Job {
  file: File;
  /** The length of the model's longest side in the level. */
  size: number;
}

export type Report =
  { stage: string; share: number } | { error: string } | { mesh: ArrayBuffer; geometry: Geometry };

const report = (message: Report, transfer: Transferable[] = []): void => postMessage(message, { transfer });

onmessage = async ({ data: { file, size } }: MessageEvent<Job>) => {
  try {
    report({ stage: `Reading ${file.name}…`, share: 0.15 });
    const model = resized(await readModel(file.name, new Uint8Array(await file.arrayBuffer())), size);
    report({ stage: 'Building its tree…', share: 0.6 });
    const mesh = serializeMesh(triangleMesh(model));
    report({ stage: 'Shading it…', share: 0.85 });
    const geometry = modelGeometry(model);
    report({ mesh, geometry }, [mesh, geometry.vertices.buffer]);
  } catch (error) {
    report({ error: error instanceof Error ? error.message : String(error) });
  }
};

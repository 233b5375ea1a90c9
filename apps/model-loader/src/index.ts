import { readGlb } from './glb.js';
import type { Model } from './model.js';
import { readObj } from './obj.js';
import { readStl } from './stl.js';

export { type Model, resized } from './model.js';

const READERS = new Map<string, (bytes: Uint8Array) => Model | Promise<Model>>([
  ['obj', readObj],
  ['stl', readStl],
  ['glb', readGlb],
]);

/** Reads all the triangles of an OBJ, STL or GLB file, or throws a sentence that says what is wrong with it. */
export async function readModel(fileName: string, bytes: Uint8Array): Promise<Model> {
  try {
    const read = READERS.get(fileName.toLowerCase().replace(/.*\./, ''));
    if (!read) throw new Error('only .obj, .stl and .glb files are understood');
    const model = await read(bytes);
    if (model.positions.length === 0) throw new Error('it holds no triangles');
    if (!model.positions.every(Number.isFinite))
      throw new Error('a corner of a triangle is missing or not a number');
    return model;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message.replace(/\.$/, '') : String(cause);
    throw new Error(`Cannot read ${fileName}: ${reason}.`, { cause });
  }
}

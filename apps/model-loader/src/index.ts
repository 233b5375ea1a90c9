import { among, type ReadBeside } from './beside.js';
import type { PreciseModel } from './model.js';
import { readObj } from './obj.js';
import { readStl } from './stl.js';
import { lacksSurface } from './triangles.js';

export { type Model, type PreciseModel, resized } from './model.js';

type Reader = (bytes: Uint8Array, readBeside: ReadBeside) => Float64Array | Promise<Float64Array>;

const readGltf: Reader = async (...file) => (await import('./gltf/scene.js')).readGltf(...file);

const READERS = new Map(
  Object.entries<Reader>({ obj: readObj, stl: readStl, gltf: readGltf, glb: readGltf }),
);

const readerOf = (fileName: string): Reader | undefined =>
  READERS.get(fileName.toLowerCase().replace(/.*\./, ''));

/** Reads all the triangles of an OBJ, STL or glTF file, or throws a sentence that says what is wrong with it. */
export async function readModel(
  fileName: string,
  bytes: Uint8Array,
  readBeside: ReadBeside = among([]),
): Promise<PreciseModel> {
  try {
    const read = readerOf(fileName);
    if (!read) throw new Error('it is not an .obj, .stl, .gltf or .glb file');
    if (bytes.length === 0) throw new Error('it is empty, so not a model');
    const positions = await read(bytes, readBeside);
    if (!positions.every(Number.isFinite))
      throw new Error('a corner of a triangle is missing or not a number');
    if (lacksSurface(positions)) throw new Error('it has no surface: no triangles, or none with any area');
    return { positions };
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message.replace(/\.$/, '') : String(cause);
    throw new Error(`Cannot read ${fileName}: ${reason}.`, { cause });
  }
}

/** Reads the one model among files that were chosen or dropped together. The others may hold its buffers. */
export async function readChosen(files: File[]): Promise<{ name: string; model: PreciseModel }> {
  const models = files.filter(({ name }) => readerOf(name));
  if (models.length > 1) {
    throw new Error(`Cannot read ${models[0].name} and ${models[1].name} together: choose one model.`);
  }
  const file = models[0] ?? files[0];
  const model = await readModel(file.name, new Uint8Array(await file.arrayBuffer()), among(files));
  return { name: file.name, model };
}

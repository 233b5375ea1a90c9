import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { named } from './beside.js';
import { type PreciseModel, readModel } from './index.js';

async function readIfThere(path: string): Promise<Uint8Array | undefined> {
  const entries = await readdir(dirname(path), { withFileTypes: true }).catch(() => []);
  const entry = named(entries, basename(path));
  return entry && readFile(join(dirname(path), entry.name));
}

/** Reads a model from the disk, with the buffers that a glTF keeps beside it. */
export async function readModelFile(path: string): Promise<PreciseModel> {
  return readModel(path, await readFile(path), (other) => readIfThere(join(dirname(path), other)));
}

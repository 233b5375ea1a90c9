import type { Contenders, Family } from './contender.js';

/** Carom's adapters, then each peer's. */
const FILES = [
  'carom-broad',
  'carom-narrow',
  'carom-mesh',
  'carom-three',
  'carom-world',
  'carom-solver',
  'carom-scenery',
  'carom-characters',
  'ammo',
  'box-intersect',
  'box2d-core',
  'bvh-js',
  'cannon',
  'check2d',
  'crashcat-mesh',
  'crashcat-narrow',
  'crashcat-world',
  'flatbush',
  'grid',
  'havok',
  'jolt-characters',
  'jolt-mesh',
  'jolt-narrow',
  'jolt-scenery',
  'jolt-solver',
  'jolt-world',
  'kdbush',
  'matter',
  'planck',
  'rapier-characters',
  'rapier-mesh',
  'rapier-narrow',
  'rapier-scenery',
  'rapier-solver',
  'rapier-world',
  'rbush',
  'sat',
  'three-mesh-bvh',
];

export async function loadContenders(file: string): Promise<Contenders> {
  return ((await import(`./${file}.js`)) as { contenders: Contenders }).contenders;
}

/** Every row of a family, with the file that holds it, so that its process need load no other. */
export async function rowsOf(family: Family): Promise<{ file: string; name: string }[]> {
  const all = await Promise.all(FILES.map(loadContenders));
  return FILES.flatMap((file, i) => Object.keys(all[i][family] ?? {}).map((name) => ({ file, name })));
}

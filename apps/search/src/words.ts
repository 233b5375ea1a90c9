import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  'a an and are can do does for from how i in is it my of on or the to use what with'.split(' '),
);

/** What other libraries call things, and the manual's words for them. */
const SYNONYMS: [theirs: string[], ours: string[]][] = [
  [
    ['ray', 'raycast', 'raycaster', 'picking'],
    ['castRay', 'rays and sweeps'],
  ],
  [['shape cast', 'sweep'], ['castShape']],
  [['ccd', 'continuous', 'tunneling', 'tunnelling'], ['time of impact']],
  [
    ['collision', 'collide', 'hit test', 'overlap'],
    ['intersects', 'two shapes'],
  ],
  [['point in polygon'], ['containsPoint']],
  [
    ['mtv', 'penetration'],
    ['separate', 'depth'],
  ],
  [
    ['trigger', 'sensor'],
    ['sensor', 'events'],
  ],
  [['layers', 'collision layers', 'collision groups'], ['filters']],
  [['character controller', 'kinematic'], ['characters']],
  [['rotate'], ['poses']],
  [['stairs'], ['stepHeight']],
  [['ball'], ['sphere']],
  [['cube', 'cuboid', 'obb', 'rectangle'], ['box']],
  [['plane'], ['halfSpace']],
  [['convex hull'], ['hull']],
  [['mesh', 'trimesh'], ['triangle mesh']],
  [['heightmap'], ['heightfield']],
  [['octree', 'quadtree'], ['choosing a broad phase']],
  [['install'], ['getting started']],
  [['cdn', 'script tag'], ['without a bundler']],
  [['wasm'], ['webassembly']],
  [['benchmark'], ['performance']],
];

/** The words of a text, in lower case, with `castRay` as two. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').toLowerCase();
  return (spaced.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !STOP_WORDS.has(word));
}

/** Each word joined to the next, which is how "tile map", "tilemap" and `tileMap` come to match. */
export function joinedPairs(words: string[]): string[] {
  return words.slice(1).map((word, i) => words[i] + word);
}

/** What is left of a name once its case, spaces and ending are gone. */
export function keyOf(text: string): string {
  return stemmer(wordsOf(text).join(''));
}

const synonyms = new Map(SYNONYMS.flatMap(([theirs, ours]) => theirs.map((word) => [keyOf(word), ours])));

/** The query, and the same in the manual's words: as a whole, or else word by word. */
export function phrasingsOf(query: string): Set<string> {
  const byWord = query.replace(/\w+/g, (word) => synonyms.get(keyOf(word))?.[0] ?? word);
  return new Set([query, ...(synonyms.get(keyOf(query)) ?? [byWord])]);
}

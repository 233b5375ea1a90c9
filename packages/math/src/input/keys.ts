// The check that a record has only keys that its reader knows. Any other would be dropped with no word, and the
// caller would get a default in place of what they asked for.
import { CaromError, invalid, show } from '../error.js';
import { isList } from './check.js';

/** Other libraries' words for ours, in lower case. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  pose: ['position', 'rotation', 'quaternion', 'orientation', 'translation', 'transform', 'angle', 'x', 'y'],
  sensor: ['trigger', 'istrigger'],
  static: ['fixed', 'isfixed'],
  data: ['userdata'],
  group: ['layer', 'category', 'collisionfiltergroup'],
  mask: ['collisionfiltermask'],
  halfExtents: ['size', 'extents', 'width', 'height', 'depth', 'halfsize'],
  halfHeight: ['height', 'length'],
  points: ['vertices', 'positions'],
  positions: ['vertices', 'points'],
  indices: ['index', 'faces', 'triangles', 'cells'],
};

/** Whether two words are the same but for one letter changed, added or left out, or two swapped. */
function isTypo(a: string, b: string): boolean {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const agree = (skipA: number, skipB: number): boolean => a.slice(i + skipA) === b.slice(i + skipB);
  const isSwap = a[i] === b[i + 1] && a[i + 1] === b[i] && agree(2, 2);
  return isSwap || agree(1, 1) || agree(1, 0) || agree(0, 1);
}

/** The known key that was plainly meant, if there is one. */
function suggest(key: string, known: readonly string[]): string | undefined {
  const word = key.toLowerCase().replace(/[_-]/g, '');
  return (
    known.find((name) => SYNONYMS[name]?.includes(word)) ??
    known.find((name) => word === `is${name.toLowerCase()}` || isTypo(word, name.toLowerCase()))
  );
}

function unknownKey(key: string, known: readonly string[], name: string): CaromError {
  const meant = suggest(key, known);
  const hint = meant === undefined ? '' : ` Did you mean "${meant}"?`;
  const message = `${name} has the unknown key ${show(key)}.${hint} The known keys are: ${known.join(', ')}.`;
  return new CaromError('INVALID_ARGUMENT', message);
}

/** Marks a record from `asStored`. It outlasts a spread, and no loop over keys meets it. */
const STORED = /* @__PURE__ */ Symbol('stored');

/** A copy of a shape's stored record, in which a factory lets be the keys that it does not know. */
export function asStored(record: object): object {
  const { points, stride, offset } = record as Record<string, unknown>;
  // Beside nested points, as `toJSON` writes them, or as anything but numbers, these two are an app's own keys.
  const isNested = isList(points) && typeof points[0] === 'object';
  const layoutValue = (value: unknown): unknown =>
    isNested || typeof value !== 'number' ? undefined : value;
  const layout = points !== undefined && { stride: layoutValue(stride), offset: layoutValue(offset) };
  return { ...record, ...layout, [STORED]: true };
}

/**
 * Refuses anything but a record whose own keys are all `known`. It makes no garbage. A shape's factory gives its `type`,
 * and then takes that shape's JSON too.
 */
export function checkKeys<T>(
  record: T,
  known: readonly (keyof NonNullable<T> & string)[],
  name: string,
  type?: string,
): void {
  if (typeof record !== 'object' || record === null || isList(record)) {
    throw invalid(name, `an object, as in { ${known.join(', ')} }`, record);
  }
  for (const key in record) {
    if (known.includes(key) || !Object.hasOwn(record, key) || STORED in record) continue;
    if (key !== 'type' || record[key] !== type) throw unknownKey(key, known, name);
  }
}

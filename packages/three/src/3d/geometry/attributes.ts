// Vertex attributes as plain numbers, however they are stored.
import { CaromError } from '@carom/core';
import type { BufferAttribute, InterleavedBufferAttribute } from 'three';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

const decoded = /* @__PURE__ */ new WeakMap<Attribute, { version: number; numbers: Float64Array }>();

/** Rises with each `needsUpdate`. */
export function versionOf(attribute: Attribute): number {
  return 'data' in attribute ? attribute.data.version : attribute.version;
}

/** `size` numbers for each vertex, to be read only. They are decoded once for each version. */
export function numbersOf(attribute: Attribute, size: 3 | 4): Float32Array | Float64Array {
  const { array, itemSize, count } = attribute;
  if (array instanceof Float32Array && itemSize === size && !('data' in attribute)) return array;

  const version = versionOf(attribute);
  let copy = decoded.get(attribute);
  if (copy?.numbers.length !== size * count) {
    checkInMemory(attribute);
    decoded.set(attribute, (copy = { version: -1, numbers: new Float64Array(size * count) }));
  }
  if (copy.version !== version) decode(copy.numbers, attribute, size);
  copy.version = version;
  return copy.numbers;
}

export function checkInMemory(attribute: Attribute): void {
  if (ArrayBuffer.isView(attribute.array)) return;
  const problem = 'An attribute of the geometry has no array, since it lives only on the GPU';
  throw new CaromError('INVALID_ARGUMENT', `${problem}. Keep its array after upload.`);
}

/** three's getters know of interleaving, normalised integers and half floats. */
function decode(out: Float64Array, attribute: Attribute, size: number): void {
  const { count, itemSize } = attribute;
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += size) {
    out[at] = attribute.getX(vertex);
    if (itemSize > 1) out[at + 1] = attribute.getY(vertex);
    if (itemSize > 2) out[at + 2] = attribute.getZ(vertex);
    if (itemSize > 3 && size > 3) out[at + 3] = attribute.getW(vertex);
  }
}

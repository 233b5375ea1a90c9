// How typed arrays get to another thread: in shared memory where there is some, and else in the message itself.
import { canShareMemory, later } from './platform.js';

/** Any typed array. They all have the members of this one that are used here. */
export type TypedArray = Uint8Array;

/** A smaller array is quicker copied into a message than shared or transferred. */
const MIN_BYTES = 1 << 16;

/**
 * V8 collects garbage when a thread's buffers have grown, but does not count shared ones, which then pile up without
 * end. So each has an ordinary twin for as long as it lives. That is never touched, so a large one takes no pages.
 */
const twins = /* @__PURE__ */ new WeakMap<object, ArrayBuffer>();

export function isTypedArray(value: unknown): value is TypedArray {
  return ArrayBuffer.isView(value) && 'length' in value;
}

function isShared({ buffer }: TypedArray): boolean {
  return buffer[Symbol.toStringTag] === 'SharedArrayBuffer';
}

function isWhole(array: TypedArray): boolean {
  return array.byteLength === array.buffer.byteLength;
}

function isWorthSharing(bytes: number): boolean {
  return bytes >= MIN_BYTES && canShareMemory();
}

/** The array's own constructor may be a subclass, such as Node's Buffer. */
function typeOf(array: TypedArray): Uint8ArrayConstructor {
  return globalThis[array[Symbol.toStringTag]];
}

/** Copies the typed arrays of plain data that pass a test. A tree's two views of one buffer stay so. */
function copyArrays<T>(data: T, needsCopy: (array: TypedArray) => boolean): T {
  const copies = new Map<object, ArrayBufferLike>();
  return mapArrays(data, (array) => {
    if (!needsCopy(array)) return array;
    const source = isWhole(array) ? array.buffer : array;
    const buffer = copies.get(source) ?? copyBytes(array);
    copies.set(source, buffer);
    return countIfShared(new (typeOf(array))(buffer));
  });
}

function copyBytes(array: TypedArray): ArrayBufferLike {
  const buffer = allocate(array.byteLength);
  new (typeOf(array))(buffer).set(array);
  return buffer;
}

/** A buffer for what will be sent to another thread. */
export function allocate(bytes: number): ArrayBufferLike {
  return isWorthSharing(bytes) ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
}

/** Plain data with each of its typed arrays replaced. */
function mapArrays<T>(data: T, replace: (array: TypedArray) => TypedArray): T {
  if (typeof data !== 'object' || data === null) return data;
  if (isTypedArray(data)) return replace(data) as T;
  if (Array.isArray(data))
    return (typeof data[0] === 'number' ? data : data.map((item) => mapArrays(item, replace))) as T;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, mapArrays(value, replace)]),
  ) as T;
}

/**
 * Plain data as it is now, whatever becomes of its typed arrays. A message copies them as it is posted, so one that is
 * posted at once mostly needs no copy before that.
 */
export function snapshot<T>(data: T, isPostedAtOnce: boolean): T {
  // A message would take all of a view's buffer, and would not copy a shared one.
  const needsCopy = (array: TypedArray): boolean =>
    !isPostedAtOnce || isWorthSharing(array.byteLength) || isShared(array) || !isWhole(array);
  return copyArrays(data, needsCopy);
}

/** Plain data that never changes, in the form that is cheapest to post to several threads. */
export function share<T>(data: T): T {
  return copyArrays(data, (array) => isWorthSharing(array.byteLength) && !isShared(array));
}

/** Has the garbage collector count the shared memory in plain data that this thread has made or been sent. */
export function countShared(data: unknown): void {
  mapArrays(data, countIfShared);
}

/** A new twin may start a collection, so it waits until the work is under way. */
function countIfShared(array: TypedArray): TypedArray {
  const { buffer } = array;
  if (isShared(array))
    later(() => twins.set(buffer, twins.get(buffer) ?? new ArrayBuffer(buffer.byteLength)));
  return array;
}

/** The buffers in plain data that are worth transferring. */
export function buffersIn(data: unknown): ArrayBufferLike[] {
  const buffers = new Set<ArrayBufferLike>();
  mapArrays(data, (array) => {
    if (array.buffer.byteLength >= MIN_BYTES && !isShared(array)) buffers.add(array.buffer);
    return array;
  });
  return [...buffers];
}

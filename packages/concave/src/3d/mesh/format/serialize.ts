// The binary format of a mesh, which is a promise; docs/formats.md describes it. Typed arrays are little-
// endian in every engine in use.
// The tree is stored as its outline alone: one byte a lane, depth first. Boxes are worked out again on
// reading, which costs no more than checking them would, and no outline can hold a cycle.
import {
  clearLane,
  countRow,
  EMPTY_LANE,
  LANES,
  linkRow,
  MAX_DEPTH,
  nodeStride,
  resizeNodes,
  roundDown,
  roundUp,
  type Tree,
} from '@carom/broad-phase/internal';
import { CaromError } from '@carom/core';
import { MAX_CHILDREN } from '@carom/core/internal';
import { clearBox, growBox, invalid } from '@carom/math/internal';
import { completeMesh, draftOf, type MeshDraft, TriangleBoxes } from '../build.js';
import { readMesh } from '../data.js';
import { Mesh, type TriangleMesh } from '../mesh.js';
import { mix } from '../topology/adjacency.js';

/** "CRMM" in ASCII. */
const SIGNATURE = 0x4d4d5243;
const FORMAT_VERSION = 1;

/** The words of the header. The checksum covers all that follows it. */
const MAGIC = 0;
const VERSION = 1;
const CHECKSUM = 2;
const FLAGS = 3;
const VERTEX_COUNT = 4;
const TRIANGLE_COUNT = 5;
const NODE_COUNT = 6;
const RESERVED = 7;
const HEADER_WORDS = 8;

const IS_SOLID = 1;
const IS_FLOAT64 = 2;
const IS_INDEXED = 4;
const ALL_FLAGS = IS_SOLID | IS_FLOAT64 | IS_INDEXED;

/** The byte of a lane that holds the next node not yet linked. Any other is how many triangles a leaf has. */
const BRANCH = 255;

const STRIDE = /* @__PURE__ */ nodeStride(3);
const LINKS = /* @__PURE__ */ linkRow(3);
const COUNTS = /* @__PURE__ */ countRow(3);

function damaged(problem: string): CaromError {
  return new CaromError(
    'INVALID_DATA',
    `buffer is no whole serialized mesh: ${problem}. Serialize the mesh again.`,
  );
}

/** The word at which each section after the positions starts. */
interface Sections {
  readonly indices: number;
  readonly order: number;
  readonly outline: number;
  readonly end: number;
}

function sectionsOf(header: Uint32Array): Sections {
  const indices = HEADER_WORDS + header[VERTEX_COUNT] * (header[FLAGS] & IS_FLOAT64 ? 6 : 3);
  const order = indices + (header[FLAGS] & IS_INDEXED ? 3 * header[TRIANGLE_COUNT] : 0);
  const outline = order + header[TRIANGLE_COUNT];
  return { indices, order, outline, end: outline + header[NODE_COUNT] };
}

function checksumOf(words: Uint32Array): number {
  let sum = SIGNATURE;
  for (let i = CHECKSUM + 1; i < words.length; i++) sum = mix(sum ^ words[i]);
  return sum >>> 0;
}

/**
 * Packs a mesh, with its tree, into a new buffer that can be stored, or transferred from a worker.
 *
 * @example
 * ```ts
 * import { deserializeMesh, serializeMesh, triangleMesh } from '@carom/concave';
 *
 * const buffer = serializeMesh(triangleMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] }));
 * // In a worker: postMessage(buffer, [buffer]).
 * console.log(deserializeMesh(buffer).partCount); // 1
 * ```
 */
export function serializeMesh(mesh: TriangleMesh): ArrayBuffer {
  const { type, data, tree, solid } = (mesh ?? {}) as Partial<Mesh>;
  if (type !== 'triangleMesh' || data === undefined || tree === undefined) {
    throw invalid('mesh', 'a shape from triangleMesh() (store others with JSON.stringify)', type ?? mesh);
  }
  const { positions, indices, triangleCount } = data;
  const header = new Uint32Array(HEADER_WORDS);
  header[MAGIC] = SIGNATURE;
  header[VERSION] = FORMAT_VERSION;
  header[FLAGS] =
    (solid ? IS_SOLID : 0) |
    (positions.BYTES_PER_ELEMENT === 8 ? IS_FLOAT64 : 0) |
    (indices ? IS_INDEXED : 0);
  header[VERTEX_COUNT] = positions.length / 3;
  header[TRIANGLE_COUNT] = triangleCount;
  header[NODE_COUNT] = tree.nodeCount;

  const sections = sectionsOf(header);
  const words = new Uint32Array(sections.end);
  words.set(header);
  words.set(new Uint32Array(positions.buffer), HEADER_WORDS);
  if (indices) words.set(indices, sections.indices);
  words.set(tree.order, sections.order);
  words.set(new Uint32Array(outlineOf(tree).buffer), sections.outline);
  words[CHECKSUM] = checksumOf(words);
  return words.buffer;
}

/** The words of a buffer whose header, length and checksum are right. */
function readWords(buffer: unknown): Uint32Array {
  const bytes = bytesOf(buffer);
  if (bytes.length < 4 * HEADER_WORDS)
    throw damaged(`it is truncated to ${bytes.length} bytes, or was transferred away`);
  const aligned = bytes.byteOffset % 8 === 0 ? bytes : bytes.slice();
  const words = new Uint32Array(aligned.buffer, aligned.byteOffset, Math.floor(bytes.length / 4));
  if (words[MAGIC] !== SIGNATURE) throw damaged('it does not start with "CRMM"');
  if (words[VERSION] > FORMAT_VERSION) {
    const problem = `buffer holds a mesh in format version ${words[VERSION]}, but this release reads up to ${FORMAT_VERSION}`;
    throw new CaromError('UNSUPPORTED_VERSION', `${problem}. Update @carom/concave.`);
  }
  if (words[VERSION] === 0 || words[FLAGS] > ALL_FLAGS || words[RESERVED] !== 0)
    throw damaged('its header is corrupt');
  const expected = 4 * sectionsOf(words).end;
  if (bytes.length !== expected) {
    throw damaged(
      `it is ${bytes.length < expected ? 'truncated' : 'too long'}, with ${bytes.length} bytes for ${expected}`,
    );
  }
  if (words[CHECKSUM] !== checksumOf(words)) throw damaged('its checksum is wrong, so it is corrupt');
  return words;
}

function bytesOf(buffer: unknown): Uint8Array {
  const isView = ArrayBuffer.isView(buffer);
  // The tag, unlike instanceof, also knows a buffer from another realm, and a shared one.
  if (!isView && !Object.prototype.toString.call(buffer).endsWith('ArrayBuffer]')) {
    throw invalid('buffer', 'an ArrayBuffer from serializeMesh(), or a view of one', buffer);
  }
  // A buffer that was transferred away has no length, and cannot be viewed.
  if ((buffer as ArrayBuffer).byteLength === 0) return new Uint8Array(0);
  return isView
    ? new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength)
    : new Uint8Array(buffer as ArrayBuffer);
}

/**
 * Opens what {@link serializeMesh} wrote, without building its tree again. The buffer is checked throughout, and is
 * not kept.
 *
 * @param buffer - The buffer, or a view of exactly its bytes, such as Node's `readFileSync` gives.
 * @throws `INVALID_DATA` if it is truncated or damaged, and `UNSUPPORTED_VERSION` if a newer release wrote it.
 */
export function deserializeMesh(buffer: ArrayBufferLike | ArrayBufferView): TriangleMesh {
  const words = readWords(buffer);
  const sections = sectionsOf(words);
  const Positions = words[FLAGS] & IS_FLOAT64 ? Float64Array : Float32Array;
  const start = words.byteOffset;
  const positions = new Positions(
    words.buffer as ArrayBuffer,
    start + 4 * HEADER_WORDS,
    3 * words[VERTEX_COUNT],
  );
  const indices = words[FLAGS] & IS_INDEXED ? words.subarray(sections.indices, sections.order) : undefined;
  const order = words.slice(sections.order, sections.outline);
  const outline = new Uint8Array(words.buffer, start + 4 * sections.outline, LANES * words[NODE_COUNT]);
  try {
    const data = readMesh({ positions, indices });
    if (data.triangleCount !== order.length) throw damaged('its counts of vertices and triangles disagree');
    const draft = draftOf(data, (words[FLAGS] & IS_SOLID) !== 0);
    restoreTree(draft, outline, order);
    return new Mesh(completeMesh(draft));
  } catch (error) {
    const isBadGeometry = error instanceof CaromError && error.code !== 'INVALID_DATA';
    throw isBadGeometry ? damaged(error.message.slice(0, -1)) : error;
  }
}

/** The builder numbers nodes depth first, so they are written as they lie. */
function outlineOf({ links, nodeCount }: Tree): Uint8Array {
  return new Uint8Array(nodeCount * LANES).map((_, lane) => {
    const at = Math.floor(lane / LANES) * STRIDE + (lane % LANES);
    return links[at + LINKS] > 0 ? BRANCH : links[at + COUNTS];
  });
}

/** Gives a draft's tree this outline and order, or throws if they do not hold each triangle once. */
function restoreTree({ data, tree }: MeshDraft, outline: Uint8Array, order: Uint32Array): void {
  checkOrder(order);
  tree.order = order;
  resizeNodes(tree, outline.length / LANES);
  const { bounds, links } = tree;
  const laneBoxes = Array.from({ length: MAX_DEPTH + 1 }, () => new Float64Array(6));
  const triangles = new TriangleBoxes(data, tree.origin);
  const leafBoxes = new Float64Array(6 * MAX_CHILDREN);
  let placed = 0;

  /** Restores the next node and all below it, and grows the box of the lane above to hold them. */
  function restoreNode(depth: number): number {
    const node = tree.nodeCount++;
    if (depth > MAX_DEPTH) throw damaged(`its tree is over ${MAX_DEPTH} levels deep`);
    if (node * LANES >= outline.length) throw damaged('its tree has too few nodes');
    const box = laneBoxes[depth];
    for (let lane = 0, at = node * STRIDE; lane < LANES; lane++, at++) {
      const code = outline[node * LANES + lane];
      const isInOrder = lane === 0 ? code > 0 : code === 0 || links[at - 1 + LINKS] !== EMPTY_LANE;
      const fits = code === BRANCH || (code <= MAX_CHILDREN && placed + code <= order.length);
      if (!isInOrder || !fits) throw damaged(`node ${node} of its tree is malformed`);

      if (code === 0) {
        clearLane(tree, at);
        continue;
      }
      const first = placed;
      clearBox(box, 3);
      links[at + LINKS] = code === BRANCH ? restoreNode(depth + 1) : ~first;
      if (code !== BRANCH) {
        triangles.writeBoxes(leafBoxes, order.subarray(first, (placed += code)));
        for (let i = 0; i < code; i++) growBox(box, leafBoxes, 6 * i, 3);
      }
      links[at + COUNTS] = placed - first;
      for (let axis = 0; axis < 3; axis++) {
        bounds[at + axis * LANES] = roundDown(box[axis]);
        bounds[at + (3 + axis) * LANES] = roundUp(box[3 + axis]);
      }
      growBox(laneBoxes[depth - 1], box, 0, 3);
    }
    return node;
  }

  restoreNode(1);
  if (placed < order.length || tree.nodeCount * LANES < outline.length) {
    throw damaged('its tree leaves out some of its triangles or nodes');
  }
}

function checkOrder(order: Uint32Array): void {
  const isSeen = new Uint8Array(order.length);
  for (let i = 0; i < order.length; i++) {
    if (order[i] >= order.length || isSeen[order[i]]++ > 0)
      throw damaged('its tree does not list each triangle once');
  }
}

// STL, as text or binary. The loaders on npm refuse upper case, and read a file that is cut short as whole.
import { legacyHookDecode as decode } from '@exodus/bytes/encoding-browser.js';
import { Faces } from './faces.js';

const COUNT_AT = 80;
const HEADER_BYTES = 84;
const FACET_BYTES = 50;
const NORMAL_BYTES = 12;
/** A foreign file's bytes make a count above this; a real one would be a file of 800 MB. */
const LIKELY_FACETS = 2 ** 24;

const LOOP = /\bouter\s+loop\b/i;
const NEXT_SOLID = /[\r\n][ \t]*solid\b|\bfacet\s+normal\b/i;
const NOT_STL = 'it is not an STL file';

function readBinary(bytes: Uint8Array): Float64Array {
  if (bytes.length < HEADER_BYTES) throw new Error(`${NOT_STL}, or is cut short in its header`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = view.getUint32(COUNT_AT, true);
  const length = HEADER_BYTES + count * FACET_BYTES;
  if (length > bytes.length) {
    const shortfall = `its header asks for ${length} bytes, and it has ${bytes.length}`;
    throw new Error(count < LIKELY_FACETS ? `it is cut short, or is not an STL file: ${shortfall}` : NOT_STL);
  }
  return new Float64Array(9 * count).map((_, i) =>
    view.getFloat32(HEADER_BYTES + FACET_BYTES * Math.floor(i / 9) + NORMAL_BYTES + 4 * (i % 9), true),
  );
}

function readText(text: string): Float64Array {
  const pieces = text.split(LOOP);
  if (pieces.length === 1 && !/^\s*solid/i.test(text)) throw new Error(NOT_STL);
  const ending = pieces[pieces.length - 1].split(/\bend ?solid/i);
  if (ending.length === 1 || NEXT_SOLID.test(ending[ending.length - 1])) {
    throw new Error('it is cut short before "endsolid"');
  }
  const faces = new Faces();
  for (let facet = 1; facet < pieces.length; facet++) {
    const [, ...vertices] = pieces[facet].split(/\bend/i, 1)[0].split(/vertex/i);
    const first = faces.vertexCount;
    for (const vertex of vertices) faces.addVertex(vertex.trim().split(/\s+/), `facet ${facet}`);
    faces.addFace(vertices.map((_, i) => first + i));
  }
  return faces.triangles();
}

export function readStl(bytes: Uint8Array): Float64Array {
  // A binary file may start with "solid" too, but has zero bytes, in its count if nowhere else.
  const start = decode(bytes.subarray(0, 1024));
  return start.includes('\0') && !LOOP.test(start) ? readBinary(bytes) : readText(decode(bytes));
}

import { parseSTL } from '@amandaghassaei/stl-parser';
import type { Model } from './model.js';
import { checkCoordinates, readLines } from './text.js';

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

/** A binary file may start with "solid" too, so it is known by its length, or else by its zero bytes. */
function binaryPart(bytes: Uint8Array): ArrayBuffer | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const triangles = new DataView(bytes.buffer, bytes.byteOffset).getUint32(HEADER_BYTES - 4, true);
  const length = HEADER_BYTES + triangles * TRIANGLE_BYTES;
  if (length <= bytes.length && triangles > 0) return new Uint8Array(bytes.subarray(0, length)).buffer;
  if (bytes[0] < 0xfe && bytes[HEADER_BYTES - 1] === 0 && triangles > 0) {
    throw new Error(
      `it is cut short: ${triangles} triangles need ${length} bytes, and it has ${bytes.length}`,
    );
  }
  return undefined;
}

/** The text as one lower-case solid without names, which the parser could mistake for keywords. */
function plainText(bytes: Uint8Array): string {
  const lines = readLines(bytes).map((line) => line.trim().toLowerCase());
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('vertex')) checkCoordinates(line.split(/\s+/).slice(1), index);
  }
  if (!lines.findLast((line) => /^(end|facet|outer|vertex)/.test(line))?.startsWith('endsolid')) {
    throw new Error('it is not an STL file, or is cut short before "endsolid"');
  }
  const facets = lines.filter((line) => /^(facet|vertex|endfacet)/.test(line));
  return ['solid'.padEnd(HEADER_BYTES), ...facets, 'endsolid'].join('\n');
}

export function readStl(bytes: Uint8Array): Model {
  return { positions: parseSTL(binaryPart(bytes) ?? plainText(bytes)).vertices };
}

import { Mesh, TorusGeometry } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { expect, it } from 'vitest';
import { readStl } from './stl.js';

const mesh = new Mesh(new TorusGeometry(1, 0.4, 3, 3).translate(3, 3, 3));
const TEXT = new STLExporter().parse(mesh);
const { buffer } = new STLExporter().parse(mesh, { binary: true });
const BINARY = Buffer.from(buffer);
const SOLID = Buffer.concat([Buffer.from('solid part'.padEnd(80)), BINARY.subarray(80)]);
const read = (content) => readStl(Buffer.from(content));

it.each([
  ['text', TEXT],
  ['one line', TEXT.replace(/\s+/g, ' ')],
  ['upper case and CRLF', TEXT.toUpperCase().replaceAll('\n', '\r\n')],
  ['a byte-order mark and CR', `\ufeff${TEXT.replaceAll('\n', '\r')}`],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['several solids', TEXT.replace('endfacet', 'endfacet\nendsolid\nsolid vertex 1 2 3')],
  ['a name padded with zeros', TEXT.replace('exported', 'part\0\0\0')],
  ['normals that are not numbers', TEXT.replace(/normal.*/g, 'normal -nan(ind) 1.#QNAN NaN')],
  ['binary', BINARY],
  ['binary that starts with "solid"', SOLID],
  ['binary with trailing bytes', Buffer.concat([SOLID, Buffer.from('\r\nendsolid'.repeat(9))])],
])("reads %s as three.js's loader reads the clean file", (_, content) => {
  const expected = new STLLoader().parse(buffer).attributes.position.array;
  expect(expected).toHaveLength(18 * 9);
  expect(Float32Array.from(read(content))).toEqual(expected);
});

it('says that a file is cut short, wherever the cut', () => {
  for (let end = 5; end < TEXT.indexOf('endsolid') + 8; end += 3) {
    expect(() => read(TEXT.slice(0, end))).toThrow(/cut short/);
  }
  for (let end = 5; end < BINARY.length; end++) {
    for (const bytes of [BINARY, SOLID]) expect(() => read(bytes.subarray(0, end))).toThrow(/cut short/);
  }
  expect(() => read(`${TEXT}solid next\nfacet nor`)).toThrow(/cut short/);
});

it.each([
  ['a page', '<html>Not found</html>', /^it is not an STL file$/],
  ['other binary', Buffer.alloc(500, 'PK\0\x03'), /^it is not an STL file$/],
  ['decimal commas', TEXT.replaceAll('.', ','), /facet 1 needs three numbers with decimal points/],
])('refuses %s', (_, content, message) => {
  expect(() => read(content)).toThrow(message);
});

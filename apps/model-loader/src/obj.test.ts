import { Group, Mesh, TorusGeometry } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { expect, it } from 'vitest';
import { drawnBy } from '#test/model-files';
import { readObj } from './obj.js';

const SQUARE = [0, 0, 0, 2, 0, 0, 2, 1.5, 0, 0, 0, 0, 2, 1.5, 0, 0, 1.5, 0];
const VERTICES = 'v 0 0 0\nv 2 0 0\nv 2 1.5 0\nv 0 1.5 0\n';
const QUAD = `${VERTICES}f 1 2 3 4\n`;
const read = (content) => [...readObj(Buffer.from(content))];

it.each([
  ['triangles', `${VERTICES}f 1 2 3\nf 1 3 4`],
  ['CRLF', QUAD.replaceAll('\n', '\r\n')],
  ['CR', QUAD.replaceAll('\n', '\r')],
  ['upper case and tabs', QUAD.toUpperCase().replaceAll(' ', '\t')],
  ['a byte-order mark', `\ufeff${QUAD}`],
  ['UTF-16', Buffer.from(`\ufeff${QUAD}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${QUAD}`, 'utf16le').swap16()],
  ['a name in Latin-1', Buffer.from(`o pièce\n${QUAD}`, 'latin1')],
  ['negative indices', `${VERTICES}vn 0 0 1\nf -4//1 -3//1 -2//1 -1//1\nv 9 9 9`],
  ['a face before its vertices', `f 1 2 3 4\n${VERTICES}`],
  ['vertex colours', `${VERTICES.replaceAll('\n', ' 1 0.5 0\n')}f 1/1 2/1 3/1 4/1`],
  ['continued lines', `${VERTICES.replace('v 2', 'v \\\n2')}f 1 2\\\r\n3 \\ \n 4`],
  ['comments', `# from C:\\models\\\n${VERTICES}f 1 2 3 4 # 5 6\n#f 1 2 3`],
  ['several objects', `o a\n${VERTICES}g\nf 1 2 3\no b\ng x y\nlod 1\nv 0 1.5 0\nf 1 3 5`],
  ['points, lines and faces of one or two vertices', `${QUAD}v 9 9 9\np 5\nl 1 5 2\nf 5\nf 1 5`],
])('reads %s', (_, content) => {
  expect(read(content)).toEqual(SQUARE);
});

it("reads what three.js's exporter writes as its loader does", () => {
  const meshes = [0, 3].map((x) => new Mesh(new TorusGeometry().translate(x, 0, 0)));
  const text = new OBJExporter().parse(new Group().add(...meshes));
  const expected = drawnBy(new OBJLoader().parse(text));
  expect(expected.length).toBeGreaterThan(9000);
  expect(read(text).map((value) => Math.fround(value) + 0)).toEqual(expected.map((value) => value + 0));
});

it.each([
  ['<html>\nf 1 2 3', /not an OBJ/],
  ['v 1,5 0 0\n', /line 1 .* "1,5 0 0"/],
  [`${VERTICES}f 1 2 9\n`, /line 5 needs vertex 9 of 4/],
  [`${VERTICES}f 0 1 2\n`, /line 5 has "0"/],
  [`${VERTICES}f 1 2 -5\n`, /line 5 has "-5"/],
  [`${QUAD}v 1 2`, /cut short/],
  [`${QUAD}v 1 2 3e-`, /cut short/],
  [`${QUAD}f 1/1/1 2/2/2 3/`, /cut short/],
])('refuses %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

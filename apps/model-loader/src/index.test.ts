import { Document, WebIO } from '@gltf-transform/core';
import { expect, it } from 'vitest';
import { readModel, resized } from './index.js';

const SQUARE = [0, 0, 0, 2, 0, 0, 2, 1.5, 0, 0, 0, 0, 2, 1.5, 0, 0, 1.5, 0];
const VERTICES = 'v 0 0 0\nv 2 0 0\nv 2 1.5 0\nv 0 1.5 0\n';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const read = async (name, content) => [...(await readModel(name, Buffer.from(content))).positions];

const facet = (corners) =>
  `facet normal 0 0 1\nouter loop\n${[0, 3, 6].map((at) => `vertex ${corners.slice(at, at + 3).join(' ')}\n`).join('')}endloop\nendfacet\n`;
const [first, second] = [facet(SQUARE), facet(SQUARE.slice(9))];
const TEXT_STL = `solid square\n${first}${second}endsolid square\n`;

function binaryStl() {
  const bytes = Buffer.alloc(84 + 2 * 50);
  bytes.write('solid, as some exporters begin');
  bytes.writeUInt32LE(2, 80);
  SQUARE.forEach((value, i) => bytes.writeFloatLE(value, 96 + 50 * Math.floor(i / 9) + 4 * (i % 9)));
  return bytes;
}

it.each([
  ['triangles', 'a.obj', `${VERTICES}f 1 2 3\nf 1 3 4\n`],
  ['a quad, CRLF and an upper-case name', 'A.OBJ', `${VERTICES}f 1 2 3 4\n`.replaceAll('\n', '\r\n')],
  ['negative indices and normals', 'a.obj', `${VERTICES}vn 0 0 1\nf -4//1 -3//1 -2//1 -1//1`],
  [
    'several objects, a line and comments',
    'a.obj',
    `o a\n${VERTICES}f 1 2 3 # one\nl 1 2\no b\nlod 1\nf 1 \\\n3 4`,
  ],
  ['UTF-16', 'a.obj', utf16(`${VERTICES}f 1 2 3 4`)],
  ['text', 'a.stl', TEXT_STL],
  ['upper case and CRLF', 'A.STL', TEXT_STL.toUpperCase().replaceAll('\n', '\r\n')],
  ['several solids', 'a.stl', `solid facet\n${first}endsolid\nsolid b\n${second}endsolid\n`],
  ['UTF-16', 'a.stl', utf16(TEXT_STL)],
  ['binary', 'a.stl', binaryStl()],
  ['binary with padding', 'a.stl', Buffer.concat([binaryStl(), Buffer.alloc(7)])],
])('reads %s in %s', async (_, name, content) => {
  expect(await read(name, content)).toEqual(SQUARE);
});

it('places each mesh of a GLB where its node puts it, and unfolds a fan', async () => {
  const document = new Document();
  const corners = Float32Array.of(-1, 0, 0, 0, 0, 0, 0, 1.5, 0, -1, 1.5, 0);
  const positions = document.createAccessor('', document.createBuffer()).setType('VEC3').setArray(corners);
  const fan = document.createPrimitive().setMode(6).setAttribute('POSITION', positions);
  const child = document.createNode().setScale([2, 1, 1]).setMesh(document.createMesh().addPrimitive(fan));
  document.createScene().addChild(document.createNode().setTranslation([2, 0, 0]).addChild(child));
  expect(await read('a.glb', await new WebIO().writeBinary(document))).toEqual(SQUARE);
});

it.each([
  ['a.fbx', 'x', /not an \.obj/],
  ['a.obj', '', /empty/],
  ['a.obj', 'v 1,5 0 0', /line 1 .* "1,5 0 0"/],
  ['a.obj', `${VERTICES}f 1 2 9`, /face on line 5/],
  ['a.stl', TEXT_STL.slice(0, -40), /cut short/],
  ['a.stl', binaryStl().subarray(0, 150), /cut short/],
  ['a.glb', 'not a model at all', /^Cannot read a\.glb/],
])('refuses a bad %s in a sentence', async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

it('centres a model and scales its longest side', () => {
  const { positions } = resized({ positions: Float32Array.from(SQUARE) }, 4);
  expect([...positions.subarray(0, 9)]).toEqual([-2, -1.5, 0, 2, -1.5, 0, 2, 1.5, 0]);
});

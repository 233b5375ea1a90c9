import { createRandom } from '#test/random';
import { STORAGES } from '#test/three';
import { containsPoint, createPose } from '@carom/queries';
import * as THREE from 'three';
import { expect, it } from 'vitest';
import { shapeFromGeometry } from './shape-from-geometry.js';

function cornersOf(shape) {
  return Array.from({ length: shape.partCount }, (_, part) => {
    const out = new Float64Array(9);
    shape.loadTriangle(out, part);
    return [...out];
  });
}

const boundsOf = (shape) => [...shape.bounds(new Float64Array(6), createPose())];

it.each([
  ['float', 1, 1e-7],
  ['interleaved', 1, 1e-7],
  ['normalised', 1, 1 / 32767],
  ['interleaved and normalised', 1, 1 / 127],
  ['quantised', 2, 1],
  ['half-float', 1, 1 / 1024],
])('reads %s positions, with an index or without', (storage, scale, step) => {
  const values = createRandom(1).vector(18, -1, 1);
  const geometry = new THREE.BufferGeometry().setAttribute('position', STORAGES[storage](values));
  const plain = cornersOf(shapeFromGeometry(geometry));
  expect(plain).toHaveLength(2);
  plain.flat().forEach((x, i) => expect(Math.abs(x - scale * values[i])).toBeLessThanOrEqual(step));
  expect(cornersOf(shapeFromGeometry(geometry.setIndex([3, 4, 5, 0, 1, 2])))).toEqual(plain.toReversed());
});

it('keeps the triangles in both the draw range and a group, once each', () => {
  const geometry = new THREE.BoxGeometry();
  const all = cornersOf(shapeFromGeometry(geometry));
  geometry.clearGroups();
  geometry.setDrawRange(3, 29);
  expect(cornersOf(shapeFromGeometry(geometry))).toEqual(all.slice(1, 10));
  geometry.addGroup(24, Infinity);
  geometry.addGroup(0, 9);
  geometry.addGroup(6, 6);
  expect(cornersOf(shapeFromGeometry(geometry))).toEqual([1, 2, 3, 8, 9].map((face) => all[face]));
  expect(cornersOf(shapeFromGeometry(geometry, { groups: false }))).toEqual(all.slice(1, 10));
});

it('gives a solid and a hull an inside, and a hull only the vertices that are drawn', () => {
  const geometry = new THREE.BoxGeometry(2, 4, 6);
  const holds = (type) => containsPoint([0, 0, 0], shapeFromGeometry(geometry, { type }), createPose());
  expect(['mesh', 'solid', 'hull'].map(holds)).toEqual([false, true, true]);
  // The first face is at +x.
  geometry.setDrawRange(0, 6);
  geometry.attributes.position.setX(20, NaN);
  expect(boundsOf(shapeFromGeometry(geometry, { type: 'hull' }))).toEqual([1, -2, -3, 1, 2, 3]);
});

it('says what is wrong with bad input', () => {
  const box = () => new THREE.BoxGeometry();
  expect(() => shapeFromGeometry(new THREE.Mesh(box()))).toThrow(/mesh\.geometry.*"Mesh"/);
  expect(() => shapeFromGeometry(new THREE.BufferGeometry())).toThrow(/no triangles/);
  expect(() => shapeFromGeometry(box(), { type: 'convex' })).toThrow(/options\.type/);
  expect(() => shapeFromGeometry(box(), { solid: true })).toThrow(/"solid"/);
  expect(() => shapeFromGeometry(box().setIndex([0, 1, 24]))).toThrow(/index\[2\] is 24/);
  const uploaded = box();
  uploaded.attributes.position.array = null;
  expect(() => shapeFromGeometry(uploaded)).toThrow(/only on the GPU/);
});

// Moves vertices as three's `getVertexPosition` does, by morph targets and then by linear blend skinning. It takes all
// the vertices at once, so each bone's matrices are multiplied once.
import { invalid } from '@carom/math/internal';
import { type BufferGeometry, Matrix4, type Mesh, type SkinnedMesh } from 'three';
import { isSkinned } from '../kinds.js';
import type { Watch } from '../watch.js';
import { numbersOf } from './attributes.js';

const BONES_PER_VERTEX = 4;

const matrix = /* @__PURE__ */ new Matrix4();
/** Each bone's matrix from the geometry's frame to the world. */
let palette = new Float64Array(0);

/** Whether its vertices may lie elsewhere than its geometry has them. */
export function isDeformed(mesh: Mesh): boolean {
  const weights = mesh.morphTargetInfluences;
  if (weights !== undefined && mesh.geometry.morphAttributes.position !== undefined) {
    for (let i = 0; i < weights.length; i++) if (weights[i] !== 0) return true;
  }
  return isSkinned(mesh);
}

/** Shows a watch all that `deform` reads, but for the positions. */
export function watchDeformation(watch: Watch, mesh: Mesh): void {
  const { attributes, morphAttributes, morphTargetsRelative } = mesh.geometry;
  const targets = morphAttributes.position;
  const weights = mesh.morphTargetInfluences;
  watch.see(weights && targets?.length);
  if (targets !== undefined && weights !== undefined) {
    watch.see(morphTargetsRelative).seeNumbers(weights);
    for (let i = 0; i < targets.length; i++) watch.seeAttribute(targets[i]);
  }
  if (!isSkinned(mesh)) return;
  const { bones, boneInverses } = mesh.skeleton;
  watch.seeAttribute(attributes.skinIndex).seeAttribute(attributes.skinWeight).see(bones.length);
  watch.seeNumbers(mesh.bindMatrix.elements).seeNumbers(mesh.bindMatrixInverse.elements);
  for (let i = 0; i < bones.length; i++) {
    watch.seeNumbers(bones[i].matrixWorld.elements).seeNumbers(boneInverses[i].elements);
  }
}

/** Moves the positions of some of a mesh's vertices from where its geometry has them to where they are drawn. */
export function deform(positions: Float64Array, mesh: Mesh, vertices: Uint32Array): void {
  if (mesh.morphTargetInfluences !== undefined)
    morph(positions, mesh.geometry, mesh.morphTargetInfluences, vertices);
  if (isSkinned(mesh)) skin(positions, mesh, vertices);
}

function morph(
  positions: Float64Array,
  geometry: BufferGeometry,
  weights: number[],
  vertices: Uint32Array,
): void {
  const targets = geometry.morphAttributes.position;
  if (targets === undefined) return;
  const base = numbersOf(geometry.attributes.position, 3);
  const baseShare = geometry.morphTargetsRelative ? 0 : 1;
  for (let i = 0; i < targets.length && i < weights.length; i++) {
    const weight = weights[i];
    if (weight === 0) continue;
    const target = numbersOf(targets[i], 3);
    for (let vertex = 0; vertex < vertices.length; vertex++) {
      for (let axis = 0, at = 3 * vertices[vertex]; axis < 3; axis++, at++) {
        positions[3 * vertex + axis] += weight * (target[at] - baseShare * base[at]);
      }
    }
  }
}

function loadPalette({ skeleton: { bones, boneInverses }, bindMatrix }: SkinnedMesh): Float64Array {
  if (palette.length < 16 * bones.length) palette = new Float64Array(16 * bones.length);
  for (let bone = 0; bone < bones.length; bone++) {
    const { elements } = matrix
      .multiplyMatrices(bones[bone].matrixWorld, boneInverses[bone])
      .multiply(bindMatrix);
    for (let i = 0; i < 16; i++) palette[16 * bone + i] = elements[i];
  }
  return palette;
}

function skin(positions: Float64Array, mesh: SkinnedMesh, vertices: Uint32Array): void {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  if (skinIndex === undefined || skinWeight === undefined) return;
  const bones = numbersOf(skinIndex, BONES_PER_VERTEX);
  const weights = numbersOf(skinWeight, BONES_PER_VERTEX);
  const boneCount = mesh.skeleton.bones.length;
  const m = loadPalette(mesh);
  const back = mesh.bindMatrixInverse.elements;
  for (let vertex = 0, at = 0; vertex < vertices.length; vertex++, at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (let i = BONES_PER_VERTEX * vertices[vertex], end = i + BONES_PER_VERTEX; i < end; i++) {
      const weight = weights[i];
      if (weight === 0) continue;
      if (!(bones[i] < boneCount))
        throw invalid(
          `skinIndex of vertex ${vertices[vertex]}`,
          `below ${boneCount}, the number of bones`,
          bones[i],
        );
      const b = 16 * (bones[i] | 0);
      sumX += weight * (m[b] * x + m[b + 4] * y + m[b + 8] * z + m[b + 12]);
      sumY += weight * (m[b + 1] * x + m[b + 5] * y + m[b + 9] * z + m[b + 13]);
      sumZ += weight * (m[b + 2] * x + m[b + 6] * y + m[b + 10] * z + m[b + 14]);
    }
    positions[at] = back[0] * sumX + back[4] * sumY + back[8] * sumZ + back[12];
    positions[at + 1] = back[1] * sumX + back[5] * sumY + back[9] * sumZ + back[13];
    positions[at + 2] = back[2] * sumX + back[6] * sumY + back[10] * sumZ + back[14];
  }
}

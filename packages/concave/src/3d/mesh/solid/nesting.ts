// Tells cavities from solids. Each shell gets a weight, and a point is inside if the shells that hold it weigh more
// than nothing in all. A shell in the open weighs 1, so overlaps are solid. One wholly within others cancels their
// weight, or brings it back to 1 if they already cancel.
import { createIdList } from '@carom/core/internal';
import { clearBox, growBox } from '@carom/math/internal';
import {
  buildCenteredTree,
  createCenteredTree,
  queryCenteredTree,
} from '../../../composite/centered-tree.js';
import { writeTriangleBox } from '../../composite/triangle.js';
import { loadCorners } from '../data.js';
import type { MeshRays } from '../ray/mesh-rays.js';
import { TriangleRay } from '../ray/triangle-ray.js';
import type { Locator } from './locator.js';
import { type Shell, triangleOf } from './shells.js';

/** A shell may leave another through a hole, touching nothing, so about this many of its points are tried. */
const SAMPLES = 8;

/** Triangles are shrunk by this much before they are tested, so that touching at an edge or a corner is allowed. */
const SHRINK = 1e-6;

const ray = /* @__PURE__ */ new TriangleRay();
const corners = new Float64Array(9);
const otherCorners = new Float64Array(9);
const box = new Float64Array(6);
const point = new Float64Array(3);

export function weighShells(surface: MeshRays, shells: readonly Shell[], locator: Locator): Int32Array {
  const weights = new Int32Array(shells.length).fill(1);
  if (shells.length === 1) return weights;
  const { mesh } = surface;
  const volumes = shells.map((rooms) => rooms.reduce((sum, room) => sum + Math.abs(room.volume), 0));
  const boxes = shells.map(boxOfShell);
  const tree = buildCenteredTree(createCenteredTree(3, 1), shells.length, (shell) => boxes[shell]);
  const triangles = shells.map((rooms) => rooms.flatMap(({ walls }) => walls.map(triangleOf)));
  const shellOf = new Int32Array(mesh.triangleCount).fill(-1);
  triangles.forEach((list, shell) => list.forEach((triangle) => (shellOf[triangle] = shell)));
  const found = createIdList();

  function shellsAround(shell: number): Set<number> {
    const inner = boxes[shell];
    const holdsBox = (outer: number): boolean =>
      boxes[outer].every((bound, i) => (i < 3 ? bound <= inner[i] : bound >= inner[i]));
    box.set(inner);
    box.copyWithin(3, 0, 3);
    const nearby = [...queryCenteredTree(found, tree, box)];
    let around = new Set(nearby.filter((outer) => volumes[outer] > volumes[shell] && holdsBox(outer)));

    const own = triangles[shell];
    for (let i = 0; i < own.length && around.size > 0; i += Math.ceil(own.length / SAMPLES)) {
      loadShrunk(own[i]);
      around = new Set([...locator.locate(found, point)].filter((outer) => around.has(outer)));
    }
    for (let i = 0; i < own.length && around.size > 0; i++) {
      loadShrunk(own[i]);
      writeTriangleBox(box, 0, corners);
      for (const other of queryCenteredTree(found, surface.tree, box)) {
        if (!around.has(shellOf[other])) continue;
        loadCorners(otherCorners, mesh, other);
        if (pierces(corners, otherCorners) || pierces(otherCorners, corners)) around.delete(shellOf[other]);
      }
    }
    return around;
  }

  /** Fills `corners`, and `point` with their centroid. */
  function loadShrunk(triangle: number): void {
    loadCorners(corners, mesh, triangle);
    for (let axis = 0; axis < 3; axis++) {
      const first = corners[axis];
      point[axis] = first + (corners[3 + axis] - first + (corners[6 + axis] - first)) / 3;
      for (let at = axis; at < 9; at += 3) corners[at] += SHRINK * (point[axis] - corners[at]);
    }
  }

  for (const shell of [...shells.keys()].sort((a, b) => volumes[b] - volumes[a])) {
    const weight = [...shellsAround(shell)].reduce((sum, outer) => sum + weights[outer], 0);
    weights[shell] = weight > 0 ? -weight : 1 - weight;
  }
  return weights;
}

export function boxOfShell(rooms: Shell): Float64Array {
  const whole = new Float64Array(6);
  clearBox(whole, 3);
  for (const room of rooms) growBox(whole, room.box, 0, 3);
  return whole;
}

/** Whether an edge of one triangle meets another. */
function pierces(edges: Float64Array, triangle: Float64Array): boolean {
  for (let from = 6, to = 0; to < 9; from = to, to += 3) {
    for (let axis = 0; axis < 3; axis++) {
      ray.origin[axis] = edges[from + axis];
      ray.direction[axis] = edges[to + axis] - edges[from + axis];
    }
    ray.aim(box);
    if (ray.meets(triangle) && ray.meeting <= 1) return true;
  }
  return false;
}

// The moments of a solid mesh: a signed tetrahedron on each wall of each room, so the winding does not matter and a
// cavity is taken away. All of a room's tetrahedra meet at the centroid of its walls, which stops each hole with a cone.
// Where shells overlap or cross themselves, the pieces of wall that do not part inside from outside are then taken back.
import { createIdList } from '@carom/core/internal';
import { addScaled, dot, length, overlaps } from '@carom/math/internal';
import { minus, plusScaled, pointAt, unit } from '@carom/shapes/internal';
import { crossOf } from '@carom/shapes/internal/3d';
import { buildCenteredTree, createCenteredTree, queryCenteredTree } from '../../composite/centered-tree.js';
import { Moments } from '../../measure/moments.js';
import { writeTriangleBox, writeVectorArea } from '../composite/triangle.js';
import { loadCorners, type MeshData } from '../mesh/data.js';
import type { MeshShape } from '../mesh/mesh.js';
import { MeshRays } from '../mesh/ray/mesh-rays.js';
import { indexRooms, Locator } from '../mesh/solid/locator.js';
import { boxOfShell, weighShells } from '../mesh/solid/nesting.js';
import { findShells, type Room, type Shell, triangleOf } from '../mesh/solid/shells.js';
import { dissect, type Figure, mayCut } from './dissect.js';

/** A corner lies on a plane if it is within this fraction of the largest coordinate. */
const ROUNDING = 64 * Number.EPSILON;

/** A wall's two sides are looked at from this many times as far, so walls that are any closer are flush. */
const STEP_OFF = 64;

const corners = new Float64Array(9);
const otherCorners = new Float64Array(9);
const triangle = [0, 3, 6].map((at) => corners.subarray(at, at + 3));
const vectorArea = new Float64Array(3);
const box = new Float64Array(6);
const otherBox = new Float64Array(6);

/** A mesh does not keep its rooms, so they are found again, on a copy, since sealing may move vertices. */
export function weighMesh(mesh: MeshShape): Moments {
  const data = { ...mesh.data, positions: mesh.data.positions.slice() };
  const shells = findShells(data);
  const surface = new MeshRays(data, mesh.tree, mesh.localBounds);
  const locator = new Locator(surface, indexRooms(data, shells));
  const weights = weighShells(surface, shells, locator);
  const moments = new Moments(3);
  shells.forEach((rooms, shell) => {
    for (const room of rooms) {
      const apex = centerOfWalls(data, room);
      for (const wall of room.walls) {
        loadCorners(corners, data, triangleOf(wall));
        addCone(moments, apex, triangle, wall < 0 ? -weights[shell] : weights[shell]);
      }
    }
  });
  removeOverlaps(moments, surface, shells, weights, locator);
  return moments;
}

function addCone(moments: Moments, apex: Float64Array, base: Figure, weight: number): void {
  for (let i = 2; i < base.length; i++) {
    const area = crossOf(minus(base[i - 1], base[0]), minus(base[i], base[0]));
    moments.addSimplex((weight * dot(area, minus(base[0], apex))) / 6, [apex, base[0], base[i - 1], base[i]]);
  }
}

function centerOfWalls(data: MeshData, { walls, box }: Room): Float64Array {
  const origin = box.slice(0, 3);
  const moment = new Float64Array(3);
  let area = 0;
  for (const wall of walls) {
    loadCorners(corners, data, triangleOf(wall));
    writeVectorArea(vectorArea, corners);
    area += length(vectorArea);
    for (const corner of triangle) addScaled(moment, moment, minus(corner, origin), length(vectorArea) / 3);
  }
  return plusScaled(origin, moment, 1 / area);
}

function removeOverlaps(
  moments: Moments,
  { mesh, tree, bounds }: MeshRays,
  shells: readonly Shell[],
  weights: Int32Array,
  locator: Locator,
): void {
  const slack = ROUNDING * Math.max(...bounds.map(Math.abs));
  const apex = meanOf([pointAt(bounds, 0, 3), pointAt(bounds, 1, 3)]);
  const found = createIdList();
  const shellTree = buildCenteredTree(createCenteredTree(3, 1), shells.length, (i) => boxOfShell(shells[i]));
  const walls = shells.map((rooms) => rooms.flatMap((room) => room.walls));

  function figureOf(index: number): Figure {
    loadCorners(corners, mesh, index);
    return triangle.map((corner) => corner.slice());
  }

  function loadWall(wall: number): void {
    loadCorners(corners, mesh, triangleOf(wall));
    writeVectorArea(vectorArea, corners);
    writeTriangleBox(box, 0, corners);
    for (let i = 0; i < 6; i++) box[i] += (i < 3 ? -STEP_OFF : STEP_OFF) * slack;
  }

  /** The pieces into which other triangles cut a wall, or undefined if it stays whole. */
  function piecesOf(wall: number): Figure[] | undefined {
    loadWall(wall);
    const { ids, count } = queryCenteredTree(found, tree, box);
    const others: number[] = [];
    for (let i = 0; i < count; i++) {
      loadCorners(otherCorners, mesh, ids[i]);
      writeTriangleBox(otherBox, 0, otherCorners);
      if (overlaps(box, 0, otherBox, 0, 3) && mayCut(corners, otherCorners, slack)) others.push(ids[i]);
    }
    if (others.length === 0) return undefined;
    const pieces = dissect(figureOf(triangleOf(wall)), unit(vectorArea), others.map(figureOf), slack);
    return pieces.length > 1 ? pieces : undefined;
  }

  /** How often the tetrahedra have counted a point, and how often they should: 1 or 0. */
  function countsAt(point: Float64Array): [counted: number, due: number] {
    let [counted, weight] = [0, 0];
    for (const shell of locator.locate(found, point)) {
      counted += weights[shell] * locator.turns[shell];
      weight += weights[shell];
    }
    return [counted, +(weight > 0)];
  }

  /** How much of a piece counts. Walls that lie flush share the one step from outside to inside. */
  function shareOf(piece: Figure, normal: Float64Array): number {
    const mean = meanOf(piece);
    const [behind, dueBehind] = countsAt(plusScaled(mean, normal, -STEP_OFF * slack));
    const [inFront, dueInFront] = countsAt(plusScaled(mean, normal, STEP_OFF * slack));
    return behind === inFront ? 1 : (dueBehind - dueInFront) / (behind - inFront);
  }

  walls.forEach((list, shell) => {
    const pieces = list.map(piecesOf);
    const isCut = pieces.some(Boolean);
    list.forEach((wall, i) => {
      loadWall(wall);
      if (length(vectorArea) === 0 || (!isCut && queryCenteredTree(found, shellTree, box).count < 2)) return;
      const normal = unit(vectorArea);
      for (const piece of pieces[i] ?? [figureOf(triangleOf(wall))]) {
        const excess = (1 - shareOf(piece, normal)) * weights[shell];
        if (excess !== 0) addCone(moments, apex, piece, wall < 0 ? excess : -excess);
      }
    });
  });
}

function meanOf(figure: Figure): Float64Array {
  return figure.reduce((sum, corner) => plusScaled(sum, minus(corner, figure[0]), 1 / figure.length));
}

// The generalised winding number of a room that is not closed (Jacobson, Kavan and Sorkine-Hornung 2013): the solid
// angle that its walls fill, as seen from a point, in whole spheres. It steps by 1 across a wall, and passes smoothly
// through a half across a hole. Distant groups of walls count as one dipole each (Barill et al. 2018).
import { countRow, EMPTY_LANE, LANES, linkRow, MAX_DEPTH, nodeStride } from '@carom/broad-phase/internal';
import { directionToAngle, length } from '@carom/math/internal';
import {
  buildCenteredTree,
  type CenteredTree,
  createCenteredTree,
} from '../../../composite/centered-tree.js';
import { writeTriangleBox, writeVectorArea } from '../../composite/triangle.js';
import { loadCorners, type MeshData } from '../data.js';
import { type Room, triangleOf } from './shells.js';

const LEAF_SIZE = 4;
const STRIDE = /* @__PURE__ */ nodeStride(3);
const LINKS = /* @__PURE__ */ linkRow(3);
const COUNTS = /* @__PURE__ */ countRow(3);

/** A lane's dipole: its walls' centroid, their summed vector area, their area, and its squared least range. */
const CENTROID = 0;
const VECTOR_AREA = 3;
const AREA = 6;
const RANGE = 7;
const DIPOLE_SIZE = 8;

/** A dipole serves from this many times as far as the farthest corner of its box. */
const RANGE_RATIO = 2;

/** A triangle this thin beside its length fills no angle to speak of, and rounding could make it fill half. */
const SLIVER = 1e-9;

const corners = new Float64Array(9);
const vectorArea = new Float64Array(3);
const box = new Float64Array(6);
const angle = new Float64Array(2);
const stack = new Int32Array(LANES * MAX_DEPTH);

/** A room's walls in a tree, with a dipole for each lane. */
export interface WallTree {
  readonly walls: Int32Array;
  readonly tree: CenteredTree;
  readonly dipoles: Float64Array;
}

export function buildWallTree(mesh: MeshData, room: Room): WallTree {
  const walls = Int32Array.from(room.walls).filter((wall) => loadWall(mesh, wall) > SLIVER * squaredSize());
  const tree = buildCenteredTree(createCenteredTree(3, LEAF_SIZE), walls.length, (i) => {
    loadWall(mesh, walls[i]);
    return box;
  });
  const wallTree = { walls, tree, dipoles: new Float64Array(tree.nodeCount * LANES * DIPOLE_SIZE) };
  // Children come after their parents.
  for (let lane = tree.nodeCount * LANES - 1; lane >= 0; lane--) fitDipole(wallTree, mesh, lane);
  return wallTree;
}

/** The winding number about a point, to the nearest whole. It is 1 on a wall. */
export function turnsAbout({ walls, tree, dipoles }: WallTree, mesh: MeshData, point: Float64Array): number {
  const { links, order, origin } = tree;
  let solidAngle = 0;
  let top = 0;
  for (stack[top++] = 0; top > 0;) {
    const node = stack[--top];
    for (let lane = 0, at = node * STRIDE; lane < LANES && links[at + LINKS] !== EMPTY_LANE; lane++, at++) {
      const dipole = (node * LANES + lane) * DIPOLE_SIZE;
      let squared = 0;
      let flux = 0;
      for (let axis = 0; axis < 3; axis++) {
        const offset = dipoles[dipole + CENTROID + axis] - (point[axis] - origin[axis]);
        squared += offset * offset;
        flux += offset * dipoles[dipole + VECTOR_AREA + axis];
      }
      const link = links[at + LINKS];
      if (squared > dipoles[dipole + RANGE]) solidAngle += flux / (squared * Math.sqrt(squared));
      else if (link > 0) stack[top++] = link;
      else {
        for (let i = ~link; i < ~link + links[at + COUNTS]; i++) {
          const wall = walls[order[i]];
          loadCorners(corners, mesh, triangleOf(wall));
          if (!measureHalfAngle(point)) return 1;
          solidAngle += (wall < 0 ? -2 : 2) * angle[0];
        }
      }
    }
  }
  return Math.sign(solidAngle) * Math.ceil(Math.abs(solidAngle) / (4 * Math.PI) - 0.5);
}

/** Fills `corners`, `box` and `vectorArea`, and returns the area. */
function loadWall(mesh: MeshData, wall: number): number {
  loadCorners(corners, mesh, triangleOf(wall));
  writeTriangleBox(box, 0, corners);
  writeVectorArea(vectorArea, corners);
  return length(vectorArea);
}

function fitDipole({ walls, tree, dipoles }: WallTree, mesh: MeshData, lane: number): void {
  const { bounds, links, order, origin } = tree;
  const at = Math.floor(lane / LANES) * STRIDE + (lane % LANES);
  const link = links[at + LINKS];
  if (link === EMPTY_LANE) return;
  const dipole = lane * DIPOLE_SIZE;
  for (let i = 0; i < (link > 0 ? LANES : links[at + COUNTS]); i++) {
    const child = (link * LANES + i) * DIPOLE_SIZE;
    const wall = link > 0 ? 0 : walls[order[~link + i]];
    const area = link > 0 ? dipoles[child + AREA] : loadWall(mesh, wall);
    dipoles[dipole + AREA] += area;
    for (let axis = 0; axis < 3; axis++) {
      const middle = (corners[axis] + corners[3 + axis] + corners[6 + axis]) / 3 - origin[axis];
      dipoles[dipole + CENTROID + axis] += area * (link > 0 ? dipoles[child + CENTROID + axis] : middle);
      dipoles[dipole + VECTOR_AREA + axis] +=
        link > 0 ? dipoles[child + VECTOR_AREA + axis] : (wall < 0 ? -1 : 1) * vectorArea[axis];
    }
  }
  for (let axis = 0; axis < 3; axis++) {
    const centroid = (dipoles[dipole + CENTROID + axis] /= dipoles[dipole + AREA]);
    const reach = Math.max(centroid - bounds[at + axis * LANES], bounds[at + (3 + axis) * LANES] - centroid);
    dipoles[dipole + RANGE] += RANGE_RATIO * RANGE_RATIO * reach * reach;
  }
}

function squaredSize(): number {
  const size = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  return size * size;
}

/**
 * Puts in `angle[0]` half the solid angle of the triangle in `corners`, positive from behind (Van Oosterom and
 * Strackee 1983). Returns false if the point lies on it.
 */
function measureHalfAngle(point: Float64Array): boolean {
  const ax = corners[0] - point[0];
  const ay = corners[1] - point[1];
  const az = corners[2] - point[2];
  const bx = corners[3] - point[0];
  const by = corners[4] - point[1];
  const bz = corners[5] - point[2];
  const cx = corners[6] - point[0];
  const cy = corners[7] - point[1];
  const cz = corners[8] - point[2];
  const a = Math.sqrt(ax * ax + ay * ay + az * az);
  const b = Math.sqrt(bx * bx + by * by + bz * bz);
  const c = Math.sqrt(cx * cx + cy * cy + cz * cz);
  const ab = ax * bx + ay * by + az * bz;
  const bc = bx * cx + by * cy + bz * cz;
  const ca = cx * ax + cy * ay + cz * az;
  writeVectorArea(vectorArea, corners);
  angle[0] = a * b * c + ab * c + bc * a + ca * b;
  angle[1] = 2 * (ax * vectorArea[0] + ay * vectorArea[1] + az * vectorArea[2]);
  if (angle[1] === 0 && angle[0] <= 4 * Number.EPSILON * a * b * c) return false;
  directionToAngle(angle, 0);
  return true;
}

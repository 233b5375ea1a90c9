// Finds the shells that hold a point. For closed rooms, one ray counts how often each winds about it, which is
// exact. The others have their generalised winding number taken.
import type { IdList } from '@carom/core';
import { createIdList } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { overlaps } from '@carom/math/internal';
import {
  buildCenteredTree,
  type CenteredTree,
  createCenteredTree,
  queryCenteredTree,
} from '../../../composite/centered-tree.js';
import { loadCorners, type MeshData } from '../data.js';
import { type MeshRays, walkRay } from '../ray/mesh-rays.js';
import { TriangleRay, type TriangleVisitor } from '../ray/triangle-ray.js';
import { type Shell, triangleOf } from './shells.js';
import { buildWallTree, turnsAbout, type WallTree } from './winding-number.js';

/** A ray that meets an edge exactly cannot count its crossings, so another is tried, at most this often. */
const MAX_TRIES = 16;

/**
 * The slopes of those rays step through the fractions of 4096 by these, so that none follows a grid or an earlier
 * one. With so few bits, a round point that lies on a round triangle is found to lie exactly on it.
 */
const FIRST_STEP = 3091;
const SECOND_STEP = 2335;
const SLOPES = 4096;

const NO_ROOM = -1;

const ray = /* @__PURE__ */ new TriangleRay();
const corners = new Float64Array(9);
const box = new Float64Array(6);
const rooms = /* @__PURE__ */ createIdList();

/** The rooms of a mesh, laid out for finding points in them. It is plain data, and never changes. */
export interface RoomIndex {
  readonly shellCount: number;
  /** For each triangle, the closed room behind it and that in front. */
  readonly roomsBeside: Int32Array;
  /** For each closed room, its shell. */
  readonly shellOfRoom: Int32Array;
  readonly openRooms: readonly OpenRoom[];
  readonly openTree: CenteredTree;
}

interface OpenRoom {
  readonly shell: number;
  readonly box: Float64Array;
  readonly walls: WallTree;
}

export function indexRooms(mesh: MeshData, shells: readonly Shell[]): RoomIndex {
  const roomsBeside = new Int32Array(2 * mesh.triangleCount).fill(NO_ROOM);
  const shellOfRoom: number[] = [];
  const openRooms: OpenRoom[] = [];
  shells.forEach((rooms, shell) => {
    for (const room of rooms) {
      if (room.isClosed) {
        for (const wall of room.walls) roomsBeside[2 * triangleOf(wall) + +(wall < 0)] = shellOfRoom.length;
        shellOfRoom.push(shell);
      } else openRooms.push({ shell, box: room.box.slice(), walls: buildWallTree(mesh, room) });
    }
  });
  const openTree = buildCenteredTree(createCenteredTree(3, 1), openRooms.length, (i) => openRooms[i].box);
  return {
    shellCount: shells.length,
    roomsBeside,
    shellOfRoom: Int32Array.from(shellOfRoom),
    openRooms,
    openTree,
  };
}

export class Locator implements TriangleVisitor {
  readonly index: RoomIndex;
  /** Whether the last point lay exactly on the wall of a closed room. */
  isOnSurface = false;
  /** For each shell that was last listed, how often its rooms wind about the point: not 1 where it crosses itself. */
  readonly turns: Int32Array;
  private isInDoubt = false;

  private readonly surface: MeshRays;
  /** For each closed room, the signed count of the ray's crossings. */
  private readonly windings: Int32Array;
  private readonly isListed: Uint8Array;

  constructor(surface: MeshRays, index: RoomIndex) {
    this.surface = surface;
    this.index = index;
    this.windings = new Int32Array(index.shellOfRoom.length);
    this.turns = new Int32Array(index.shellCount);
    this.isListed = new Uint8Array(index.shellCount);
  }

  /** Lists, once each, the shells with a room that holds a point. */
  locate(out: IdList, point: Float64Array): IdList {
    out.count = 0;
    this.isOnSurface = false;
    if (this.windings.length > 0) this.findClosedRooms(out, point);
    if (this.index.openRooms.length > 0) this.findOpenRooms(out, point);
    for (let i = 0; i < out.count; i++) this.isListed[out.ids[i]] = 0;
    return out;
  }

  visit(ray: TriangleRay, triangle: number): void {
    const behind = this.index.roomsBeside[2 * triangle];
    const inFront = this.index.roomsBeside[2 * triangle + 1];
    if (behind === NO_ROOM && inFront === NO_ROOM) return;
    loadCorners(corners, this.surface.mesh, triangle);
    if (!ray.meets(corners)) return;
    this.isOnSurface ||= ray.meeting === 0;
    this.isInDoubt ||= ray.isOnEdge;
    this.cross(behind, ray.turn);
    this.cross(inFront, -ray.turn);
  }

  private cross(room: number, turn: number): void {
    if (room === NO_ROOM) return;
    this.windings[room] += turn;
    pushId(rooms, room);
  }

  private findClosedRooms(out: IdList, point: Float64Array): void {
    const { windings, surface } = this;
    for (let axis = 0; axis < 3; axis++) ray.origin[axis] = point[axis];
    for (let tries = 1, isSettled = false; !isSettled; tries++) {
      ray.direction[0] = ((tries * FIRST_STEP) % SLOPES) / SLOPES - 0.5;
      ray.direction[1] = 1;
      ray.direction[2] = ((tries * SECOND_STEP) % SLOPES) / SLOPES - 0.5;
      ray.time = Infinity;
      ray.aim(surface.bounds);
      rooms.count = 0;
      this.isInDoubt = false;
      walkRay(ray, surface.tree, this);
      isSettled = !this.isInDoubt || this.isOnSurface || tries === MAX_TRIES;
      for (let i = 0; i < rooms.count; i++) {
        const room = rooms.ids[i];
        if (isSettled && windings[room] !== 0) this.list(out, this.index.shellOfRoom[room], windings[room]);
        windings[room] = 0;
      }
    }
  }

  private findOpenRooms(out: IdList, point: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) box[axis] = box[3 + axis] = point[axis];
    queryCenteredTree(rooms, this.index.openTree, box);
    for (let i = 0; i < rooms.count; i++) {
      const room = this.index.openRooms[rooms.ids[i]];
      const turns = overlaps(box, 0, room.box, 0, 3) ? turnsAbout(room.walls, this.surface.mesh, point) : 0;
      if (turns !== 0) this.list(out, room.shell, turns);
    }
  }

  private list(out: IdList, shell: number, turns: number): void {
    if (this.isListed[shell] === 0) {
      pushId(out, shell);
      this.turns[shell] = 0;
    }
    this.turns[shell] += turns;
    this.isListed[shell] = 1;
  }
}

// Works out what a mesh encloses, whichever way its triangles wind. Patches that seams join make a shell. The flanks
// that face one space make a cell: a plain shell has two, within and without, and each inner wall adds one. The
// cells that wrap round their space are the shell's rooms.
import { CaromError, clearBox, dot, growBox, length } from '@carom/math/internal';
import { writeTriangleBox, writeVectorArea } from '../../composite/triangle.js';
import { loadCorners, type MeshData } from '../data.js';
import { sealAndJoin, toleranceOf } from '../topology/adjacency.js';
import { Patches } from './patches.js';
import { findSeams } from './seams.js';

/** A space, by the surface around it. */
export interface Room {
  /** Its triangles: `t` if the space is behind triangle `t`, and `~t` if it is in front. */
  readonly walls: readonly number[];
  /** Whether its walls leave no hole or crack. */
  readonly isClosed: boolean;
  /** Negative if the mesh has since turned inside out. */
  readonly volume: number;
  readonly box: Float64Array;
  /** Brings `volume` and `box` up to date. */
  measure(mesh: MeshData): void;
}

export type Shell = readonly Room[];

/** Walls whose net opening is more than this beside their area are a sheet. That of a hemisphere is a half. */
const MAX_OPENING = 2 / 3;

/** Which sides of triangles a cell sees, as they were given. */
const FRONTS = 1;
const BACKS = 2;

const corners = new Float64Array(9);
const vectorArea = new Float64Array(3);
const center = new Float64Array(3);
const box = new Float64Array(6);

class Cell implements Room {
  readonly walls: number[] = [];
  readonly box = new Float64Array(6);
  isClosed = true;
  /** Negative for the space around a shell. */
  volume = 0;
  area = 0;
  isSheet = false;
  sees = 0;
  /** Whether one of its walls lies on another that is wound the other way, as where two blocks are flush. */
  hasDoubleWall = false;
  /** How many more of its walls run one way than the other, along the edge being checked. */
  balance = 0;

  /** Measures the volume about the walls' centroid, which is as if a cone from there stopped each hole. */
  measure(mesh: MeshData): void {
    const [opening, moment, origin] = [0, 0, 0].map(() => new Float64Array(3));
    this.area = this.volume = 0;
    clearBox(this.box, 3);
    for (const wall of this.walls) {
      loadCorners(corners, mesh, triangleOf(wall));
      if (wall === this.walls[0]) origin.set(corners.subarray(0, 3));
      writeTriangleBox(box, 0, corners);
      growBox(this.box, box, 0, 3);
      writeVectorArea(vectorArea, corners);
      const sign = wall < 0 ? -1 : 1;
      const size = length(vectorArea);
      for (let axis = 0; axis < 3; axis++) {
        center[axis] = (corners[axis] + corners[3 + axis] + corners[6 + axis]) / 3 - origin[axis];
        opening[axis] += sign * vectorArea[axis];
        moment[axis] += size * center[axis];
      }
      this.area += size;
      this.volume += (sign * dot(center, vectorArea)) / 3;
    }
    this.isSheet = length(opening) >= MAX_OPENING * this.area;
    if (this.area > 0) this.volume -= dot(moment, opening) / this.area / 3;
  }
}

export function triangleOf(wall: number): number {
  return wall < 0 ? ~wall : wall;
}

/**
 * Seals a mesh, which may move its vertices, and returns the shells that have an inside. Throws if it is only sheets;
 * slivers alone count as closed.
 */
export function findShells(mesh: MeshData): Shell[] {
  const tolerance = toleranceOf(mesh);
  const patches = new Patches(sealAndJoin(mesh, tolerance));
  const cellSets = new DisjointSets(patches.flankCount);
  const shellSets = new DisjointSets(patches.flankCount / 2);
  for (const { first, second } of findSeams(mesh, patches)) {
    // A hole beside a junction would join the inside to the outside, but longer seams have gone first.
    if (cellSets.wouldHoldBothFlanks(first, second)) continue;
    cellSets.join(first, second);
    shellSets.join(first >> 1, second >> 1);
  }

  const cells: Cell[] = [];
  const cellsOfShell = new Map<number, Cell[]>();
  cellSets.setOf.forEach((set, flank) => {
    if (set !== flank) return;
    const shell = shellSets.setOf[flank >> 1];
    if (!cellsOfShell.has(shell)) cellsOfShell.set(shell, []);
    cellsOfShell.get(shell)?.push((cells[flank] = new Cell()));
  });
  const cellOfFlank = Array.from(cellSets.setOf, (set) => cells[set]);
  addWalls(cellOfFlank, patches);
  markOpenCells(cellOfFlank, patches);
  cells.forEach((cell) => cell.measure(mesh));
  markDoubleWalls(cellOfFlank, tolerance);

  const shells = Array.from(cellsOfShell.values(), roomsAmong).filter((rooms) => rooms.length > 0);
  if (shells.length > 0) return shells;
  const isSliver = ({ area, box }: Cell): boolean =>
    area <= tolerance * (box[3] - box[0] + box[4] - box[1] + box[5] - box[2]);
  if (cells.every(isSliver)) return shells;
  const problem = 'solid needs a mesh that encloses something, but this one is only open sheets';
  throw new CaromError('INVALID_GEOMETRY', `${problem}. Close it, or leave solid out.`);
}

function addWalls(cellOfFlank: Cell[], { topology, frontOf }: Patches): void {
  topology.triangles.forEach((triangle, face) => {
    const front = cellOfFlank[frontOf[face]];
    const back = cellOfFlank[frontOf[face] ^ 1];
    const both = topology.isTwoSided[face] * (FRONTS | BACKS);
    front.walls.push(~triangle);
    front.sees |= FRONTS | both;
    back.walls.push(triangle);
    back.sees |= BACKS | both;
  });
}

/** A cell is closed if, along every edge, as many of its walls run one way as the other. */
function markOpenCells(cellOfFlank: Cell[], patches: Patches): void {
  const { firstSide, nextSide } = patches.topology;
  for (const first of firstSide) {
    for (let side = first; side >= 0; side = nextSide[side]) {
      cellOfFlank[patches.leadingFlank(side)].balance++;
      cellOfFlank[patches.leadingFlank(side) ^ 1].balance--;
    }
    for (let side = first; side >= 0; side = nextSide[side]) {
      for (let back = 0; back < 2; back++) {
        const cell = cellOfFlank[patches.leadingFlank(side) ^ back];
        cell.isClosed &&= cell.balance === 0;
      }
    }
  }
}

/** Flush walls whose triangles differ have a cell of no thickness between them, and lie in either order. */
function markDoubleWalls(cellOfFlank: Cell[], tolerance: number): void {
  cellOfFlank.forEach((cell, flank) => {
    const isFlat = !cell.isSheet && 2 * Math.abs(cell.volume) <= tolerance * cell.area;
    if (isFlat && cell.sees !== (FRONTS | BACKS))
      cell.hasDoubleWall = cellOfFlank[flank ^ 1].hasDoubleWall = true;
  });
}

function roomsAmong(cells: Cell[]): Room[] {
  // Only the winding can tell a gap among blocks from where two overlap: it is wound as the outside is.
  const outside = cells.reduce((a, b) => (b.volume < a.volume ? b : a));
  const isGap = (cell: Cell): boolean =>
    cell.sees === outside.sees && cell.sees !== (FRONTS | BACKS) && (cell === outside || !cell.hasDoubleWall);
  return cells.filter((cell) => !cell.isSheet && cell.volume >= 0 && !isGap(cell));
}

/** Sets of numbers. Joining two renumbers the smaller, so that n joins take O(n log n). */
class DisjointSets {
  /** A set is numbered by one of its members. */
  readonly setOf: Int32Array;
  /** The members of each set, as a ring. */
  private readonly next: Int32Array;
  private readonly sizes: Int32Array;

  constructor(count: number) {
    this.setOf = new Int32Array(count).map((_, i) => i);
    this.next = this.setOf.slice();
    this.sizes = new Int32Array(count).fill(1);
  }

  join(a: number, b: number): void {
    const { setOf, next } = this;
    const [small, large] = this.bySize(a, b);
    if (small === large) return;
    for (let member = small; setOf[member] === small; member = next[member]) setOf[member] = large;
    [next[small], next[large]] = [next[large], next[small]];
    this.sizes[large] += this.sizes[small];
  }

  /** For sets of flanks: whether joining those of `a` and `b` would bring together the two of one patch. */
  wouldHoldBothFlanks(a: number, b: number): boolean {
    const [small, large] = this.bySize(a, b);
    for (let flank = small, left = small === large ? 0 : this.sizes[small]; left > 0; left--) {
      if (this.setOf[flank ^ 1] === large) return true;
      flank = this.next[flank];
    }
    return false;
  }

  private bySize(a: number, b: number): [small: number, large: number] {
    const [first, second] = [this.setOf[a], this.setOf[b]];
    return this.sizes[first] < this.sizes[second] ? [first, second] : [second, first];
  }
}

// The inside of a solid mesh: what its shells hold, less its cavities.
import { createIdList } from '@carom/core/internal';
import type { MeshRays } from '../ray/mesh-rays.js';
import { indexRooms, Locator, type RoomIndex } from './locator.js';
import { weighShells } from './nesting.js';
import type { Room, Shell } from './shells.js';

const holders = /* @__PURE__ */ createIdList();

/** All that is worked out to tell inside from outside. It is plain data, and never changes. */
export interface Interior {
  readonly rooms: RoomIndex;
  /** For each shell, as nesting.ts has them. */
  readonly weights: Int32Array;
}

export function findInterior(surface: MeshRays, shells: readonly Shell[]): Interior {
  const rooms = indexRooms(surface.mesh, shells);
  return { rooms, weights: weighShells(surface, shells, new Locator(surface, rooms)) };
}

export class Solid {
  private readonly surface: MeshRays;
  private locator: Locator;
  private weights: Int32Array;
  /** Set while the vertices have moved since the interior was found: the shells that they now make. */
  private movedShells: readonly Shell[] | undefined = undefined;
  /** The last point and its answer. A ray's origin is asked about by the query, and again by the mesh. */
  private readonly lastPoint = new Float64Array(3).fill(NaN);
  private wasEnclosed = false;

  constructor(surface: MeshRays, { rooms, weights }: Interior) {
    this.surface = surface;
    this.locator = new Locator(surface, rooms);
    this.weights = weights;
  }

  get interior(): Interior {
    this.update();
    return { rooms: this.locator.index, weights: this.weights };
  }

  /** Notes that the vertices move, and now make these shells. The work waits until a point is asked about. */
  follow(shells: readonly Shell[], areSame: boolean): void {
    // The winding about a lone closed shell is counted from its triangles as they lie.
    if (!areSame || shells.length > 1 || !shells[0].every(isClosed)) this.movedShells = shells;
    this.lastPoint.fill(NaN);
  }

  encloses(point: Float64Array): boolean {
    const { lastPoint } = this;
    const { bounds } = this.surface;
    for (let axis = 0; axis < 3; axis++) {
      if (!(point[axis] >= bounds[axis] && point[axis] <= bounds[3 + axis])) return false;
    }
    if (point[0] === lastPoint[0] && point[1] === lastPoint[1] && point[2] === lastPoint[2])
      return this.wasEnclosed;
    this.update();
    const { locator } = this;
    const { ids, count } = locator.locate(holders, point);
    let weight = 0;
    for (let i = 0; i < count; i++) weight += this.weights[ids[i]];
    for (let axis = 0; axis < 3; axis++) lastPoint[axis] = point[axis];
    return (this.wasEnclosed = weight > 0 || locator.isOnSurface);
  }

  private update(): void {
    const { surface, movedShells } = this;
    if (movedShells === undefined) return;
    for (const room of movedShells.flat()) room.measure(surface.mesh);
    const { rooms, weights } = findInterior(surface, movedShells);
    this.locator = new Locator(surface, rooms);
    this.weights = weights;
    this.movedShells = undefined;
  }
}

function isClosed(room: Room): boolean {
  return room.isClosed;
}

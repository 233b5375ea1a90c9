// A patch in the contact's frame, whose x and y lie across the normal and whose height runs along it. There, clipping
// and reduction are problems in the plane, and a point is four numbers.
import { TRANSFORM_SIZE, TRANSLATION } from '@carom/math/internal/3d';
import { pinnedNumbers, withRoom } from '../../memory/arrays.js';
import { namePoint, PACKED_DISTANCE, PACKED_ON_A } from '../../pair/packed-manifold.js';

// A point's place, its height on A, and how far B lies above that. A corner of a face is just the first three.
export const X = 0;
export const Y = 1;
export const HEIGHT = 2;
export const DISTANCE = 3;
export const POINT_SIZE = 4;

// The rest of a 3D point, once it is packed.
export const PACKED_ON_B = PACKED_ON_A + 3;
export const PACKED_SIZE = PACKED_ON_B + 3;

/** The direction from A toward B, and its opposite. */
export const UP = /* @__PURE__ */ Float64Array.of(0, 0, 1);
export const DOWN = /* @__PURE__ */ Float64Array.of(0, 0, -1);

/** Carries the patch that was placed last into the world. */
const toWorld = /* @__PURE__ */ pinnedNumbers(TRANSFORM_SIZE);

/** Any number of contact points, and the frame that they lie in. */
export class FlatPatch {
  count = 0;
  points = new Float64Array(16 * POINT_SIZE);
  ids = new Int32Array(16);
  /** For each point, its squared distance from the nearest corner that names it. */
  cornerGaps = new Float64Array(16);
  /** Its frame's three axes and its origin, in A's frame. After `begin`, it also carries A's frame into this one. */
  readonly fromA = pinnedNumbers(TRANSFORM_SIZE);

  /** Empties the patch, and turns its frame about A's origin to a unit normal. */
  begin(normal: Float64Array): void {
    const m = this.fromA;
    const x = (m[6] = normal[0]);
    const y = (m[7] = normal[1]);
    const z = (m[8] = normal[2]);
    // Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
    const sign = 1 - 2 * +(z < 0);
    const k = -1 / (sign + z);
    m[0] = 1 + sign * x * x * k;
    m[1] = sign * x * y * k;
    m[2] = -sign * x;
    m[3] = x * y * k;
    m[4] = sign + y * y * k;
    m[5] = -y;
    m[TRANSLATION] = m[TRANSLATION + 1] = m[TRANSLATION + 2] = 0;
    this.count = 0;
  }

  /** Makes room for this many points. */
  reserve(count: number): void {
    if (count <= this.ids.length) return;
    this.ids = withRoom(this.ids, count);
    this.cornerGaps = withRoom(this.cornerGaps, this.ids.length);
    this.points = withRoom(this.points, POINT_SIZE * this.ids.length);
  }

  /** Copies a point's place and distance over another's, but not its id. */
  copyPlace(to: number, from: number): void {
    const { points } = this;
    for (let i = 0; i < POINT_SIZE; i++) points[POINT_SIZE * to + i] = points[POINT_SIZE * from + i];
  }

  /** The first of the points with the least distance, in a patch that is not empty. */
  deepest(): number {
    const { count, points } = this;
    let deepest = 0;
    let least = points[DISTANCE];
    for (let i = 1; i < count; i++) {
      const distance = points[POINT_SIZE * i + DISTANCE];
      if (distance >= least) continue;
      least = distance;
      deepest = i;
    }
    return deepest;
  }

  /** Says where A lies, for `write`. */
  place(worldFromA: Float64Array): void {
    const { fromA: m } = this;
    for (let row = 0; row < 3; row++) {
      const x = worldFromA[3 * row];
      const y = worldFromA[3 * row + 1];
      const z = worldFromA[3 * row + 2];
      toWorld[3 * row] = x * m[0] + y * m[1] + z * m[2];
      toWorld[3 * row + 1] = x * m[3] + y * m[4] + z * m[5];
      toWorld[3 * row + 2] = x * m[6] + y * m[7] + z * m[8];
      toWorld[TRANSLATION + row] = x * m[9] + y * m[10] + z * m[11] + worldFromA[TRANSLATION + row];
    }
  }

  /** Packs one point at `out[at]`, in world space, with the id of the point `namesake`. */
  write(out: Float64Array, at: number, point: number, namesake: number): void {
    const { points } = this;
    const m = toWorld;
    const x = points[POINT_SIZE * point + X];
    const y = points[POINT_SIZE * point + Y];
    const height = points[POINT_SIZE * point + HEIGHT];
    const distance = points[POINT_SIZE * point + DISTANCE];
    const ax = m[0] * x + m[1] * y + m[2] * height;
    const ay = m[3] * x + m[4] * y + m[5] * height;
    const az = m[6] * x + m[7] * y + m[8] * height;
    out[at + PACKED_ON_A] = ax + m[TRANSLATION];
    out[at + PACKED_ON_A + 1] = ay + m[TRANSLATION + 1];
    out[at + PACKED_ON_A + 2] = az + m[TRANSLATION + 2];
    out[at + PACKED_ON_B] = ax + m[2] * distance + m[TRANSLATION];
    out[at + PACKED_ON_B + 1] = ay + m[5] * distance + m[TRANSLATION + 1];
    out[at + PACKED_ON_B + 2] = az + m[8] * distance + m[TRANSLATION + 2];
    out[at + PACKED_DISTANCE] = distance;
    namePoint(out, at, this.ids[namesake]);
  }
}

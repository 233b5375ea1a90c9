/**
 * The triangles that a convex shape may meet on a straight path, the likeliest first, from their bare coordinates.
 *
 * Along any axis, the shape's box overlaps a triangle for one stretch of time, and they can meet only within all such
 * stretches: the separating axis test, swept. Its start bounds the time of a hit, so that few triangles need a cast.
 */
import type { TriangleSweep } from '@carom/core';
import { doubled } from '@carom/core/internal';
import { SlotHeap, tolerances } from '@carom/core/kit/common';
import { TRANSLATION } from '@carom/math/internal/3d';
import type { CastPath, SweptTriangles, TriangleCast } from '../../pair/triangles.js';

/** The `maxTime` of a sweep that has ended. */
const STOPPED = -1;

// Where `vectors` has the triangle's edges, the velocity, and the box's half-sides.
const E0 = 0;
const E1 = 3;
const E2 = 6;
const V = 9;
const H0 = 12;
const H1 = 15;
const H2 = 18;

/** Each axis is the cross product of two vectors: the face's normal, the outline as seen along the path, and the rest. */
// prettier-ignore
const AXES = /* @__PURE__ */ Uint8Array.of(
  E0, E1,
  E0, V, E1, V, E2, V,
  H0, H1, H1, H2, H2, H0,
  E0, H0, E1, H0, E2, H0, E0, H1, E1, H1, E2, H1, E0, H2, E1, H2, E2, H2,
);

/** A ball's box has no sides. */
const BALL_AXES_END = 8;

export class SweptTriangles3d implements SweptTriangles, TriangleSweep {
  readonly box = new Float64Array(6);
  readonly velocity: Float64Array;
  maxTime = Infinity;

  private readonly pair: TriangleCast<3>['pair'];
  private readonly cast: TriangleCast<3>;
  private readonly center = new Float64Array(3);
  private readonly corners = new Float64Array(9);
  private readonly vectors = new Float64Array(H2 + 3);
  /** How far the shape reaches beyond its core's box, with the margin and the slack. */
  private padding = Infinity;
  /** The stretch of time that is left for the triangle at hand. */
  private enter = Infinity;
  private exit = Infinity;
  private axisEnd = 0;
  private needsClearStart = false;
  /** The triangles that wait for a cast, by their bounds. */
  private readonly waiting = new SlotHeap(16);
  private parts = new Int32Array(16);
  private slotCount = 0;

  constructor(cast: TriangleCast<3>) {
    this.pair = cast.pair;
    this.cast = cast;
    this.velocity = this.vectors.subarray(V, V + 3);
  }

  load({ velocity, margin, slack }: CastPath): void {
    const { box, center, vectors } = this;
    const { guest, a } = this.pair;
    const { matrix } = guest.frame;
    this.axisEnd = guest.isBall ? BALL_AXES_END : AXES.length;
    const padding = (this.padding = guest.radius + margin + slack + this.pair.tolerance);
    for (let k = 0; k < 3; k++) {
      let middle = matrix[TRANSLATION + k];
      let half = padding;
      for (let j = 0; j < 3; j++) {
        middle += matrix[3 * k + j] * guest.center[j];
        half += Math.abs((vectors[H0 + 3 * j + k] = matrix[3 * k + j] * (guest.center[j] - guest.box[j])));
      }
      center[k] = middle;
      box[k] = middle - half;
      box[3 + k] = middle + half;
      vectors[V + k] = guest === a ? velocity[k] : -velocity[k];
    }
  }

  sweep(needsClearStart: boolean): boolean {
    this.needsClearStart = needsClearStart;
    this.waiting.size = 0;
    this.maxTime = this.cast.limit;
    this.pair.anchor.composite?.sweepTriangles?.(this);
    if (this.maxTime === STOPPED) return false;
    this.enter = Infinity;
    this.castWaiting();
    return true;
  }

  visit(part: number): void {
    this.pair.anchor.composite?.loadTriangle?.(this.corners, part);
    if (!this.clipToBounds()) return;
    // The triangles to come are most likely no nearer than this one's box.
    this.castWaiting();
    if (!this.clipToAxes()) return;
    if (this.needsClearStart && this.enter === 0) this.maxTime = STOPPED;
    else this.putOff(part);
  }

  private putOff(part: number): void {
    const { waiting } = this;
    if (waiting.size === 0) this.slotCount = 0;
    if (this.slotCount === this.parts.length) {
      this.parts = doubled(this.parts);
      waiting.keys = doubled(waiting.keys);
    }
    this.parts[this.slotCount] = part;
    waiting.keys[this.slotCount] = this.enter;
    waiting.push(this.slotCount++);
  }

  /** Casts at the triangles whose bounds are no later than `enter`. */
  private castWaiting(): void {
    const { waiting, cast } = this;
    while (waiting.size > 0 && waiting.keys[waiting.first] <= this.enter) {
      const slot = waiting.pop();
      if (waiting.keys[slot] > this.maxTime) continue;
      this.pair.anchor.select(this.parts[slot]);
      cast.castSelected();
      this.maxTime = cast.limit;
    }
  }

  /** Starts the stretch from the mesh's own axes. Returns whether any of it is left. */
  private clipToBounds(): boolean {
    const { box, corners, vectors } = this;
    let enter = 0;
    let exit = this.maxTime;
    for (let k = 0; k < 3; k++) {
      const ahead = Math.min(corners[k], corners[3 + k], corners[6 + k]) - box[3 + k];
      const behind = Math.max(corners[k], corners[3 + k], corners[6 + k]) - box[k];
      const inverse = 1 / vectors[V + k];
      // A box that slides along a face gives NaN, which neither test takes for a miss.
      const from = (inverse < 0 ? behind : ahead) * inverse;
      const to = (inverse < 0 ? ahead : behind) * inverse;
      if (from > enter) enter = from;
      if (to < exit) exit = to;
    }
    this.enter = enter;
    this.exit = exit;
    return enter <= exit;
  }

  /** Narrows the stretch by the other axes. Returns whether any of it is left. */
  private clipToAxes(): boolean {
    const { corners: c, center, vectors: v, padding, axisEnd } = this;
    for (let k = 0; k < 3; k++) {
      v[E0 + k] = c[3 + k] - c[k];
      v[E1 + k] = c[6 + k] - c[3 + k];
      v[E2 + k] = c[k] - c[6 + k];
      c[k] -= center[k];
    }
    let { enter } = this;
    let exit = Math.min(this.exit, this.maxTime);
    for (let i = 0; i < axisEnd && enter <= exit; i += 2) {
      const p = AXES[i];
      const q = AXES[i + 1];
      const x = v[p + 1] * v[q + 2] - v[p + 2] * v[q + 1];
      const y = v[p + 2] * v[q] - v[p] * v[q + 2];
      const z = v[p] * v[q + 1] - v[p + 1] * v[q];
      const squared = x * x + y * y + z * z;
      if (squared < tolerances.minSquaredLength) continue;
      const reach =
        padding * Math.sqrt(squared) +
        Math.abs(x * v[H0] + y * v[H0 + 1] + z * v[H0 + 2]) +
        Math.abs(x * v[H1] + y * v[H1 + 1] + z * v[H1 + 2]) +
        Math.abs(x * v[H2] + y * v[H2 + 1] + z * v[H2 + 2]);
      const first = x * c[0] + y * c[1] + z * c[2];
      const toSecond = x * v[E0] + y * v[E0 + 1] + z * v[E0 + 2];
      const toThird = -(x * v[E2] + y * v[E2 + 1] + z * v[E2 + 2]);
      const ahead = first + Math.min(0, toSecond, toThird) - reach;
      const behind = first + Math.max(0, toSecond, toThird) + reach;
      const inverse = 1 / (x * v[V] + y * v[V + 1] + z * v[V + 2]);
      const from = (inverse < 0 ? behind : ahead) * inverse;
      const to = (inverse < 0 ? ahead : behind) * inverse;
      if (from > enter) enter = from;
      if (to < exit) exit = to;
    }
    this.enter = enter;
    return enter <= exit;
  }
}

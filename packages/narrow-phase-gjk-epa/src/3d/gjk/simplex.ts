/**
 * GJK's simplex: a point, edge, triangle or tetrahedron of the Minkowski difference, which keeps only its feature
 * nearest the origin.
 *
 * A vertex joins only if it lies nearer the origin along `direction`, so it is always part of the next nearest
 * feature, and only the features that have it are tried. Directions come from cross products, which stay square
 * to their feature however near the origin is; a nearest point would be mostly rounding by then.
 */
import { pinnedNumbers } from '@carom/core/kit';
import { difference, ON_A, VERTEX_STRIDE } from './difference.js';

// Constants of the file, for the speed that `difference.ts` tells of.
const { points, direction, limits } = difference;
const vertices = new Int32Array(new ArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT));
const former = new Int32Array(new ArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));

/** From the nearest feature toward the origin; not unit. */
const toward = pinnedNumbers(3);

class Simplex {
  /** Its vertices, newest first. A triangle winds counter-clockwise as seen from the origin. */
  readonly vertices = vertices;
  count = 0;
  /** The signed distance of the cores so far: from the simplex to the origin, or minus a depth. */
  distance = NaN;
  /** False if a limit on the work ended the search. */
  converged = true;

  /** Adds a vertex, keeps the feature nearest the origin, and sets `direction` and `distance` from it. */
  grow(vertex: number): void {
    this.reduce(vertex);
    this.aim(vertex);
  }

  /** Starts from those of the difference's vertices that help. It must have from one to four. */
  gather(): void {
    this.count = 0;
    for (let vertex = VERTEX_STRIDE; vertex < difference.end; vertex += VERTEX_STRIDE)
      vertices[this.count++] = vertex;
    this.regrow(0);
  }

  /** For a simplex that has moved: starts again from a new vertex, and takes back the old ones that help. */
  regrow(vertex: number): void {
    const { count } = this;
    for (let i = 0; i < count; i++) former[i] = vertices[i];
    this.keepVertex(vertex);
    // A vertex that is no help at first may be once the others have joined.
    for (let i = 0, idle = 0, tries = 0; idle < count && tries < 2 * count && this.count < 4; tries++) {
      if (this.isClearlyAhead(former[i])) {
        this.reduce(former[i]);
        idle = 0;
      }
      idle++;
      i = i + 1 === count ? 0 : i + 1;
    }
    this.aim(vertices[0]);
  }

  private reduce(vertex: number): void {
    const { count } = this;
    if (count === 3) this.reduceTetrahedron(vertex);
    else if (count === 2) this.reduceTriangle(vertex, vertices[0], vertices[1], false);
    else if (count === 0 || !this.tryEdge(vertex, vertices[0], vertex)) this.keepVertex(vertex);
  }

  /** Sets `direction` and `distance` from the nearest feature, given one of its vertices. */
  private aim(vertex: number): void {
    const length = Math.sqrt(toward[0] * toward[0] + toward[1] * toward[1] + toward[2] * toward[2]);
    if (length === 0 || this.count === 4) {
      this.distance = 0;
      return;
    }
    const x = toward[0] / length;
    const y = toward[1] / length;
    const z = toward[2] / length;
    direction[0] = x;
    direction[1] = y;
    direction[2] = z;
    this.distance = -(points[vertex] * x + points[vertex + 1] * y + points[vertex + 2] * z);
  }

  /**
   * Writes the point of the simplex that is nearest the origin, or some point of it if that lies off its side,
   * and from `out[ON_A]` the point of A's core that it comes from.
   */
  findWitness(out: Float64Array): void {
    let p = vertices[0];
    let q = this.count > 1 ? vertices[1] : p;
    let r = this.count > 2 ? vertices[2] : p;
    let height = 0;
    if (this.count > 2) {
      // Measuring up from the longest edge keeps the point true even in a sliver, whose weights are not.
      for (let turn = 0; turn < 2 && !this.isLongestEdge(p, q, r); turn++) {
        const first = p;
        p = q;
        q = r;
        r = first;
      }
      const ux = points[q] - points[p];
      const uy = points[q + 1] - points[p + 1];
      const uz = points[q + 2] - points[p + 2];
      let vx = points[r] - points[p];
      let vy = points[r + 1] - points[p + 1];
      let vz = points[r + 2] - points[p + 2];
      const uu = ux * ux + uy * uy + uz * uz;
      const along = (ux * vx + uy * vy + uz * vz) / uu;
      vx -= along * ux;
      vy -= along * uy;
      vz -= along * uz;
      const foot = (ux * points[p] + uy * points[p + 1] + uz * points[p + 2]) / uu;
      const rise =
        vx * (foot * ux - points[p]) + vy * (foot * uy - points[p + 1]) + vz * (foot * uz - points[p + 2]);
      if (rise > 0) height = Math.min(1, rise / (vx * vx + vy * vy + vz * vz));
    }

    // At that height the triangle is a segment parallel to the edge from p to q.
    let run = 0;
    let squaredLength = 0;
    for (let axis = 0; axis < 3; axis++) {
      const edge = points[q + axis] - points[p + axis];
      run -= edge * (points[p + axis] + height * (points[r + axis] - points[p + axis]));
      squaredLength += edge * edge;
    }
    const width = run > 0 ? Math.min(1 - height, run / squaredLength) : 0;
    for (let i = 0; i < ON_A + 3; i++) {
      const start = points[p + i];
      out[i] = start + width * (points[q + i] - start) + height * (points[r + i] - start);
    }
  }

  private keepVertex(p: number): void {
    toward[0] = -points[p];
    toward[1] = -points[p + 1];
    toward[2] = -points[p + 2];
    vertices[0] = p;
    this.count = 1;
  }

  /** Keeps the edge from `p` to `q` if the origin lies beside it, on the side away from `other`. */
  private tryEdge(p: number, q: number, other: number): boolean {
    const px = points[p];
    const py = points[p + 1];
    const pz = points[p + 2];
    const ex = points[q] - px;
    const ey = points[q + 1] - py;
    const ez = points[q + 2] - pz;
    if (px * ex + py * ey + pz * ez >= 0) return false;
    const cx = py * ez - pz * ey;
    const cy = pz * ex - px * ez;
    const cz = px * ey - py * ex;
    const x = cy * ez - cz * ey;
    const y = cz * ex - cx * ez;
    const z = cx * ey - cy * ex;
    if (x * (points[other] - px) + y * (points[other + 1] - py) + z * (points[other + 2] - pz) > 0)
      return false;
    toward[0] = x;
    toward[1] = y;
    toward[2] = z;
    vertices[0] = p;
    vertices[1] = q;
    this.count = 2;
    return true;
  }

  /**
   * Keeps the feature of a triangle that is nearest the origin. A one-sided triangle keeps nothing, and returns
   * false, if the origin lies behind it.
   */
  private reduceTriangle(p: number, q: number, r: number, isOneSided: boolean): boolean {
    const px = points[p];
    const py = points[p + 1];
    const pz = points[p + 2];
    const ux = points[q] - px;
    const uy = points[q + 1] - py;
    const uz = points[q + 2] - pz;
    const vx = points[r] - px;
    const vy = points[r + 1] - py;
    const vz = points[r + 2] - pz;

    // The normal of `findNormal`, from the edges at hand.
    const uu = ux * ux + uy * uy + uz * uz;
    const uv = ux * vx + uy * vy + uz * vz;
    const hx = uu * vx - uv * ux;
    const hy = uu * vy - uv * uy;
    const hz = uu * vz - uv * uz;
    const nx = uy * hz - uz * hy;
    const ny = uz * hx - ux * hz;
    const nz = ux * hy - uy * hx;
    const isFacing = px * nx + py * ny + pz * nz < 0;
    if (isOneSided && !isFacing) return false;

    // Square to the origin's shadow on the plane, so that its product with an edge says which side that is on.
    const sx = ny * pz - nz * py;
    const sy = nz * px - nx * pz;
    const sz = nx * py - ny * px;
    const isPastU = ux * sx + uy * sy + uz * sz <= 0;
    const isPastV = vx * sx + vy * sy + vz * sz >= 0;
    if (isPastU || isPastV) {
      if ((isPastU && this.tryEdge(p, q, r)) || (isPastV && this.tryEdge(p, r, q))) return true;
      this.keepVertex(p);
      if (px * ux + py * uy + pz * uz >= 0 && px * vx + py * vy + pz * vz >= 0) return true;
    }
    const sign = isFacing ? 1 : -1;
    toward[0] = sign * nx;
    toward[1] = sign * ny;
    toward[2] = sign * nz;
    vertices[0] = p;
    vertices[1] = isFacing ? q : r;
    vertices[2] = isFacing ? r : q;
    this.count = 3;
    return true;
  }

  /** Whether `q` lies farther along `toward` than `p` does. */
  private isAhead(q: number, p: number): boolean {
    const x = points[q] - points[p];
    const y = points[q + 1] - points[p + 1];
    const z = points[q + 2] - points[p + 2];
    return x * toward[0] + y * toward[1] + z * toward[2] > 0;
  }

  /** Whether a vertex lies farther along `toward` than the simplex does, by more than rounding. */
  private isClearlyAhead(q: number): boolean {
    const p = vertices[0];
    const x = toward[0];
    const y = toward[1];
    const z = toward[2];
    const lead =
      (points[q] - points[p]) * x + (points[q + 1] - points[p + 1]) * y + (points[q + 2] - points[p + 2]) * z;
    return lead > limits.rounding * (Math.abs(x) + Math.abs(y) + Math.abs(z));
  }

  /** The edge of the triangle whose face with `p` lies over the origin's shadow. It is most often the nearest. */
  private findLikelyEdge(p: number): number {
    const x = direction[1] * points[p + 2] - direction[2] * points[p + 1];
    const y = direction[2] * points[p] - direction[0] * points[p + 2];
    const z = direction[0] * points[p + 1] - direction[1] * points[p];
    const q = vertices[0];
    const r = vertices[1];
    const s = vertices[2];
    const isLeftOfQ = +(points[q] * x + points[q + 1] * y + points[q + 2] * z > 0);
    const isLeftOfR = +(points[r] * x + points[r + 1] * y + points[r + 2] * z > 0);
    const isLeftOfS = +(points[s] * x + points[s + 1] * y + points[s + 2] * z > 0);
    return (isLeftOfR & ~isLeftOfS) + 2 * (isLeftOfS & ~isLeftOfQ);
  }

  /** Keeps all four vertices if they enclose the origin. */
  private reduceTetrahedron(p: number): void {
    const edge = this.findLikelyEdge(p);
    let q = vertices[edge];
    let r = vertices[(edge + 1) % 3];
    let s = vertices[(edge + 2) % 3];
    let isOutside = false;
    for (let face = 0; face < 3; face++) {
      if (this.reduceTriangle(p, q, r, true)) {
        if (this.count === 3 || !this.isAhead(s, p)) return;
        isOutside = true;
      }
      const first = q;
      q = r;
      r = s;
      s = first;
    }
    // If rounding refused every feature, the last one tried is within rounding of the best.
    if (isOutside) return;
    vertices[3] = p;
    this.count = 4;
  }

  private isLongestEdge(p: number, q: number, r: number): boolean {
    let pq = 0;
    let qr = 0;
    let rp = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = points[q + axis] - points[p + axis];
      const v = points[r + axis] - points[p + axis];
      pq += u * u;
      qr += (v - u) * (v - u);
      rp += v * v;
    }
    return pq >= qr && pq >= rp;
  }
}

export type { Simplex };
export const simplex = new Simplex();

/** A triangle lower than this fraction of its sides has too rough a normal, and is left to the narrow phase. */
const SLIVER = 1e-4;
/** A ray may miss a triangle by this fraction of its size, so that none slips between two. */
const RAY_SLACK = 1e-9;

/** A triangle in the world. Most of a level is these, and a few products settle most questions about one. */
export class Triangle {
  readonly corners = new Float64Array(9);
  /** The unit normal that the corners wind about, once `findNormal` has been called. */
  readonly normal = new Float64Array(3);
  /** How far along its translation the last ray to hit it got. */
  time = Infinity;

  /** Returns false for a sliver. */
  findNormal(): boolean {
    const { corners, normal } = this;
    const ux = corners[3] - corners[0];
    const uy = corners[4] - corners[1];
    const uz = corners[5] - corners[2];
    const vx = corners[6] - corners[0];
    const vy = corners[7] - corners[1];
    const vz = corners[8] - corners[2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const area = Math.sqrt(x * x + y * y + z * z);
    normal[0] = x / area;
    normal[1] = y / area;
    normal[2] = z / area;
    return area > SLIVER * (ux * ux + uy * uy + uz * uz + vx * vx + vy * vy + vz * vz);
  }

  /**
   * Whether a point lies straight above or below it. If not, and `out` is given, writes its nearest point, which is on
   * a side that the point lies beyond.
   */
  isUnder(point: Float64Array, out?: Float64Array): boolean {
    const { corners, normal } = this;
    const nx = normal[0];
    const ny = normal[1];
    const nz = normal[2];
    const px = point[0];
    const py = point[1];
    const pz = point[2];
    let least = Infinity;
    let x = corners[6];
    let y = corners[7];
    let z = corners[8];
    for (let head = 0; head < 9; head += 3) {
      const vx = px - x;
      const vy = py - y;
      const vz = pz - z;
      const ux = -x + (x = corners[head]);
      const uy = -y + (y = corners[head + 1]);
      const uz = -z + (z = corners[head + 2]);
      const squared = ux * ux + uy * uy + uz * uz;
      const inside = nx * (uy * vz - uz * vy) + ny * (uz * vx - ux * vz) + nz * (ux * vy - uy * vx);
      if (inside >= -RAY_SLACK * squared) continue;
      if (out === undefined) return false;
      const along = (ux * vx + uy * vy + uz * vz) / squared;
      const t = along < 0 ? 0 : along > 1 ? 1 : along;
      const awayX = vx - t * ux;
      const awayY = vy - t * uy;
      const awayZ = vz - t * uz;
      if (awayX * awayX + awayY * awayY + awayZ * awayZ >= least) continue;
      least = awayX * awayX + awayY * awayY + awayZ * awayZ;
      out[0] = x - (1 - t) * ux;
      out[1] = y - (1 - t) * uy;
      out[2] = z - (1 - t) * uz;
    }
    return least === Infinity;
  }

  /** If the way from `origin` to `origin + translation` crosses it, writes where, sets `time` and returns true. */
  castRay(out: Float64Array, origin: Float64Array, translation: Float64Array): boolean {
    const { corners, normal } = this;
    let height = 0;
    let closing = 0;
    for (let axis = 0; axis < 3; axis++) {
      height += normal[axis] * (origin[axis] - corners[axis]);
      closing -= normal[axis] * translation[axis];
    }
    const time = height / closing;
    if (!(time >= 0 && time <= 1)) return false;
    for (let axis = 0; axis < 3; axis++) out[axis] = origin[axis] + translation[axis] * time;
    this.time = time;
    return this.isUnder(out);
  }
}

// The exits of a convex part for a box: the planes, by the separating axis test, that a push must pass one of to free it.
import type { Polytope } from '@carom/core/2d';
import { Isometry } from '@carom/core/kit/2d';

export const MAX_SIDES = 8;

// An exit's row: a unit normal, and how far along it a push must go.
export const OFFSET = 2;
export const EXIT_SIZE = 3;

/** A box, in the frame of the parts. */
export class PlacedBox {
  readonly pose = new Isometry();
  halfX = NaN;
  halfY = NaN;
  /** How far its bounds reach from its centre. */
  extentX = NaN;
  extentY = NaN;

  place(frame: Isometry, world: Isometry, half: Float64Array): void {
    const { pose } = this;
    pose.relate(frame, world);
    this.halfX = half[0];
    this.halfY = half[1];
    this.extentX = Math.abs(pose.cos) * half[0] + Math.abs(pose.sin) * half[1];
    this.extentY = Math.abs(pose.sin) * half[0] + Math.abs(pose.cos) * half[1];
  }
}

interface Push {
  readonly x: number;
  readonly y: number;
  depth: number;
}

export class Exits {
  readonly rows = new Float64Array(EXIT_SIZE * (MAX_SIDES + 4));
  /** Where the last row ends. */
  end = 0;
  /** The part's corners, and where they end. */
  readonly vertices = new Float64Array(2 * MAX_SIDES);
  vertexEnd = 0;

  /** For an upright box, given by its bounds. */
  loadTile(tile: Float64Array, box: PlacedBox): void {
    const { rows, vertices } = this;
    const { x, y, cos, sin } = box.pose;
    const { extentX, extentY } = box;
    vertices[0] = vertices[6] = tile[0];
    vertices[1] = vertices[3] = tile[1];
    vertices[2] = vertices[4] = tile[2];
    vertices[5] = vertices[7] = tile[3];
    this.vertexEnd = 8;
    rows[0] = rows[4] = rows[6] = rows[10] = 0;
    rows[1] = rows[9] = -1;
    rows[3] = rows[7] = 1;
    rows[2] = y - tile[1] + extentY;
    rows[5] = tile[2] - x + extentX;
    rows[8] = tile[3] - y + extentY;
    rows[11] = x - tile[0] + extentX;
    this.end = 4 * EXIT_SIZE;
    if (sin === 0 || cos === 0) return;

    const tileX = (tile[2] - tile[0]) / 2;
    const tileY = (tile[3] - tile[1]) / 2;
    const offsetX = tile[0] - x + tileX;
    const offsetY = tile[1] - y + tileY;
    const acrossX = box.halfX + Math.abs(cos) * tileX + Math.abs(sin) * tileY;
    const acrossY = box.halfY + Math.abs(sin) * tileX + Math.abs(cos) * tileY;
    const alongX = cos * offsetX + sin * offsetY;
    const alongY = cos * offsetY - sin * offsetX;
    rows[18] = rows[22] = -(rows[12] = rows[16] = cos);
    rows[19] = rows[15] = -(rows[13] = rows[21] = sin);
    rows[14] = acrossX + alongX;
    rows[17] = acrossY + alongY;
    rows[20] = acrossX - alongX;
    rows[23] = acrossY - alongY;
    this.end = 8 * EXIT_SIZE;
  }

  loadPolygon({ vertices, planes }: Polytope, box: PlacedBox): void {
    const { rows } = this;
    const { x, y, cos, sin } = box.pose;
    const { halfX, halfY } = box;
    for (let at = 0; at < vertices.length; at++) this.vertices[at] = vertices[at];
    this.vertexEnd = vertices.length;
    let end = 0;
    /** A bit for each of the box's faces that gives the same exit as one of the polygon's. */
    let shared = 0;
    for (let at = 0; at < planes.length; at += 3, end += EXIT_SIZE) {
      const normalX = (rows[end] = planes[at]);
      const normalY = (rows[end + 1] = planes[at + 1]);
      const alongX = normalX * cos + normalY * sin;
      const alongY = normalY * cos - normalX * sin;
      const height = planes[at + 2] - normalX * x - normalY * y;
      rows[end + OFFSET] = height + halfX * Math.abs(alongX) + halfY * Math.abs(alongY);
      if (alongY === 0) shared |= alongX > 0 ? 1 : 4;
      else if (alongX === 0) shared |= alongY > 0 ? 2 : 8;
    }
    for (let face = 0; face < 4; face++) {
      if (shared & (1 << face)) continue;
      const sign = face < 2 ? 1 : -1;
      const normalX = (rows[end] = sign * (face & 1 ? -sin : cos));
      const normalY = (rows[end + 1] = sign * (face & 1 ? cos : sin));
      let highest = -Infinity;
      for (let at = 0; at < vertices.length; at += 2) {
        const height = normalX * (vertices[at] - x) + normalY * (vertices[at + 1] - y);
        if (height > highest) highest = height;
      }
      rows[end + OFFSET] = highest + (face & 1 ? halfY : halfX);
      end += EXIT_SIZE;
    }
    this.end = end;
  }

  /** If a push falls short of every exit by more than its `depth`: raises that to the least shortfall. */
  deepen(push: Push): boolean {
    const { rows, end } = this;
    const { x, y } = push;
    let depth = Infinity;
    for (let at = 0; at < end; at += EXIT_SIZE) {
      const lack = rows[at + OFFSET] - rows[at] * x - rows[at + 1] * y;
      if (lack <= push.depth) return false;
      if (lack < depth) depth = lack;
    }
    push.depth = depth;
    return true;
  }

  /** The exit that is nearest to no push at all, of those whose bits are not in `taken`; or -1. */
  nearest(taken: number): number {
    const { rows, end } = this;
    let nearest = -1;
    let least = Infinity;
    for (let exit = 0, at = OFFSET; at < end; exit++, at += EXIT_SIZE) {
      if (rows[at] >= least || (taken >> exit) & 1) continue;
      least = rows[at];
      nearest = exit;
    }
    return nearest;
  }
}

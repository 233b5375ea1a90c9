// The mesh to be decomposed: its triangles, and what can be asked about the space around them.
import { CaromError, createPose, type MeshGeometry, type TriangleMesh, triangleMesh } from '@carom/concave';
import { type MeshData, readMesh, vertexAt } from '@carom/concave/internal/3d';
import { checkLimit } from '@carom/math/internal';
import { castRay, closestPoint, createContact, createHit } from '@carom/queries';
import {
  type Box,
  boxAround,
  distanceBetween,
  length,
  lerp,
  pointsOf,
  type Polygon,
  subtract,
  type Vector,
} from './geometry.js';

/** A few roundings of a float32, which is how far the corners of an exported flat face stray from its plane. */
const ROUNDING = 2.5e-7;

/** Far from the origin, the slack stops growing at this share of the diagonal. */
const MAX_SLACK = 1e-5;

const MAX_TRIANGLES = 2_000_000;

export class Model {
  readonly triangles: Polygon[];
  readonly box: Box;
  readonly diagonal: number;
  /** Lengths below this are rounding. */
  readonly slack: number;
  private readonly surface: TriangleMesh;
  private readonly solid: TriangleMesh | undefined;
  private readonly pose = createPose();
  private readonly contact = createContact();
  private readonly hit = createHit();
  private readonly point = new Float64Array(3);

  constructor(geometry: MeshGeometry, isSolid: boolean) {
    const mesh = readMesh(geometry);
    checkLimit(mesh.triangleCount, MAX_TRIANGLES, 'triangles to decompose');
    this.triangles = trianglesOf(mesh);
    const { min, max } = (this.box = boxAround(pointsOf(this.triangles)));
    this.diagonal = distanceBetween(min, max);
    this.slack = Math.min(ROUNDING * (length(min) + length(max)), MAX_SLACK * this.diagonal);
    this.surface = triangleMesh({ positions: mesh.positions, indices: mesh.indices });
    this.solid = isSolid ? solidOf(mesh) : undefined;
  }

  encloses(point: Vector): boolean {
    this.point.set(point);
    return this.solid?.enclosesPoint?.(this.point) ?? false;
  }

  /** How far a point is from the nearest triangle. */
  distance(point: Vector): number {
    return closestPoint(this.contact, point, this.surface, this.pose);
  }

  /** The same, but negative inside. */
  signedDistance(point: Vector): number {
    const distance = this.distance(point);
    return distance > this.slack && this.encloses(point) ? -distance : distance;
  }

  /** The share of the way from `from` to `to` at which a triangle is next met after `start`, or else 1. */
  nextCrossing(from: Vector, to: Vector, start: number): number {
    const isHit = castRay(this.hit, lerp(from, to, start), subtract(to, from), this.surface, this.pose, {
      touching: true,
    });
    return isHit ? Math.min(start + this.hit.time, 1) : 1;
  }
}

function trianglesOf(mesh: MeshData): Polygon[] {
  const { positions } = mesh;
  const vertices = Array.from({ length: positions.length / 3 }, (_, i): Vector => [
    positions[3 * i],
    positions[3 * i + 1],
    positions[3 * i + 2],
  ]);
  return Array.from({ length: mesh.triangleCount }, (_, triangle) =>
    [0, 1, 2].map((corner) => vertices[vertexAt(mesh, 3 * triangle + corner)]),
  );
}

/** Undefined for a mesh that is only open sheets. */
function solidOf(mesh: MeshData): TriangleMesh | undefined {
  try {
    return triangleMesh({ positions: mesh.positions, indices: mesh.indices, solid: true });
  } catch (error) {
    if (error instanceof CaromError && error.code === 'INVALID_GEOMETRY') return undefined;
    throw error;
  }
}

import type { Polytope } from '@carom/core/2d';
import {
  COS,
  GAP,
  nextIndex,
  NORMAL_X,
  NORMAL_Y,
  PLANE_SIZE,
  POINT_X,
  POINT_Y,
  previousIndex,
  separateCorners,
  separation,
  SIN,
} from '@carom/core/internal/2d';

/** A vertex of each core, which together make one corner of their Minkowski difference. */
const corner = { own: 0, other: 0 };

/** From the reference's vertex in `corner` to the other's. */
const offset = new Float64Array(2);

/**
 * Fills `separation`, given the best axis: a face of the reference and the other's deepest vertex.
 *
 * If that vertex lies over the face, they are the answer. If not, the cores are nearest at two corners, or
 * another face is as good to within rounding; either is found by sliding on from that end of the face.
 */
export function findClosestFeatures(
  reference: Polytope,
  face: number,
  other: Polytope,
  vertex: number,
  pose: Float64Array,
): void {
  const { vertices, planes } = reference;
  const head = nextIndex(face, vertices.length >> 1);
  const normalX = planes[PLANE_SIZE * face];
  const normalY = planes[PLANE_SIZE * face + 1];
  const x = pose[0] + pose[COS] * other.vertices[2 * vertex] - pose[SIN] * other.vertices[2 * vertex + 1];
  const y = pose[1] + pose[SIN] * other.vertices[2 * vertex] + pose[COS] * other.vertices[2 * vertex + 1];
  separation[NORMAL_X] = normalX;
  separation[NORMAL_Y] = normalY;

  const isBeforeTail = normalX * (y - vertices[2 * face + 1]) < normalY * (x - vertices[2 * face]);
  const isPastHead = normalX * (y - vertices[2 * head + 1]) > normalY * (x - vertices[2 * head]);
  if (isBeforeTail || isPastHead) {
    corner.own = isPastHead ? head : face;
    corner.other = vertex;
    slide(reference, other, pose, isPastHead ? 1 : -1);
    return;
  }
  const gap = normalX * (x - vertices[2 * face]) + normalY * (y - vertices[2 * face + 1]);
  separation[POINT_X] = x - gap * normalX;
  separation[POINT_Y] = y - gap * normalY;
  separation[GAP] = gap;
}

/** Follows the outline of the Minkowski difference from `corner`, one way round, for as long as it gets nearer. */
function slide(reference: Polytope, other: Polytope, pose: Float64Array, way: number): void {
  const ownCount = reference.vertices.length >> 1;
  const otherCount = other.vertices.length >> 1;
  loadCorner(reference, other, pose);
  let isOwnFace = false;
  for (let steps = ownCount + otherCount; steps > 0; steps--) {
    const lastX = separation[NORMAL_X];
    const lastY = separation[NORMAL_Y];
    isOwnFace = turnToNextFace(reference, other, pose, way);
    const normalX = separation[NORMAL_X];
    const normalY = separation[NORMAL_Y];

    if (way * (normalX * offset[1] - normalY * offset[0]) < 0) {
      // Behind a blunt corner, only rounding can fall between its two faces.
      const isBehind = lastX * normalX + lastY * normalY > 0 && normalX * offset[0] + normalY * offset[1] < 0;
      if (isBehind) break;
      separation[NORMAL_X] = offset[0];
      separation[NORMAL_Y] = offset[1];
      separateCorners();
      return;
    }

    if (isOwnFace) corner.own = (corner.own + ownCount + way) % ownCount;
    else corner.other = (corner.other + otherCount + way) % otherCount;
    loadCorner(reference, other, pose);
    if (way * (normalX * offset[1] - normalY * offset[0]) <= 0) break;
  }

  const gap = separation[NORMAL_X] * offset[0] + separation[NORMAL_Y] * offset[1];
  separation[GAP] = gap;
  if (!isOwnFace) return;
  separation[POINT_X] += offset[0] - gap * separation[NORMAL_X];
  separation[POINT_Y] += offset[1] - gap * separation[NORMAL_Y];
}

/** Writes the reference's vertex in `corner` as the point, and fills `offset`. */
function loadCorner(reference: Polytope, other: Polytope, pose: Float64Array): void {
  const x = other.vertices[2 * corner.other];
  const y = other.vertices[2 * corner.other + 1];
  separation[POINT_X] = reference.vertices[2 * corner.own];
  separation[POINT_Y] = reference.vertices[2 * corner.own + 1];
  offset[0] = pose[0] + pose[COS] * x - pose[SIN] * y - separation[POINT_X];
  offset[1] = pose[1] + pose[SIN] * x + pose[COS] * y - separation[POINT_Y];
}

/** Turns the normal to whichever face comes next past `corner`, and says whether it is the reference's. */
function turnToNextFace(reference: Polytope, other: Polytope, pose: Float64Array, way: number): boolean {
  const ownFace = way > 0 ? corner.own : previousIndex(corner.own, reference.vertices.length >> 1);
  let normalX = reference.planes[PLANE_SIZE * ownFace];
  let normalY = reference.planes[PLANE_SIZE * ownFace + 1];
  let isOwnFirst = true;
  if (other.planes.length > 0) {
    const at =
      PLANE_SIZE * (way > 0 ? corner.other : previousIndex(corner.other, other.vertices.length >> 1));
    const otherX = pose[SIN] * other.planes[at + 1] - pose[COS] * other.planes[at];
    const otherY = -(pose[SIN] * other.planes[at] + pose[COS] * other.planes[at + 1]);
    // A cross product orders normals that are close, but cannot tell no turn from a half turn.
    isOwnFirst =
      normalX * otherX + normalY * otherY > 0
        ? way * (normalX * otherY - normalY * otherX) >= 0
        : (normalX - otherX) * separation[NORMAL_X] + (normalY - otherY) * separation[NORMAL_Y] >= 0;
    if (!isOwnFirst) {
      normalX = otherX;
      normalY = otherY;
    }
  }
  separation[NORMAL_X] = normalX;
  separation[NORMAL_Y] = normalY;
  return isOwnFirst;
}

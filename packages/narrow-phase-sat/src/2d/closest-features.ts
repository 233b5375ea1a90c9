import type { Polytope } from '@carom/core/2d';
import {
  type Frame,
  nextIndex,
  PLANE_SIZE,
  previousIndex,
  separateCorners,
  separation,
} from '@carom/core/internal/2d';

/** A corner of the Minkowski difference: a vertex of each core, and the offset from the reference's to the other's. */
const corner = { own: 0, other: 0, offsetX: NaN, offsetY: NaN };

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
  frame: Frame,
): void {
  const { vertices, planes } = reference;
  const head = nextIndex(face, vertices.length >> 1);
  const normalX = planes[PLANE_SIZE * face];
  const normalY = planes[PLANE_SIZE * face + 1];
  const x = frame.x + frame.cos * other.vertices[2 * vertex] - frame.sin * other.vertices[2 * vertex + 1];
  const y = frame.y + frame.sin * other.vertices[2 * vertex] + frame.cos * other.vertices[2 * vertex + 1];
  separation.normalX = normalX;
  separation.normalY = normalY;

  const isBeforeTail = normalX * (y - vertices[2 * face + 1]) < normalY * (x - vertices[2 * face]);
  const isPastHead = normalX * (y - vertices[2 * head + 1]) > normalY * (x - vertices[2 * head]);
  if (isBeforeTail || isPastHead) {
    corner.own = isPastHead ? head : face;
    corner.other = vertex;
    slide(reference, other, frame, isPastHead ? 1 : -1);
    return;
  }
  const gap = normalX * (x - vertices[2 * face]) + normalY * (y - vertices[2 * face + 1]);
  separation.pointX = x - gap * normalX;
  separation.pointY = y - gap * normalY;
  separation.gap = gap;
}

/** Follows the outline of the Minkowski difference from `corner`, one way round, for as long as it gets nearer. */
function slide(reference: Polytope, other: Polytope, frame: Frame, way: number): void {
  const ownCount = reference.vertices.length >> 1;
  const otherCount = other.vertices.length >> 1;
  loadCorner(reference, other, frame);
  let isOwnFace = false;
  for (let steps = ownCount + otherCount; steps > 0; steps--) {
    const lastX = separation.normalX;
    const lastY = separation.normalY;
    isOwnFace = turnToNextFace(reference, other, frame, way);
    const normalX = separation.normalX;
    const normalY = separation.normalY;

    if (way * (normalX * corner.offsetY - normalY * corner.offsetX) < 0) {
      // Behind a blunt corner, only rounding can fall between its two faces.
      const isBehind =
        lastX * normalX + lastY * normalY > 0 && normalX * corner.offsetX + normalY * corner.offsetY < 0;
      if (isBehind) break;
      separation.normalX = corner.offsetX;
      separation.normalY = corner.offsetY;
      separateCorners();
      return;
    }

    if (isOwnFace) corner.own = (way > 0 ? nextIndex : previousIndex)(corner.own, ownCount);
    else corner.other = (way > 0 ? nextIndex : previousIndex)(corner.other, otherCount);
    loadCorner(reference, other, frame);
    if (way * (normalX * corner.offsetY - normalY * corner.offsetX) <= 0) break;
  }

  const gap = separation.normalX * corner.offsetX + separation.normalY * corner.offsetY;
  separation.gap = gap;
  if (!isOwnFace) return;
  separation.pointX += corner.offsetX - gap * separation.normalX;
  separation.pointY += corner.offsetY - gap * separation.normalY;
}

/** Fills the offset of `corner`, and writes the reference's vertex as the point. */
function loadCorner(reference: Polytope, other: Polytope, frame: Frame): void {
  const x = other.vertices[2 * corner.other];
  const y = other.vertices[2 * corner.other + 1];
  separation.pointX = reference.vertices[2 * corner.own];
  separation.pointY = reference.vertices[2 * corner.own + 1];
  corner.offsetX = frame.x + frame.cos * x - frame.sin * y - separation.pointX;
  corner.offsetY = frame.y + frame.sin * x + frame.cos * y - separation.pointY;
}

/** Turns the normal to whichever face comes next past `corner`, and says whether it is the reference's. */
function turnToNextFace(reference: Polytope, other: Polytope, frame: Frame, way: number): boolean {
  const ownFace = way > 0 ? corner.own : previousIndex(corner.own, reference.vertices.length >> 1);
  let normalX = reference.planes[PLANE_SIZE * ownFace];
  let normalY = reference.planes[PLANE_SIZE * ownFace + 1];
  let isOwnFirst = true;
  if (other.planes.length > 0) {
    const at =
      PLANE_SIZE * (way > 0 ? corner.other : previousIndex(corner.other, other.vertices.length >> 1));
    const otherX = frame.sin * other.planes[at + 1] - frame.cos * other.planes[at];
    const otherY = -(frame.sin * other.planes[at] + frame.cos * other.planes[at + 1]);
    // A cross product orders normals that are close, but cannot tell no turn from a half turn.
    isOwnFirst =
      normalX * otherX + normalY * otherY > 0
        ? way * (normalX * otherY - normalY * otherX) >= 0
        : (normalX - otherX) * separation.normalX + (normalY - otherY) * separation.normalY >= 0;
    if (!isOwnFirst) {
      normalX = otherX;
      normalY = otherY;
    }
  }
  separation.normalX = normalX;
  separation.normalY = normalY;
  return isOwnFirst;
}

// Triangles, which may turn out to be a segment or a point; and those that a mesh overwrites with one part
// after another.
import type { ConvexShape, PointLayout, Points, Polytope } from '@carom/core';
import { checkKeys } from '@carom/math/internal';
import { COORDINATE_ROUNDING, nestPoints } from '../../points.js';
import { CLOUD_KEYS, readCorners } from '../../read.js';
import { polytopeGeometry } from '../polytope/geometry.js';
import { flatPolytope, pointPolytope, segmentPolytope } from '../polytope/polytope.js';
import { capsuleClipper } from '../ray/capsule.js';
import { makeClipLine } from '../ray/chord.js';
import { scratchClipper } from '../ray/polyhedron.js';
import { Convex3d } from '../shape.js';

/** A triangle lower than this fraction of its longest side has no normal that rounding has not made. */
const MIN_HEIGHT = 16 * Number.EPSILON;

/** Below this fraction, a cross product loses enough digits to tilt the plane off the vertices. */
const SLIVER_HEIGHT = 1e-2;

/** What a triangle may turn out to be. All three view the same vertices. */
interface Forms {
  readonly face: Polytope;
  readonly segment: Polytope;
  readonly point: Polytope;
  readonly ball: Float64Array;
}

/** Writes the corners into the form that suits them, and returns that form. */
function fillForms(forms: Forms, corners: Float64Array): Polytope {
  const { vertices, planes } = forms.face;
  for (let i = 0; i < 9; i++) vertices[i] = corners[i];
  const ux = vertices[3] - vertices[0];
  const uy = vertices[4] - vertices[1];
  const uz = vertices[5] - vertices[2];
  const vx = vertices[6] - vertices[0];
  const vy = vertices[7] - vertices[1];
  const vz = vertices[8] - vertices[2];
  const x = (planes[0] = uy * vz - uz * vy);
  const y = (planes[1] = uz * vx - ux * vz);
  const z = (planes[2] = ux * vy - uy * vx);
  const sides = ux * ux + uy * uy + uz * uz + (vx * vx + vy * vy + vz * vz);
  const isSliver = x * x + y * y + z * z <= SLIVER_HEIGHT * SLIVER_HEIGHT * sides * sides;
  const form = isSliver ? squareSliver(forms) : forms.face;
  if (form === forms.face) writePlanes(planes, vertices);
  writeBall(forms.ball, vertices);
  return form;
}

/** Writes a ball about the centroid that holds the corners. It is unrolled, since a mesh does this for every part. */
function writeBall(ball: Float64Array, v: Float64Array): void {
  const x = (ball[0] = v[0] + (v[3] - v[0] + (v[6] - v[0])) / 3);
  const y = (ball[1] = v[1] + (v[4] - v[1] + (v[7] - v[1])) / 3);
  const z = (ball[2] = v[2] + (v[5] - v[2] + (v[8] - v[2])) / 3);
  let farthest = 0;
  for (let at = 0; at < 9; at += 3) {
    const dx = v[at] - x;
    const dy = v[at + 1] - y;
    const dz = v[at + 2] - z;
    farthest = Math.max(farthest, dx * dx + dy * dy + dz * dz);
  }
  ball[3] = Math.sqrt(farthest) * (1 + COORDINATE_ROUNDING);
}

/** Scales the normal at the start of `planes` to unit length, and fills in both planes from it. */
function writePlanes(planes: Float64Array, vertices: Float64Array): void {
  const length = Math.sqrt(planes[0] * planes[0] + planes[1] * planes[1] + planes[2] * planes[2]);
  planes[4] = -(planes[0] /= length);
  planes[5] = -(planes[1] /= length);
  planes[6] = -(planes[2] /= length);
  planes[7] = -(planes[3] = planes[0] * vertices[0] + planes[1] * vertices[1] + planes[2] * vertices[2]);
}

const side = new Float64Array(3);

/** Squares a sliver's normal to its longest side, or reduces the sliver to that side. */
function squareSliver(forms: Forms): Polytope {
  const { vertices, planes } = forms.face;
  let longest = 0;
  let tail = 0;
  for (let from = 0; from < 9; from += 3) {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const step = vertices[((from + 3) % 9) + axis] - vertices[from + axis];
      squared += step * step;
    }
    if (squared > longest) {
      longest = squared;
      tail = from;
    }
  }
  // Vertices that a form leaves out repeat the first, so that they never win a search.
  if (longest === 0) {
    for (let i = 3; i < 9; i++) vertices[i] = vertices[i - 3];
    return forms.point;
  }

  for (let axis = 0; axis < 3; axis++) side[axis] = vertices[((tail + 3) % 9) + axis] - vertices[tail + axis];
  const lean = (planes[0] * side[0] + planes[1] * side[1] + planes[2] * side[2]) / longest;
  for (let axis = 0; axis < 3; axis++) planes[axis] -= lean * side[axis];
  const area = Math.sqrt(planes[0] * planes[0] + planes[1] * planes[1] + planes[2] * planes[2]);
  if (area > MIN_HEIGHT * longest) return forms.face;

  for (let axis = 0; axis < 3; axis++) {
    const start = vertices[tail + axis];
    vertices[3 + axis] = vertices[((tail + 3) % 9) + axis];
    vertices[axis] = vertices[6 + axis] = start;
  }
  return forms.segment;
}

function createForms(): Forms {
  const vertices = new Float64Array(9);
  return {
    face: flatPolytope(vertices, [0, 0, 1]),
    segment: segmentPolytope(vertices.subarray(0, 6)),
    point: pointPolytope(vertices.subarray(0, 3)),
    ball: new Float64Array(4),
  };
}

/**
 * Makes a triangle with no thickness. One with no area acts as the segment or point that it is.
 *
 * @example
 * ```ts
 * import { triangle } from '@carom/shapes';
 *
 * const sail = triangle({ points: [[0, 0, 0], [2, 0, 0], [0, 5, 0]] });
 * ```
 */
export function triangle(
  record: PointLayout & {
    /** Its three corners, in the shape's frame and in either winding. */
    readonly points: Points;
  },
): ConvexShape {
  checkKeys(record, CLOUD_KEYS, 'record', 'triangle');
  const corners = readCorners(record, 3, 3);
  const polytope = fillForms(createForms(), corners);
  return new Convex3d('triangle', polytopeGeometry(polytope, 0), () => ({ points: nestPoints(corners, 3) }));
}

const scratchForms = new WeakMap<ConvexShape, Forms>();

/** Makes a triangle for `setTriangle` to overwrite, as a composite's part. */
export function createScratchTriangle(): ConvexShape {
  const forms = createForms();
  const { face, segment, point, ball } = forms;
  const clipFace = scratchClipper(face);
  const clipSide = capsuleClipper(segment.vertices, 0);
  const clipLine = makeClipLine(ball, 0, (out, line) =>
    (shape.polytope === face ? clipFace : clipSide)(out, line),
  );
  const geometry = { ...polytopeGeometry(face, 0), polytope: point, boundingBall: ball, clipLine };
  const shape: Convex3d = new Convex3d('triangle', geometry, () => ({
    points: nestPoints(face.vertices, 3),
  }));
  scratchForms.set(shape, forms);
  return shape;
}

/** Overwrites a scratch triangle with nine finite coordinates. It allocates nothing. */
export function setTriangle(shape: ConvexShape, corners: Float64Array): void {
  (shape as Convex3d).polytope = fillForms(scratchForms.get(shape) as Forms, corners);
}

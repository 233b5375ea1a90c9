import type { ConvexShape, Polytope } from '@carom/core';
import type { Model } from '@carom/model-loader';
import { addScaled, chunks } from '../vectors.js';

export interface Geometry {
  /** A position and a normal for each corner of each triangle. */
  vertices: Float32Array;
  /** The two ends of each line that outlines it. */
  edges: number[][][];
}

/** A model's triangles, each with its own normal. */
export function modelGeometry({ positions, indices }: Model): Geometry {
  const corners = indices?.length ?? positions.length / 3;
  const vertices = new Float32Array(6 * corners);
  for (let corner = 0; corner < corners; corner++) {
    const from = 3 * (indices?.[corner] ?? corner);
    for (let axis = 0; axis < 3; axis++) vertices[6 * corner + axis] = positions[from + axis];
  }
  for (let at = 0; at < vertices.length; at += 18) {
    const side = (corner: number, axis: number): number =>
      vertices[at + 6 * corner + (axis % 3)] - vertices[at + (axis % 3)];
    for (let axis = 0; axis < 3; axis++) {
      const normal = side(1, axis + 1) * side(2, axis + 2) - side(1, axis + 2) * side(2, axis + 1);
      for (let corner = 0; corner < 3; corner++) vertices[at + 6 * corner + 3 + axis] = normal;
    }
  }
  return { vertices, edges: [] };
}

/** The corners of a fan of triangles over a convex outline. */
export const fan = <Corner>(outline: Corner[]): Corner[] =>
  outline.slice(2).flatMap((corner, i) => [outline[0], outline[i + 1], corner]);

/** The triangles of a polytope's faces. */
export function polytopeModel({ vertices, faceStarts, faceVertices }: Polytope): Model {
  const faces = Array.from(faceStarts.slice(1), (end, face) => [
    ...faceVertices.subarray(faceStarts[face], end),
  ]);
  return { positions: Float32Array.from(vertices), indices: Uint32Array.from(faces.flatMap(fan)) };
}

export function polytopeGeometry(polytope: Polytope): Geometry {
  const points = chunks(polytope.vertices, 3);
  const edges = chunks(polytope.edges, 4).map(([tail, head]) => [points[tail], points[head]]);
  return { ...modelGeometry(polytopeModel(polytope)), edges };
}

/** Latitudes from pole to pole. Those a hair apart keep a cylinder's caps flat and a capsule's side straight. */
function latitudes(segments: number): number[] {
  const steps = Math.ceil(segments / 4);
  const north = [1e-3, ...Array.from({ length: steps - 1 }, (_, i) => (i + 1) / steps), 1 - 1e-3, 1];
  return [...north.map((share) => -share).reverse(), ...north].map((share) => (share * Math.PI) / 2);
}

/** Any convex shape. A round one is drawn from its support points, whose directions are its normals. */
export function convexGeometry(shape: ConvexShape, segments: number): Geometry {
  if (shape.polytope && shape.radius === 0) return polytopeGeometry(shape.polytope);
  const rings = latitudes(segments).map((latitude) =>
    Array.from({ length: segments + 1 }, (_, i) => {
      const [ring, longitude] = [Math.cos(latitude), (2 * Math.PI * i) / segments];
      const normal = [ring * Math.sin(longitude), Math.sin(latitude), ring * Math.cos(longitude)];
      const onCore = [0, 0, 0];
      shape.support(onCore, normal);
      return [...addScaled(onCore, normal, shape.radius), ...normal];
    }),
  );
  const corners = rings
    .slice(1)
    .flatMap((upper, row) =>
      upper.slice(1).flatMap((_, i) => fan([rings[row][i], rings[row][i + 1], upper[i + 1], upper[i]])),
    );
  return { vertices: Float32Array.from(corners.flat()), edges: [] };
}

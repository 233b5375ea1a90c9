// The polygons of the text formats, and their triangulation.
import earcut from 'earcut';
import { vec3 } from 'gl-matrix';

/** Ear clipping takes quadratic time on a long outline: a few seconds for this one. */
const MAX_CONCAVE_CORNERS = 50_000;

/** Gathers vertices and the faces that join them. A face may come before its vertices. */
export class Faces {
  private readonly coordinates: number[] = [];
  private readonly corners: number[] = [];
  private readonly sizes: number[] = [];

  get vertexCount(): number {
    return this.coordinates.length / 3;
  }

  /** Takes the first three words, of which `place` says where they stand in the file. */
  addVertex(words: string[], place: string): void {
    const [x, y, z] = [Number(words[0]), Number(words[1]), Number(words[2])];
    if (!Number.isFinite(x + y + z)) {
      const found = words.join(' ').slice(0, 60);
      throw new Error(`${place} needs three numbers with decimal points, but has "${found}"`);
    }
    this.coordinates.push(x, y, z);
  }

  /** Leaves out a face of one or two corners, which has no surface. */
  addFace(vertices: number[]): void {
    if (vertices.length < 3) return;
    for (const vertex of vertices) this.corners.push(vertex);
    this.sizes.push(vertices.length);
  }

  triangles(): Float64Array {
    const { coordinates, corners, sizes } = this;
    const triangles = new Float64Array(9 * (corners.length - 2 * sizes.length));
    let [start, end] = [0, 0];
    for (const size of sizes) {
      const outline = corners
        .slice(start, (start += size))
        .map((vertex): vec3 => [
          coordinates[3 * vertex],
          coordinates[3 * vertex + 1],
          coordinates[3 * vertex + 2],
        ]);
      for (const corner of size === 3 ? [0, 1, 2] : triangulate(outline)) {
        for (let axis = 0; axis < 3; axis++) triangles[end++] = outline[corner][axis];
      }
    }
    return triangles.subarray(0, end);
  }
}

/** Three corners for each triangle of a polygon, which may be concave or warped. They keep its winding. */
function triangulate(outline: vec3[]): number[] {
  const spokes = outline.map((point) => vec3.subtract([0, 0, 0], point, outline[0]));
  const areaOf = (a: number, b: number): vec3 => vec3.cross([0, 0, 0], spokes[a], spokes[b]);
  const blades = spokes.slice(2).map((_, i) => areaOf(i + 1, i + 2));
  const normal = blades.reduce((sum, blade) => vec3.add(sum, sum, blade), [0, 0, 0]);

  // A fan that never folds back covers the face, and splits a warped quad as viewers do.
  if (blades.every((blade) => vec3.dot(blade, normal) >= 0)) {
    const fan: number[] = [];
    for (let i = 2; i < outline.length; i++) fan.push(0, i - 1, i);
    return fan;
  }

  if (outline.length > MAX_CONCAVE_CORNERS) {
    throw new Error(`a concave face has ${outline.length} corners, and the limit is ${MAX_CONCAVE_CORNERS}`);
  }
  // Seen from this side the outline runs anticlockwise, as earcut's triangles do.
  vec3.normalize(normal, normal);
  const u = vec3.cross([0, 0, 0], normal, Math.abs(normal[0]) < 0.5 ? [1, 0, 0] : [0, 1, 0]);
  const v = vec3.cross([0, 0, 0], normal, u);
  return earcut(spokes.flatMap((spoke) => [vec3.dot(spoke, u), vec3.dot(spoke, v)]));
}

// The triangles of one glTF primitive: unfolded, morphed, and skinned or placed.
import { Primitive } from '@gltf-transform/core';
import { mat4, vec3 } from 'gl-matrix';

const { TRIANGLES, TRIANGLE_FAN, TRIANGLE_STRIP } = Primitive.Mode;

/** gl-matrix's own are float32. */
export const createMatrix = (): mat4 => mat4.identity(new Array<number>(16));

/** Points and lines have none. */
export function triangleCountOf(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const count = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(count / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(count - 2, 0) : 0;
}

/** Where the corners of a triangle stand in the list of indices. */
function cornersOf(triangle: number, mode: number): number[] {
  if (mode === TRIANGLE_FAN) return [0, triangle + 1, triangle + 2];
  if (mode === TRIANGLE_STRIP)
    return [triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2)];
  return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
}

/** Gives the position of a vertex, in an array that it reuses. */
function morphed(primitive: Primitive, weights: number[]): (vertex: number) => vec3 {
  const terms = [primitive, ...primitive.listTargets()].flatMap((source, i) => {
    const [accessor, weight] = [source.getAttribute('POSITION'), i === 0 ? 1 : weights[i - 1]];
    return accessor && weight ? [{ accessor, weight }] : [];
  });
  const [sum, element] = [0, 1].map((): [number, number, number] => [0, 0, 0]);
  return (vertex) => {
    vec3.zero(sum);
    for (const { accessor, weight } of terms)
      vec3.scaleAndAdd(sum, sum, accessor.getElement(vertex, element), weight);
    return sum;
  };
}

/**
 * Gives the weighted sum of the joints of a vertex, in a matrix that it reuses, unless the primitive has no
 * joints. Transforming a point divides by the last entry, so weights need not add up to 1.
 */
function skinned(primitive: Primitive, joints: mat4[]): ((vertex: number) => mat4) | undefined {
  const sets = primitive.listSemantics().flatMap((semantic) => {
    const [indices, weights] = [semantic, semantic.replace('JOINTS', 'WEIGHTS')].map((name) =>
      primitive.getAttribute(name),
    );
    return semantic.startsWith('JOINTS_') && indices && weights ? [{ indices, weights }] : [];
  });
  if (sets.length === 0 || joints.length === 0) return undefined;
  const sum = new Array<number>(16);
  return (vertex) => {
    sum.fill(0);
    for (const set of sets) {
      const indices = set.indices.getElement<number[]>(vertex, []);
      set.weights.getElement<number[]>(vertex, []).forEach((weight, i) => {
        if (weight === 0) return;
        if (!joints[indices[i]])
          throw new Error('it is damaged: a vertex follows a joint that its skin lacks');
        mat4.multiplyScalarAndAdd(sum, sum, joints[indices[i]], weight);
      });
    }
    // A vertex with no weights follows its first joint, as in three.js.
    return sum[15] === 0 ? (joints[sets[0].indices.getElement<number[]>(vertex, [])[0]] ?? joints[0]) : sum;
  };
}

export interface Posing {
  /** From the mesh to the world, for each copy of it. */
  matrices: mat4[];
  /** From the mesh to the world by way of each joint. They take the place of `matrices`. */
  joints: mat4[];
  morphWeights: number[];
}

/** Returns a function that writes the triangles of one copy of a primitive, with their fronts still outward. */
export function triangleWriter(
  primitive: Primitive,
  { joints, morphWeights }: Posing,
): (out: Float64Array, matrix: mat4) => void {
  const [count, mode, indices] = [
    triangleCountOf(primitive),
    primitive.getMode(),
    primitive.getIndices()?.getArray(),
  ];
  const [positionOf, skinOf] = [morphed(primitive, morphWeights), skinned(primitive, joints)];
  const point: vec3 = [0, 0, 0];
  return (out, matrix) => {
    const matrixOf = skinOf ?? (() => matrix);
    let end = 0;
    for (let triangle = 0; triangle < count; triangle++) {
      const vertices = cornersOf(triangle, mode).map((corner) => indices?.[corner] ?? corner);
      if (mat4.determinant(matrixOf(vertices[0])) < 0) vertices.reverse();
      for (const vertex of vertices) {
        vec3.transformMat4(point, positionOf(vertex), matrixOf(vertex));
        for (let axis = 0; axis < 3; axis++) out[end++] = point[axis];
      }
    }
  };
}

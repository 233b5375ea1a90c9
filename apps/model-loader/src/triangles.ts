// What the readers return: nine coordinates for each triangle, in a Float64Array.
import { vec3 } from 'gl-matrix';

/** A triangle whose sides meet at a sine below this is a line, but for rounding. */
const MIN_SINE = 1e-12;

/** Whether every triangle is a point or a line. */
export function lacksSurface(triangles: Float64Array): boolean {
  const [u, v, normal] = [0, 1, 2].map((): vec3 => [0, 0, 0]);
  for (let at = 0; at < triangles.length; at += 9) {
    for (let axis = 0; axis < 3; axis++) {
      u[axis] = triangles[at + 3 + axis] - triangles[at + axis];
      v[axis] = triangles[at + 6 + axis] - triangles[at + axis];
    }
    const isLine = vec3.length(vec3.cross(normal, u, v)) <= MIN_SINE * vec3.length(u) * vec3.length(v);
    if (!isLine) return false;
  }
  return true;
}

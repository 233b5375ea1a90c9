// Geometry for this package's tests.
import type { CompositeShape } from '@carom/core';
import { createHit } from '@carom/core';

export interface Geometry {
  positions: number[][];
  indices: number[][];
}

/** The faces -x, +x, -y, +y, -z and +z of a box, two triangles each. Bit k of a vertex's index is its side on axis k. */
export function boxMesh(low: number[], high: number[]): Geometry {
  const quads = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ];
  return {
    positions: Array.from({ length: 8 }, (_, i) => low.map((x, axis) => ((i >> axis) & 1 ? high[axis] : x))),
    indices: quads.flatMap(([a, b, c, d]) => [
      [a, b, c],
      [a, c, d],
    ]),
  };
}

/** A globe as three.js makes one: its seam and poles meet only to within rounding. */
export function globeMesh(rings: number, radiusAt: (unit: number[]) => number = () => 1): Geometry {
  const around = 2 * rings;
  const geometry: Geometry = { positions: [], indices: [] };
  for (let ring = 0; ring <= rings; ring++) {
    for (let step = 0; step <= around; step++) {
      const [down, turn] = [(Math.PI * ring) / rings, (Math.PI * step) / rings];
      const unit = [Math.sin(down) * Math.cos(turn), Math.cos(down), Math.sin(down) * Math.sin(turn)];
      const a = geometry.positions.push(unit.map((x) => x * radiusAt(unit))) - 1;
      const below = a + around + 1;
      if (ring < rings && step < around) geometry.indices.push([a, a + 1, below], [a + 1, below + 1, below]);
    }
  }
  return geometry;
}

/** The corners of each triangle. */
export function soupOf({ positions, indices }: Geometry): number[][][] {
  return indices.map((triangle) => triangle.map((vertex) => positions[vertex]));
}

/** A ray's first hit on a surface, in its own frame. */
export function castAt(
  shape: CompositeShape,
  origin: ArrayLike<number>,
  direction: ArrayLike<number>,
  maxTime = Infinity,
): { time: number; part: number; normal: number[] } | undefined {
  const hit = createHit();
  const ray = { origin: Float64Array.from(origin), direction: Float64Array.from(direction), maxTime };
  return shape.castLocalRay?.(hit, ray)
    ? { time: hit.time, part: hit.part, normal: [...hit.normal] }
    : undefined;
}

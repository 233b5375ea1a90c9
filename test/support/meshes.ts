/** A closed, lumpy torus of about this many triangles, round the y axis. It imports nothing, so that pages can use it. */
export function lumpyTorus(triangles: number) {
  const n = Math.round(Math.sqrt(triangles / 2));
  const positions = new Float32Array(3 * n * n);
  const indices = new Uint32Array(6 * n * n);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      const [u, v] = [(2 * Math.PI * i) / n, (2 * Math.PI * j) / n];
      const thickness = 1 + 0.1 * Math.sin(7 * u) * Math.cos(5 * v);
      const radius = 3 + thickness * Math.cos(v);
      positions.set([radius * Math.cos(u), thickness * Math.sin(v), radius * Math.sin(u)], 3 * (i * n + j));
      const at = (di: number, dj: number) => ((i + di) % n) * n + ((j + dj) % n);
      indices.set([at(0, 0), at(1, 0), at(1, 1), at(0, 0), at(1, 1), at(0, 1)], 6 * at(0, 0));
    }
  }
  return { positions, indices };
}

/** Triangles, as `triangleMesh` takes them. Without `indices`, every three positions are one. */
export interface Model {
  positions: Float32Array;
  indices?: Uint32Array;
}

/** A copy of a model with the middle of its bounds at the origin, and this size along its longest side. */
export function resized(model: Model, size: number): Model {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  model.positions.forEach((value, i) => {
    min[i % 3] = Math.min(min[i % 3], value);
    max[i % 3] = Math.max(max[i % 3], value);
  });
  const scale = size / (Math.max(...max.map((value, axis) => value - min[axis])) || 1);
  const positions = model.positions.map((value, i) => (value - (min[i % 3] + max[i % 3]) / 2) * scale);
  return { ...model, positions };
}

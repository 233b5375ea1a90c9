/** Triangles, as `triangleMesh` takes them. Without `indices`, every three positions are one. */
export interface Model<Positions = Float32Array> {
  positions: Positions;
  indices?: Uint32Array;
}

/** A model where its file puts it, which may be too far from the origin for float32. */
export type PreciseModel = Model<Float64Array>;

/** A copy of a model with the middle of its bounds at the origin, and this size along its longest side. */
export function resized({ positions, indices }: Model | PreciseModel, size: number): Model {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    min[i % 3] = Math.min(min[i % 3], positions[i]);
    max[i % 3] = Math.max(max[i % 3], positions[i]);
  }
  const scale = size / (Math.max(...max.map((value, axis) => value - min[axis])) || 1);
  const centred = new Float32Array(positions.length);
  for (let i = 0; i < positions.length; i++) {
    centred[i] = (positions[i] - (min[i % 3] + max[i % 3]) / 2) * scale;
  }
  return { positions: centred, indices };
}

/** Vectors whose components sum to between these can be squared, and scaled by a shape, with no overflow. */
export const MIN_LENGTH = 1e-50;
export const MAX_LENGTH = 1e50;

/** The largest component, whatever its sign. */
function largestOf(vector: Float64Array): number {
  let largest = 0;
  for (let axis = 0; axis < vector.length; axis++) largest = Math.max(largest, Math.abs(vector[axis]));
  return largest;
}

/** Scales a vector of any finite length to unit length, in place. Zero becomes +x. */
export function normalize(vector: Float64Array): Float64Array {
  let squared = 0;
  for (let axis = 0; axis < vector.length; axis++) squared += vector[axis] * vector[axis];
  const isModerate = squared > MIN_LENGTH && squared < MAX_LENGTH;
  const divisor = isModerate ? Math.sqrt(squared) : largestOf(vector);
  if (divisor === 0) vector[0] = 1;
  else for (let axis = 0; axis < vector.length; axis++) vector[axis] /= divisor;
  return isModerate ? vector : normalize(vector);
}

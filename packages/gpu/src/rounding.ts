/**
 * Maps float64 boxes to float32 ones that overlap wherever they do, and seldom elsewhere.
 *
 * Only the order of the numbers on an axis decides an overlap, so any map that never reverses it loses no pair, and
 * rounding, overflow and underflow never do. The map is fitted to a sample, so that float32 tells boxes apart: it puts
 * their middle at zero, scales them to about unit spacing, and shortens the voids between crowds that lie far apart.
 */

const SAMPLES = 256;

/** Steps of this spread samples evenly, and fall in with no pattern in the boxes' order. */
const GOLDEN_RATIO = 0.618033988749895;

/** In units of the usual gap between samples: how long a void is at least, and the room left around a crowd. */
const VOID = 1024;
const MARGIN = 256;

/** Larger numbers are not sampled, so that no gap overflows. */
const LARGEST = 1e300;

/** A piece of an axis that is mapped linearly. The first also takes all before it. */
const START = 0;
const IMAGE = 1;
const UNIT = 2;
const PIECE_SIZE = 3;

export function roundBoxes(out: Float32Array, boxes: Float64Array, dimension: number): void {
  const samples = Array.from({ length: dimension }, (_, axis) => sampleAxis(boxes, dimension, axis));
  // One unit serves all axes, so that boxes keep their shapes.
  const unit = Math.max(...samples.map(usualGap)) || 1;
  samples.forEach((values, axis) => {
    const pieces = piecesOf(values, unit);
    const middle = imageOf(pieces, values[values.length >> 1]);
    for (let at = axis; at < boxes.length; at += dimension) out[at] = imageOf(pieces, boxes[at]) - middle;
  });
}

/** The low bounds of some boxes, in order; at least one. */
function sampleAxis(boxes: Float64Array, dimension: number, axis: number): Float64Array {
  const count = boxes.length / (2 * dimension);
  const values: number[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    const value = boxes[2 * dimension * Math.floor(((i * GOLDEN_RATIO) % 1) * count) + axis];
    if (Math.abs(value) <= LARGEST) values.push(value);
  }
  return Float64Array.from(values.length > 0 ? values : [0]).sort();
}

/** The lower quartile of the gaps that are not 0, which lies within a crowd even where there are many. */
function usualGap(values: Float64Array): number {
  const gaps = values
    .subarray(1)
    .map((value, i) => value - values[i])
    .filter(Boolean)
    .sort();
  return gaps[gaps.length >> 2] ?? 0;
}

/** Each piece starts where the last one ends, by the same arithmetic, so the map cannot step back. */
function piecesOf(values: Float64Array, unit: number): number[] {
  const pieces = [values[0], 0, unit];
  for (let i = 1; i < values.length; i++) {
    const gap = values[i] - values[i - 1];
    if (gap <= VOID * unit) continue;
    const [start, end] = [values[i - 1] + MARGIN * unit, values[i] - MARGIN * unit];
    pieces.push(start, imageOf(pieces, start), gap / MARGIN);
    pieces.push(end, imageOf(pieces, end), unit);
  }
  return pieces;
}

function imageOf(pieces: number[], x: number): number {
  let low = 0;
  for (let high = pieces.length / PIECE_SIZE; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (pieces[middle * PIECE_SIZE + START] <= x) low = middle;
    else high = middle;
  }
  const at = low * PIECE_SIZE;
  return pieces[at + IMAGE] + (x - pieces[at + START]) / pieces[at + UNIT];
}

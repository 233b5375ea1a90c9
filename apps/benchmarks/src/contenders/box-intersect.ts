import intersect from 'box-intersect';
import type { PairsScene } from '../scenes/pairs.js';
import type { Contenders, SetUp } from './contender.js';

const pairs: SetUp<PairsScene> = ({ count, dimension, boxes, moved, out }) => {
  const size = 2 * dimension;
  const list = Array.from({ length: count }, (_, i) => Array.from(boxes.subarray(i * size, (i + 1) * size)));
  let end = 0;
  const visit = (i: number, j: number): void => {
    out[end++] = i;
    out[end++] = j;
  };
  return () => {
    for (let m = 0; m < moved.length; m++) {
      const box = list[moved[m]];
      for (let k = 0; k < size; k++) box[k] = boxes[moved[m] * size + k];
    }
    end = 0;
    intersect(list, visit);
    return end >> 1;
  };
};

export const contenders: Contenders = {
  pairs2d: { 'box-intersect': pairs },
  pairs3d: { 'box-intersect': pairs },
};

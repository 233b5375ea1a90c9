/**
 * Gives each box a Morton code, so that boxes near in code are near in space. Codes decide only how good the tree is.
 *
 * On an even grid, one far box would crowd all the others into one cell, and the search for pairs would take n² steps.
 * So the grid is fitted to a sample of the boxes: each axis is measured in box widths, and its empty stretches are
 * squeezed. Each bit of a code then halves the longest side left, which suits flat and long scenes, and 2D.
 *
 * The highest bit marks large boxes. They get a subtree of their own, where they swell no other box's ancestors. It
 * comes last, so that their many pairs are found by many threads.
 */
import type { Dispatch, Gpu } from '../device/gpu.js';
import { type Kernel, WORKGROUP_SIZE, workgroupsFor } from '../device/kernel.js';
import { BOXES } from './layout.js';
import { ITEMS, itemsOf } from './radix-sort.js';

const KNOT_BYTES = 12;

const GRID = /* wgsl */ `
  const MAX_SAMPLES = WORKGROUP_SIZE;
  // Lengths are kept between these, so that no sum or ratio of them overflows. The second is the bits of 2¹²⁰.
  const SMALLEST = 1e-30;
  const LARGEST_BITS = 0x7b800000;

  // A sampled box on one axis. Each axis has MAX_SAMPLES of these, by centre.
  struct Knot {
    center: f32,
    width: f32,
    place: f32,
  }

  fn sampleCount() -> u32 {
    return min(job.count, MAX_SAMPLES);
  }

  fn toFloats(bounds: vec3i) -> vec3f {
    return vec3f(sign(bounds)) * bitcast<vec3f>(min(abs(bounds), vec3i(LARGEST_BITS)));
  }
`;

const SORT_SAMPLES: Kernel = {
  label: 'sort samples',
  code: /* wgsl */ `
    ${BOXES}
    ${GRID}
    @group(0) @binding(2) var<storage, read_write> knots: array<Knot>;

    var<workgroup> centers: array<vec3f, MAX_SAMPLES>;

    // One box from each stretch of ids, at a hashed place, since a fixed stride may fall in step with a lattice.
    fn sampledId(i: u32) -> u32 {
      let stretch = job.count / sampleCount();
      return min(i * job.count / sampleCount() + ((i * i * 0x9e3779b9) >> 8) % stretch, job.count - 1);
    }

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(local_invocation_index) i: u32) {
      let box = readBox(sampledId(i));
      let center = (toFloats(box.low) + toFloats(box.high)) / 2;
      centers[i] = center;
      workgroupBarrier();
      if (i >= sampleCount()) { return; }

      var rank = vec3u();
      for (var other = 0u; other < sampleCount(); other++) {
        rank += vec3u(select((centers[other] < center), (centers[other] <= center), other < i));
      }
      // The middle side, since a box may be flat on one axis and infinite on another.
      let sides = toFloats(box.high) - toFloats(box.low);
      let width = max(min(sides.x, sides.y), min(max(sides.x, sides.y), sides.z));
      for (var axis = 0u; axis < 3; axis++) {
        knots[axis * MAX_SAMPLES + rank[axis]] = Knot(center[axis], max(width, SMALLEST), 0);
      }
    }
  `,
};

const PLACE_SAMPLES: Kernel = {
  label: 'place samples',
  code: /* wgsl */ `
    ${GRID}
    @group(0) @binding(1) var<storage, read_write> knots: array<Knot>;

    // A longer gap between two samples counts as only this many box widths.
    const MAX_GAP = 16.0;

    @compute @workgroup_size(3)
    fn main(@builtin(local_invocation_index) axis: u32) {
      var place = 0.0;
      for (var i = axis * MAX_SAMPLES + 1; i < axis * MAX_SAMPLES + sampleCount(); i++) {
        let width = min(knots[i - 1].width, knots[i].width);
        place += min(knots[i].center - knots[i - 1].center, MAX_GAP * width) / width;
        knots[i].place = place;
      }
    }
  `,
};

const WRITE_CODES: Kernel = {
  label: 'write codes',
  code: /* wgsl */ `
    ${BOXES}
    ${GRID}
    ${ITEMS}
    @group(0) @binding(2) var<storage> knots: array<Knot>;
    @group(0) @binding(3) var<storage, read_write> items: array<Item>;

    // A box is large if it spans more than this share of the grid.
    const LARGE = 0.125;

    // Interpolates between the two samples on either side.
    fn placeOn(axis: u32, x: f32) -> f32 {
      var below = axis * MAX_SAMPLES;
      var above = below + sampleCount() - 1;
      while (above - below > 1) {
        let middle = (below + above) / 2;
        if (knots[middle].center <= x) { below = middle; } else { above = middle; }
      }
      let gap = max(knots[above].center - knots[below].center, SMALLEST);
      return mix(knots[below].place, knots[above].place, clamp(x - knots[below].center, 0, gap) / gap);
    }

    fn placeOf(point: vec3f) -> vec3f {
      return vec3f(placeOn(0, point.x), placeOn(1, point.y), placeOn(2, point.z));
    }

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(global_invocation_id) thread: vec3u) {
      if (thread.x >= job.count) { return; }
      let box = readBox(thread.x);
      let low = placeOf(toFloats(box.low));
      let high = placeOf(toFloats(box.high));
      let last = sampleCount() - 1;
      var cell = vec3f(knots[last].place, knots[MAX_SAMPLES + last].place, knots[2 * MAX_SAMPLES + last].place);

      var code = u32(any(high - low > vec3f(LARGE * max(cell.x, max(cell.y, cell.z)))));
      var place = (low + high) / 2;
      for (var bit = 1; bit < 32; bit++) {
        let isX = cell.x >= max(cell.y, cell.z);
        let isLongest = vec3(isX, !isX && cell.y >= cell.z, !isX && cell.y < cell.z);
        cell = select(cell, cell / 2, isLongest);
        let isUpper = isLongest & (place >= cell);
        place = select(place, place - cell, isUpper);
        code = 2 * code + u32(any(isUpper));
      }
      items[thread.x] = Item(code, thread.x);
    }
  `,
};

/** Writes an item for each box: its code and its id. */
export function writeCodes(gpu: Gpu, dispatch: Dispatch, boxes: GPUBuffer, count: number): void {
  const knots = gpu.buffer('knots', 3 * WORKGROUP_SIZE * KNOT_BYTES);
  dispatch(SORT_SAMPLES, 1, [boxes, knots]);
  dispatch(PLACE_SAMPLES, 1, [knots]);
  dispatch(WRITE_CODES, workgroupsFor(count), [boxes, knots, itemsOf(gpu, count)]);
}

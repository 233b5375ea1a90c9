/**
 * A stable radix sort of 32-bit codes, a byte at a time from the lowest (after Satish, Harris and Garland 2009,
 * "Designing Efficient Sorting Algorithms for Manycore GPUs").
 *
 * A turn is three dispatches, so that no workgroup waits for another: count the digits in each tile, sum the counts,
 * and scatter. There are as many digits as a workgroup has threads, and thread `d` keeps the books of digit `d`.
 */
import type { Dispatch, Gpu } from '../device/gpu.js';
import { type Kernel, WORKGROUP_SIZE } from '../device/kernel.js';

const TURNS = 4;
const DIGITS = WORKGROUP_SIZE;

/** How many items one workgroup takes. */
const TILE_SIZE = 16 * WORKGROUP_SIZE;

const ITEM_BYTES = 8;

export const ITEMS = /* wgsl */ `
  struct Item {
    code: u32,
    id: u32,
  }
`;

const TILES = /* wgsl */ `
  ${ITEMS}
  const DIGITS = ${DIGITS}u;
  const TILE_SIZE = ${TILE_SIZE}u;

  fn digitOf(item: Item) -> u32 {
    return (item.code >> (8 * job.turn)) % DIGITS;
  }

  fn endOf(tile: u32) -> u32 {
    return min((tile + 1) * TILE_SIZE, job.count);
  }
`;

const COUNT_DIGITS: Kernel = {
  label: 'count digits',
  code: /* wgsl */ `
    ${TILES}
    @group(0) @binding(1) var<storage> items: array<Item>;
    @group(0) @binding(2) var<storage, read_write> table: array<u32>;

    var<workgroup> counts: array<atomic<u32>, DIGITS>;

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
      for (var i = tile.x * TILE_SIZE + thread; i < endOf(tile.x); i += WORKGROUP_SIZE) {
        atomicAdd(&counts[digitOf(items[i])], 1);
      }
      workgroupBarrier();
      table[tile.x * DIGITS + thread] = atomicLoad(&counts[thread]);
    }
  `,
};

/** Turns each count in the table into the place of that tile's first item with that digit. */
const SUM_COUNTS: Kernel = {
  label: 'sum counts',
  code: /* wgsl */ `
    ${TILES}
    @group(0) @binding(1) var<storage, read_write> table: array<u32>;

    var<workgroup> totals: array<u32, DIGITS>;

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(local_invocation_index) digit: u32) {
      let end = DIGITS * ((job.count + TILE_SIZE - 1) / TILE_SIZE);
      for (var at = digit; at < end; at += DIGITS) { totals[digit] += table[at]; }
      workgroupBarrier();

      var place = 0u;
      for (var lower = 0u; lower < digit; lower++) { place += totals[lower]; }
      for (var at = digit; at < end; at += DIGITS) {
        let count = table[at];
        table[at] = place;
        place += count;
      }
    }
  `,
};

const SCATTER: Kernel = {
  label: 'scatter',
  code: /* wgsl */ `
    ${TILES}
    @group(0) @binding(1) var<storage> items: array<Item>;
    @group(0) @binding(2) var<storage> table: array<u32>;
    @group(0) @binding(3) var<storage, read_write> sorted: array<Item>;

    const WORDS = WORKGROUP_SIZE / 32;

    var<workgroup> places: array<u32, DIGITS>;
    // For each digit, a bit for each thread whose item has it. The bits below a thread's own give its rank.
    var<workgroup> holders: array<array<atomic<u32>, DIGITS>, WORDS>;

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
      let ownWord = thread / 32;
      let ownBit = 1u << (thread % 32);
      places[thread] = table[tile.x * DIGITS + thread];

      for (var first = tile.x * TILE_SIZE; first < endOf(tile.x); first += WORKGROUP_SIZE) {
        let hasItem = first + thread < job.count;
        let item = items[min(first + thread, job.count - 1)];
        let digit = digitOf(item);
        if (hasItem) { atomicOr(&holders[ownWord][digit], ownBit); }
        workgroupBarrier();

        var place = places[digit] + countOneBits(atomicLoad(&holders[ownWord][digit]) & (ownBit - 1));
        for (var word = 0u; word < ownWord; word++) { place += countOneBits(atomicLoad(&holders[word][digit])); }
        if (hasItem) { sorted[place] = item; }
        workgroupBarrier();

        for (var word = 0u; word < WORDS; word++) {
          places[thread] += countOneBits(atomicExchange(&holders[word][thread], 0));
        }
        workgroupBarrier();
      }
    }
  `,
};

export function itemsOf(gpu: Gpu, count: number): GPUBuffer {
  return gpu.buffer('items', count * ITEM_BYTES);
}

/** Sorts the items by code. After an even number of turns they are back in their own buffer. */
export function sortItems(gpu: Gpu, dispatch: Dispatch, count: number): void {
  const tiles = Math.ceil(count / TILE_SIZE);
  const table = gpu.buffer('digit table', tiles * DIGITS * 4);
  let [from, to] = [itemsOf(gpu, count), gpu.buffer('spare items', count * ITEM_BYTES)];
  for (let turn = 0; turn < TURNS; turn++, [from, to] = [to, from]) {
    dispatch(COUNT_DIGITS, tiles, [from, table], turn);
    dispatch(SUM_COUNTS, 1, [table]);
    dispatch(SCATTER, tiles, [from, table, to], turn);
  }
}

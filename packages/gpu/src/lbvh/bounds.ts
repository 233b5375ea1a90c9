/**
 * Fits every node around its boxes, for a build and for a refit.
 *
 * The usual way climbs from the leaves, and lets the second thread to reach a branch fit it. That needs one workgroup
 * to see what another has just written, which WGSL does not promise. But a branch holds a range of leaves, so its
 * bounds are a range query. A pyramid of blocks of 8, 64, 512… leaves is built a level a dispatch, and each branch
 * then joins the few blocks that tile its range. The number of dispatches does not depend on the tree's depth.
 */
import type { Dispatch, Gpu } from '../device/gpu.js';
import { type Kernel, workgroupsFor } from '../device/kernel.js';
import { BOXES, NODE_BYTES, NODES, nodesOf } from './layout.js';

const FAN_OUT = 8;

/** The name of a buffer whose first word is the least id of a box that has a NaN or is inside out. */
export const BAD_BOX = 'bad box';
export const NO_BAD_BOX = 0xffffffff;

const FIT_LEAVES: Kernel = {
  label: 'fit leaves',
  code: /* wgsl */ `
    ${BOXES}
    @group(0) @binding(2) var<storage, read_write> leaves: array<Node>;
    @group(0) @binding(3) var<storage, read_write> badBox: atomic<u32>;

    // Only NaN lies beyond.
    const INFINITY = vec3i(0x7f800000);

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(global_invocation_id) thread: vec3u) {
      if (thread.x >= job.count) { return; }
      let id = leaves[thread.x].link;
      let box = readBox(id);
      if (any((box.low < -INFINITY) | (box.low > box.high) | (box.high > INFINITY))) { atomicMin(&badBox, id); }
      leaves[thread.x].low = box.low;
      leaves[thread.x].high = box.high;
    }
  `,
};

/** Level 0 is the leaves. The others lie one after another in `blocks`, and hold only whole blocks. */
const PYRAMID = /* wgsl */ `
  ${NODES}
  @group(0) @binding(1) var<storage> leaves: array<Node>;
  @group(0) @binding(2) var<storage, read_write> blocks: array<Box>;

  const FAN_OUT = ${FAN_OUT}u;
  const EMPTY = Box(vec3i(0x7fffffff), vec3i(-0x7fffffff));

  struct Level {
    start: u32,
    size: u32,
  }

  fn above(level: Level) -> Level {
    return Level(level.start + level.size, level.size / FAN_OUT);
  }

  fn grown(box: Box, level: Level, i: u32) -> Box {
    if (level.start == 0) { return Box(min(box.low, leaves[i].low), max(box.high, leaves[i].high)); }
    let block = blocks[level.start - job.count + i];
    return Box(min(box.low, block.low), max(box.high, block.high));
  }
`;

const FIT_BLOCKS: Kernel = {
  label: 'fit blocks',
  code: /* wgsl */ `
    ${PYRAMID}

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(global_invocation_id) thread: vec3u) {
      var level = Level(0, job.count);
      for (var turn = 0u; turn < job.turn; turn++) { level = above(level); }
      if (thread.x >= above(level).size) { return; }

      var box = EMPTY;
      for (var i = 0u; i < FAN_OUT; i++) { box = grown(box, level, thread.x * FAN_OUT + i); }
      blocks[above(level).start - job.count + thread.x] = box;
    }
  `,
};

const FIT_BRANCHES: Kernel = {
  label: 'fit branches',
  code: /* wgsl */ `
    ${PYRAMID}
    @group(0) @binding(3) var<storage> ends: array<u32>;
    @group(0) @binding(4) var<storage, read_write> branches: array<Node>;

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(global_invocation_id) thread: vec3u) {
      if (thread.x >= job.count - 1) { return; }
      var first = min(thread.x, ends[thread.x]);
      var end = max(thread.x, ends[thread.x]) + 1;
      var box = EMPTY;
      for (var level = Level(0, job.count); first < end; level = above(level)) {
        for (; first < end && first % FAN_OUT != 0; first++) { box = grown(box, level, first); }
        for (; first < end && end % FAN_OUT != 0; end--) { box = grown(box, level, end - 1); }
        first /= FAN_OUT;
        end /= FAN_OUT;
      }
      branches[thread.x].low = box.low;
      branches[thread.x].high = box.high;
    }
  `,
};

export function fitNodes(gpu: Gpu, dispatch: Dispatch, boxes: GPUBuffer, count: number): void {
  const { leaves, branches, ends } = nodesOf(gpu, count);
  const blocks = gpu.buffer('blocks', (count * NODE_BYTES) / (FAN_OUT - 1));
  dispatch(FIT_LEAVES, workgroupsFor(count), [
    boxes,
    leaves,
    gpu.upload(BAD_BOX, Uint32Array.of(NO_BAD_BOX)),
  ]);
  for (let turn = 0, size = count / FAN_OUT; size >= 1; turn++, size /= FAN_OUT)
    dispatch(FIT_BLOCKS, workgroupsFor(size), [leaves, blocks], turn);
  dispatch(FIT_BRANCHES, workgroupsFor(count), [leaves, blocks, ends, branches]);
}

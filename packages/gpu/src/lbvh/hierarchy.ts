/**
 * Links sorted codes into a binary radix tree, each branch in a thread of its own (Karras 2012, "Maximizing
 * Parallelism in the Construction of BVHs, Octrees, and k-d Trees").
 *
 * Branch `i` has leaf `i` at one end of its range. It searches for the other end, and then for the split, where the
 * highest bit that differs in the range changes. Equal codes are told apart by their places in the order.
 */
import type { Dispatch, Gpu } from '../device/gpu.js';
import { type Kernel, workgroupsFor } from '../device/kernel.js';
import { NODES, nodesOf } from './layout.js';
import { ITEMS, itemsOf } from './radix-sort.js';

const LINK_NODES: Kernel = {
  label: 'link nodes',
  code: /* wgsl */ `
    ${NODES}
    ${ITEMS}
    @group(0) @binding(1) var<storage> items: array<Item>;
    @group(0) @binding(2) var<storage, read_write> leaves: array<Node>;
    @group(0) @binding(3) var<storage, read_write> branches: array<Node>;
    @group(0) @binding(4) var<storage, read_write> ends: array<u32>;

    // How many leading bits two leaves share; -1 if the second is past either end.
    fn prefix(i: i32, j: i32) -> i32 {
      if (j < 0 || j >= i32(job.count)) { return -1; }
      let difference = items[i].code ^ items[j].code;
      return select(i32(countLeadingZeros(difference)), 32 + countLeadingZeros(i ^ j), difference == 0);
    }

    // The farthest leaf from i, in this direction, that shares more than this many bits with it.
    fn reach(i: i32, direction: i32, bits: i32) -> i32 {
      var stride = 2;
      while (prefix(i, i + direction * stride) > bits) { stride *= 2; }
      var j = i;
      for (stride /= 2; stride > 0; stride /= 2) {
        if (prefix(i, j + direction * stride) > bits) { j += direction * stride; }
      }
      return j;
    }

    fn runsForward(i: i32) -> bool {
      return prefix(i, i + 1) > prefix(i, i - 1);
    }

    // What follows a range is the right child that starts just after it: a branch, if one starts there.
    fn ropeAfter(last: i32) -> u32 {
      let next = u32(last + 1);
      if (next == job.count) { return END; }
      return select(next | LEAF, next, runsForward(last + 1));
    }

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(global_invocation_id) thread: vec3u) {
      if (thread.x >= job.count) { return; }
      let i = i32(thread.x);
      leaves[i].link = items[i].id;
      leaves[i].rope = ropeAfter(i);
      if (thread.x == job.count - 1) { return; }

      let direction = select(-1, 1, runsForward(i));
      let end = reach(i, direction, prefix(i, i - direction));
      let lastOnLeft = reach(i, direction, prefix(i, end)) + min(direction, 0);
      branches[i].link = u32(lastOnLeft) | select(0, LEAF, lastOnLeft == min(i, end));
      branches[i].rope = ropeAfter(max(i, end));
      ends[i] = u32(end);
    }
  `,
};

export function linkNodes(gpu: Gpu, dispatch: Dispatch, count: number): void {
  const { leaves, branches, ends } = nodesOf(gpu, count);
  dispatch(LINK_NODES, workgroupsFor(count), [itemsOf(gpu, count), leaves, branches, ends]);
}

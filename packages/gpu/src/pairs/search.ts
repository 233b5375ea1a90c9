/**
 * Finds the pairs of leaves that overlap, with a thread for each leaf.
 *
 * A thread starts at its leaf's rope, so it meets only later leaves, and each pair is found once. It steps to the left
 * child of a branch that it overlaps, and otherwise along the rope, so it needs no stack. All its state is one node,
 * which lets it stop when the buffer of pairs is full, and go on from there in the next round.
 */
import { CaromError } from '@carom/math/internal';
import type { Gpu } from '../device/gpu.js';
import { type Job, type Kernel, workgroupsFor } from '../device/kernel.js';
import { BAD_BOX, NO_BAD_BOX } from '../lbvh/bounds.js';
import { NODES, nodesOf } from '../lbvh/layout.js';

/** The words of what a round finds. `CLAIMED` also counts the pairs that did not fit. */
const CLAIMED = 0;
const UNFINISHED = 1;
const HEADER_WORDS = 2;

/** The most pairs to make room for in one round, and by how much the room grows when they did not fit. */
const MAX_ROOM = 1 << 22;
const GROWTH = 4;

const FIND_PAIRS: Kernel = {
  label: 'find pairs',
  code: /* wgsl */ `
    ${NODES}
    struct Found {
      claimed: atomic<u32>,
      unfinished: atomic<u32>,
      pairs: array<vec2u>,
    }

    @group(0) @binding(1) var<storage> leaves: array<Node>;
    @group(0) @binding(2) var<storage> branches: array<Node>;
    @group(0) @binding(3) var<storage, read_write> cursors: array<u32>;
    @group(0) @binding(4) var<storage, read_write> found: Found;

    // A system resets a GPU that is busy for too long, so a long walk is spread over rounds too.
    const MAX_STEPS = 16384;

    fn nodeAt(number: u32) -> Node {
      if (number >= LEAF) { return leaves[number - LEAF]; }
      return branches[number];
    }

    @compute @workgroup_size(WORKGROUP_SIZE)
    fn main(@builtin(global_invocation_id) thread: vec3u) {
      if (thread.x >= job.count) { return; }
      let own = leaves[thread.x];
      var cursor = select(cursors[thread.x], own.rope, job.turn == 0);

      for (var steps = 0; steps < MAX_STEPS && cursor != END; steps++) {
        let node = nodeAt(cursor);
        let overlaps = all((own.low <= node.high) & (node.low <= own.high));
        if (overlaps && cursor >= LEAF) {
          let place = atomicAdd(&found.claimed, 1);
          if (place >= arrayLength(&found.pairs)) { break; }
          found.pairs[place] = vec2u(min(own.link, node.link), max(own.link, node.link));
        }
        cursor = select(node.rope, node.link, overlaps && cursor < LEAF);
      }
      cursors[thread.x] = cursor;
      if (cursor != END) { atomicStore(&found.unfinished, 1); }
    }
  `,
};

/**
 * Lends the pairs to `take` in batches, in no order, and returns how many there were.
 *
 * @param expected - How many to make room for at first.
 */
export async function searchPairs(
  gpu: Gpu,
  job: Job,
  expected: number,
  take: (ids: Uint32Array) => void,
): Promise<number> {
  let total = 0;
  for (let round = 0, room = expected, isDone = job.count === 0; !isDone; round++) {
    gpu.checkAlive();
    const bytes = Math.min(4 * (HEADER_WORDS + 2 * Math.min(room, MAX_ROOM)), gpu.maxBytes);
    gpu.submit(job, (pass) => {
      const { leaves, branches } = nodesOf(gpu, job.count);
      const cursors = gpu.buffer('cursors', 4 * job.count);
      const found = gpu.upload('found', new Uint32Array(HEADER_WORDS), bytes);
      pass('pairs')(
        FIND_PAIRS,
        workgroupsFor(job.count),
        [leaves, branches, cursors, found],
        Math.min(round, 1),
      );
    });
    isDone = await gpu.read([BAD_BOX, 'found'], ([badBox], found) => {
      if (badBox !== NO_BAD_BOX) throw invalidBox(badBox);
      const ids = found.subarray(HEADER_WORDS, HEADER_WORDS + 2 * found[CLAIMED]);
      take(ids);
      total += ids.length / 2;
      if (2 * found[CLAIMED] > ids.length) room = GROWTH * found[CLAIMED];
      return found[UNFINISHED] === 0;
    });
  }
  return total;
}

function invalidBox(id: number): CaromError {
  const problem = `box ${id} of boxes.buffer has a NaN, or a min above its max`;
  return new CaromError(
    'INVALID_ARGUMENT',
    `${problem}. Write each box as float32, the lowest corner and then the highest.`,
  );
}

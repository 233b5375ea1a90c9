// What every compute shader here starts with.
/// <reference lib="dom" />

/** The threads of a workgroup, which is the most that a device allows by default. */
export const WORKGROUP_SIZE = 256;

/** A compute shader with the entry point `main`. Its storage buffers are bound in order, from binding 1. */
export interface Kernel {
  readonly label: string;
  readonly code: string;
}

/** What a kernel is told about the whole job. */
export interface Job {
  /** How many boxes there are. */
  readonly count: number;
  readonly dimension: number;
}

export const PRELUDE = /* wgsl */ `
  const WORKGROUP_SIZE = ${WORKGROUP_SIZE}u;

  struct Job {
    count: u32,
    dimension: u32,
    // Which turn this is, for a kernel that is dispatched several times.
    turn: u32,
  }

  @group(0) @binding(0) var<uniform> job: Job;
`;

/** How many workgroups give a thread to each of `count` items. */
export function workgroupsFor(count: number): number {
  return Math.ceil(count / WORKGROUP_SIZE);
}

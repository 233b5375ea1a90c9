import type { Bvh, SpatialHash } from '@carom/broad-phase';
import type { NarrowPhase } from '@carom/core';
import { type BodyContact, World } from '@carom/world';
import { type Bodies, SHAPES } from './bodies.js';
import { GpuPhase } from './gpu-phase.js';
import { Probe } from './probe.js';

/** What the phases found in one frame. */
export interface Findings {
  /** Two ids for each pair whose boxes overlap. */
  candidates: Uint32Array;
  contacts: readonly BodyContact[];
  /** The milliseconds spent on poses and bounds, on finding pairs, and on finding contacts. */
  times: number[];
}

export interface Phases {
  broadPhase: SpatialHash | Bvh;
  narrowPhase: NarrowPhase;
}

type Report = (findings: Findings) => void;

const FRAME_SECONDS = 1 / 60;

/** A world of the bodies, with its phases timed. It reports at once, or when the GPU has answered. */
export class Detector {
  /** The bodies must stand still while this is true, which it stays if the GPU fails. */
  isWaiting = false;
  readonly broadPhase: SpatialHash | Bvh;
  private readonly bodies: Bodies;
  private readonly probe: Probe;
  private readonly world: World;
  private readonly onError: (error: Error) => void;
  private isDisposed = false;

  constructor(bodies: Bodies, { broadPhase, narrowPhase }: Phases, onError: (error: Error) => void) {
    this.bodies = bodies;
    this.broadPhase = broadPhase;
    this.onError = onError;
    this.probe = new Probe(broadPhase);
    this.world = new World({ broadPhase, narrowPhases: [narrowPhase] });
    bodies.poses.forEach((pose, id) => this.world.add({ id, shape: SHAPES[id % SHAPES.length], pose }));
  }

  detect(report: Report, poses = this.bodies.packedPoses): void {
    const { probe, broadPhase } = this;
    const start = performance.now();
    const finish = (): void => {
      const contacts = this.world.update();
      const { candidates, ms, pairsEnd } = probe;
      report({ candidates, contacts, times: [pairsEnd - start - ms, ms, performance.now() - pairsEnd] });
    };
    probe.ms = 0;
    this.world.setPoses(poses);
    if (broadPhase instanceof GpuPhase) void this.awaitGpu(broadPhase, finish);
    else finish();
  }

  /** Detects again for bodies that stand still. A world skips those, so they first go back a frame. */
  replay(report: Report): void {
    this.detect(() => this.detect(report), this.bodies.posesAgo(FRAME_SECONDS));
  }

  dispose(): void {
    this.isDisposed = true;
    if (this.broadPhase instanceof GpuPhase) this.broadPhase.destroy();
  }

  private async awaitGpu(phase: GpuPhase, finish: () => void): Promise<void> {
    this.isWaiting = true;
    const asked = performance.now();
    try {
      await phase.search();
    } catch (error) {
      if (!this.isDisposed) this.onError(error as Error);
      return;
    }
    if (this.isDisposed) return;
    this.isWaiting = false;
    this.probe.ms += performance.now() - asked;
    finish();
  }
}

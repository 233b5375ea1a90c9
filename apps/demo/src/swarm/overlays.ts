import { Bvh, createAabb, type SpatialHash } from '@carom/broad-phase';
import type { BodyContact } from '@carom/world';
import type { Sketch } from '../gl/sketch.js';
import { faded, TEAL, VIOLET, WHITE } from '../palette.js';
import type { Panel, Readout, Slider } from '../ui/panel.js';
import type { Vector } from '../vectors.js';
import { type Bodies, SHAPES } from './bodies.js';
import { GpuPhase } from './gpu-phase.js';

/** More boxes than this are only a haze, and slow to draw. */
const MAX_BOXES = 5000;
/** So few nodes could be lost among the bodies, so they are drawn in front. */
const FEW_NODES = 100;
const FIRST_LEVEL = 2;

function countNodes(tree: Bvh): number[] {
  const counts: number[] = [];
  tree.forEachNode((_, depth) => (counts[depth] = (counts[depth] ?? 0) + 1));
  return counts;
}

/** What the phases see, drawn over the swarm. */
export class Overlays {
  private readonly aabbs: HTMLInputElement;
  private readonly normals: HTMLInputElement;
  private readonly cells: HTMLInputElement;
  private readonly nodes: HTMLInputElement;
  private readonly level: Slider;
  private readonly showNodeCount: Readout;
  private readonly groups: Record<'hash' | 'tree' | 'gpu', Panel>;
  private hash: SpatialHash | undefined;
  private tree: Bvh | undefined;
  /** How many nodes each level of the tree has. */
  private nodeCounts: number[] = [];

  constructor(panel: Panel) {
    panel.heading('Overlays');
    this.aabbs = panel.toggle('AABBs', false, VIOLET);
    this.normals = panel.toggle('Contact normals', false, WHITE);
    const { hash, tree, gpu } = (this.groups = {
      hash: panel.group(),
      tree: panel.group(),
      gpu: panel.group(),
    });
    this.cells = hash.toggle('Hash cells', false, TEAL);
    this.nodes = tree.toggle('BVH nodes', false, TEAL);
    this.level = tree.slider('BVH level', [0, 1, FIRST_LEVEL], FIRST_LEVEL, () => {
      this.nodes.checked = true;
      this.showNodeCount(this.nodeCounts[this.level.value]);
    });
    this.showNodeCount = tree.readout('Nodes at this level');
    gpu.note('The GPU keeps its tree to itself. Pick BVH to see one.');
    panel.note(`Each overlay draws at most ${MAX_BOXES.toLocaleString('en-US')} boxes.`);
  }

  /** Offers the controls that suit a broad phase as it now stands. A tree's depth changes as its boxes move. */
  follow(broadPhase: SpatialHash | Bvh): void {
    const isOnGpu = broadPhase instanceof GpuPhase;
    this.hash = broadPhase instanceof Bvh ? undefined : broadPhase;
    this.tree = broadPhase instanceof Bvh && !isOnGpu ? broadPhase : undefined;
    this.groups.hash.show(this.hash !== undefined);
    this.groups.tree.show(this.tree !== undefined);
    this.groups.gpu.show(isOnGpu);
    if (!this.tree) return;
    this.nodeCounts = countNodes(this.tree);
    this.level.setValues([...this.nodeCounts.keys()]);
    this.showNodeCount(this.nodeCounts[this.level.value]);
  }

  draw({ glass, overlay }: Sketch, { poses }: Bodies, contacts: readonly BodyContact[]): void {
    if (this.aabbs.checked) {
      const bounds = createAabb();
      poses.slice(0, MAX_BOXES).forEach((pose, id) => {
        glass.box(SHAPES[id % SHAPES.length].bounds(bounds, pose), faded(VIOLET, 0.7));
      });
    }
    if (this.normals.checked)
      for (const { pointA, normal } of contacts) overlay.ray(pointA, normal, 0.9, WHITE, 2);

    const level = this.level.value;
    const isSparse = this.tree !== undefined && this.nodeCounts[level] <= FEW_NODES;
    let drawn = 0;
    const drawBox = (aabb: Vector): void => {
      if (isSparse) overlay.box(aabb, TEAL, 2);
      else if (drawn++ < MAX_BOXES) glass.box(aabb, faded(TEAL, 0.75), 1.5);
    };
    if (this.cells.checked) this.hash?.forEachCell(drawBox);
    if (this.nodes.checked) this.tree?.forEachNode((aabb, depth) => depth === level && drawBox(aabb));
  }
}

import { Bvh, createAabb, type SpatialHash } from '@carom/broad-phase';
import type { BodyContact } from '@carom/world';
import type { Sketch } from '../gl/sketch.js';
import { faded, TEAL, VIOLET, WHITE } from '../palette.js';
import type { Panel, Slider } from '../ui/panel.js';
import type { Vector } from '../vectors.js';
import { type Bodies, SHAPES } from './bodies.js';
import { GpuPhase } from './gpu-phase.js';

/** More boxes than this are only a haze, and slow to draw. */
const MAX_BOXES = 5000;
const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7];

/** What the phases see, drawn over the swarm. */
export class Overlays {
  private readonly aabbs: HTMLInputElement;
  private readonly normals: HTMLInputElement;
  private readonly cells: HTMLInputElement;
  private readonly nodes: HTMLInputElement;
  private readonly level: Slider;
  private broadPhase: SpatialHash | Bvh | undefined;

  constructor(panel: Panel) {
    panel.heading('Overlays');
    this.aabbs = panel.toggle('AABBs', false, VIOLET);
    this.normals = panel.toggle('Contact normals', false, WHITE);
    this.cells = panel.toggle('Hash cells', false, TEAL);
    this.nodes = panel.toggle('BVH nodes', false, TEAL);
    this.level = panel.slider('BVH level', LEVELS, 2, () => (this.nodes.checked = true));
    panel.note(`Each overlay draws at most ${MAX_BOXES.toLocaleString('en-US')} boxes.`);
  }

  /** Offers the controls that suit this broad phase. */
  follow(broadPhase: SpatialHash | Bvh): void {
    // The GPU keeps its nodes to itself.
    this.broadPhase = broadPhase instanceof GpuPhase ? undefined : broadPhase;
    const isTree = this.broadPhase instanceof Bvh;
    const [cellsRow, nodesRow] = [this.cells, this.nodes].map((input) => input.parentElement as HTMLElement);
    cellsRow.hidden = broadPhase instanceof Bvh;
    nodesRow.hidden = (nodesRow.nextElementSibling as HTMLElement).hidden = !isTree;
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

    let drawn = 0;
    const drawBox = (aabb: Vector): void => {
      if (drawn++ < MAX_BOXES) glass.box(aabb, faded(TEAL, 0.75), 1.5);
    };
    const { broadPhase } = this;
    if (!(broadPhase instanceof Bvh)) {
      if (this.cells.checked) broadPhase?.forEachCell(drawBox);
    } else if (this.nodes.checked) {
      broadPhase.forEachNode((aabb, depth) => depth === this.level.value && drawBox(aabb));
    }
  }
}

import { type CompositeShape, createPart, type Shape } from '@carom/core';
import { createBodyHit, createPose, type World } from '@carom/world';
import type { Ray } from '../gl/camera.js';
import type { Sketch } from '../gl/sketch.js';
import { faded, WHITE } from '../palette.js';
import type { Panel, Readout } from '../ui/panel.js';
import { chunks, show, toWorld } from '../vectors.js';

function cornersOf(mesh: Shape, triangle: number): number[][] {
  const part = createPart();
  (mesh as CompositeShape).loadPart(part, triangle);
  return chunks(part.shape.polytope?.vertices ?? [], 3).map((corner) => toWorld(corner, part.pose));
}

/** What the last tap's ray met. */
export class Pick {
  private readonly world: World;
  private readonly hit = createBodyHit();
  /** The corners of its triangle, if it has one. */
  private corners: number[][] | undefined;
  private readonly showPart: Readout;
  private readonly showPoint: Readout;

  constructor(panel: Panel, world: World) {
    this.world = world;
    this.showPart = panel.readout('Ray pick', WHITE);
    this.showPoint = panel.readout('At');
  }

  /** Returns the point that the ray meets. */
  cast({ origin, direction }: Ray): number[] | undefined {
    const { world, hit } = this;
    this.clear();
    if (!world.castRay(hit, origin, direction)) return undefined;
    const pose = world.getPose(createPose(), hit.body);
    const isTriangle = hit.part >= 0;
    this.corners = isTriangle
      ? cornersOf(world.getShape(hit.body), hit.part).map((corner) => toWorld(corner, pose))
      : [];
    this.showPart(`body ${hit.body}${isTriangle ? `, triangle ${hit.part}` : ''}`);
    this.showPoint(show(hit.point));
    return [...hit.point];
  }

  clear(): void {
    this.corners = undefined;
    for (const readout of [this.showPart, this.showPoint]) readout('–');
  }

  draw({ glass, overlay }: Sketch): void {
    const { corners, hit } = this;
    if (!corners) return;
    corners.forEach((corner, i) => glass.line(corner, corners[(i + 1) % 3], faded(WHITE, 0.5)));
    overlay.dot(hit.point, 0.08, WHITE);
    overlay.ray(hit.point, hit.normal, 0.8, WHITE);
  }
}

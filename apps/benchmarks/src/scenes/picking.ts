// Rays through three.js's Raycaster: at one mesh, or at a crowd of 500 copies that are turned and scaled.
import { centredBunny, dragon, drawRays, type RaysLayout, raysScene, type RaysScene } from './mesh.js';
import { Random } from './random.js';

const CROWD_SIZE = 500;

export interface PickingLayout extends RaysLayout {
  /** A position, a quaternion and a scale for each copy of the mesh. */
  copies: number[][];
}

/** A run writes the distance of each ray's first hit on a front face into `out`, and returns how many rays hit. */
export interface PickingScene extends RaysScene, PickingLayout {
  firstHitOnly: boolean;
}

export function drawPicking(kind: 'dragon' | 'bunny' | 'crowd'): PickingLayout {
  const mesh = kind === 'dragon' ? dragon() : centredBunny();
  if (kind !== 'crowd') return { ...drawRays(20_000, mesh), copies: [[0, 0, 0, 0, 0, 0, 1, 1]] };
  const random = new Random(13);
  const copies = Array.from({ length: CROWD_SIZE }, () => [
    ...[0, 1, 2].map(() => random.range(-8, 8)),
    ...random.quaternion(3),
    random.range(0.05, 0.15),
  ]);
  return { ...drawRays(500, mesh), copies };
}

export function pickingScene(layout: PickingLayout, firstHitOnly: boolean): PickingScene {
  return { ...layout, ...raysScene(layout), firstHitOnly };
}

import type * as Crashcat from 'crashcat';
import type { ShapeSpec } from '../scenes/shapes.js';

export type Api = typeof Crashcat;

export async function loadCrashcat(): Promise<Api> {
  const api = { ...(await import('crashcat')) };
  api.registerAll();
  return api;
}

/** A convex radius of 0 keeps corners sharp, so that the geometry is the same as everyone else's. */
export function makeShape(api: Api, spec: ShapeSpec): Crashcat.Shape {
  if (spec.type === 'sphere') return api.sphere.create({ radius: spec.radius });
  if (spec.type === 'box') return api.box.create({ halfExtents: [...spec.half], convexRadius: 0 });
  if (spec.type === 'capsule') {
    return api.capsule.create({ halfHeightOfCylinder: spec.halfHeight, radius: spec.radius });
  }
  const positions = 'points' in spec ? Array.from(spec.points) : [];
  return api.convexHull.create({ positions, convexRadius: 0, hullTolerance: 1e-5 });
}

/** The least that a collector can do: write the depth and unit normal at `out[4 * index]`. */
export class DepthCollector implements Crashcat.CollideShapeCollector {
  bodyIdB = -1;
  earlyOutFraction = Infinity;
  index = 0;
  hits = 0;
  private readonly out: Float64Array;

  constructor(out: Float64Array) {
    this.out = out;
  }

  addHit({ penetration, penetrationAxis: axis }: Crashcat.CollideShapeHit): void {
    const scale = 1 / Math.sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    const at = 4 * this.index;
    this.out[at] = penetration;
    this.out[at + 1] = axis[0] * scale;
    this.out[at + 2] = axis[1] * scale;
    this.out[at + 3] = axis[2] * scale;
    this.hits++;
  }

  addMiss(): void {}

  shouldEarlyOut(): boolean {
    return false;
  }
}

type Collide = (a: Crashcat.Shape, atA: number, b: Crashcat.Shape, atB: number, poses: Float64Array) => void;

/** Collides two shapes whose packed poses start at the given offsets, without faces. */
export function collideWith(api: Api, collector: DepthCollector): Collide {
  const { collideShapeVsShape } = api;
  const settings = api.createDefaultCollideShapeSettings();
  settings.collectFaces = false;
  return (a, i, b, j, p) => {
    // prettier-ignore
    collideShapeVsShape(
      collector, settings,
      a, 0, 0, p[i], p[i + 1], p[i + 2], p[i + 3], p[i + 4], p[i + 5], p[i + 6], 1, 1, 1,
      b, 0, 0, p[j], p[j + 1], p[j + 2], p[j + 3], p[j + 4], p[j + 5], p[j + 6], 1, 1, 1,
    );
  };
}

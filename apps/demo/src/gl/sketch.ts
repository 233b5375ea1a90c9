import { sphere } from '@carom/shapes';
import type { Color } from '../palette.js';
import { addScaled, type Vector } from '../vectors.js';
import { convexGeometry, type Geometry } from './geometry.js';

/** A pose in 3D, or in the plane z = 0. */
export interface Placement {
  position: Vector;
  rotation: Vector;
}

export const AT_ORIGIN: Placement = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
const BALL = convexGeometry(sphere({ radius: 1 }), 16);

/** The numbers of a frame's instances. */
class Floats {
  count = 0;
  private values = new Float32Array(64);

  get used(): Float32Array {
    return this.values.subarray(0, this.count);
  }

  /** Appends a fixed number of values. A 2D point gets a z of 0. */
  push(values: Vector, count: number): void {
    if (this.count + count > this.values.length) {
      const grown = new Float32Array(2 * this.values.length);
      grown.set(this.values);
      this.values = grown;
    }
    for (let i = 0; i < count; i++) this.values[this.count++] = i < values.length ? values[i] : 0;
  }
}

function quaternionOf(rotation: Vector): Vector {
  if (rotation.length === 4) return rotation;
  const half = Math.atan2(rotation[1], rotation[0]) / 2;
  return [0, 0, Math.sin(half), Math.cos(half)];
}

/** Solids and lines that are drawn together. */
export class Layer {
  readonly solids = new Map<Geometry, Floats>();
  readonly lines = new Floats();

  /** Empties it, and forgets geometry that the last frame did not use. */
  clear(): void {
    this.lines.count = 0;
    for (const [geometry, instances] of this.solids) {
      if (instances.count === 0) this.solids.delete(geometry);
      instances.count = 0;
    }
  }

  solid(geometry: Geometry, { position, rotation }: Placement, color: Color, scale = 1): void {
    let instances = this.solids.get(geometry);
    if (!instances) this.solids.set(geometry, (instances = new Floats()));
    instances.push(position, 3);
    instances.push([scale], 1);
    instances.push(quaternionOf(rotation), 4);
    instances.push(color, 4);
  }

  dot(position: Vector, radius: number, color: Color): void {
    this.solid(BALL, { ...AT_ORIGIN, position }, color, radius);
  }

  /** The width is in pixels. */
  line(start: Vector, end: Vector, color: Color, width = 1.5): void {
    this.lines.push(start, 3);
    this.lines.push([width], 1);
    this.lines.push(end, 3);
    this.lines.push(color, 4);
  }

  /** A line from a point along a direction. */
  ray(start: Vector, direction: Vector, length: number, color: Color, width = 2.5): void {
    this.line(start, addScaled(start, direction, length), color, width);
  }

  /** The twelve edges of an AABB. */
  box(aabb: Vector, color: Color, width = 1): void {
    const corner = (bits: number): number[] => [
      aabb[bits & 1 ? 3 : 0],
      aabb[bits & 2 ? 4 : 1],
      aabb[bits & 4 ? 5 : 2],
    ];
    for (let bits = 0; bits < 8; bits++) {
      for (let axis = 1; axis < 8; axis *= 2)
        if (!(bits & axis)) this.line(corner(bits), corner(bits | axis), color, width);
    }
  }
}

/** What a scene wants drawn in one frame. */
export class Sketch {
  readonly opaque = new Layer();
  /** Hidden by what is opaque, but hiding nothing. */
  readonly glass = new Layer();
  /** In front of everything. */
  readonly overlay = new Layer();
  readonly captions: { text: string; at: Vector }[] = [];

  clear(): void {
    for (const layer of [this.opaque, this.glass, this.overlay]) layer.clear();
    this.captions.length = 0;
  }
}

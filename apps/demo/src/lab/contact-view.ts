import { createContact, createManifold } from '@carom/core';
import { distance, manifold } from '@carom/narrow-phase-gjk-epa';
import { sat } from '@carom/narrow-phase-sat';
import type { Layer, Sketch } from '../gl/sketch.js';
import { AMBER, CORAL, faded, WHITE } from '../palette.js';
import type { Panel, Readout } from '../ui/panel.js';
import { addScaled, chunks, cross, dot, rotate, show, type Vector } from '../vectors.js';
import type { Specimen } from './specimen.js';
import { worldSupport } from './steps.js';

/** Points this near are shown as part of the manifold, as a physics engine would keep them. */
const SPECULATIVE = { maxDistance: 0.05 };

function hasFaceAlong({ shape, pose }: Specimen, axis: Vector, sign: number): boolean {
  const local = rotate(axis, pose.rotation, -1);
  return chunks(shape.polytope?.planes ?? [], 4).some((plane) => sign * dot(local, plane) > 1 - 1e-9);
}

/** The answers for a pair, drawn on the shapes themselves. */
export class ContactView {
  private readonly contact = createContact();
  private readonly manifold = createManifold();
  private axis: Float64Array | undefined;
  private readonly readouts: Record<
    'distance' | 'pointA' | 'pointB' | 'manifold' | 'axis' | 'source',
    Readout
  >;
  private readonly showsAxis: HTMLInputElement;

  constructor(panel: Panel) {
    panel.heading('Contact');
    this.readouts = {
      distance: panel.readout('Signed distance'),
      pointA: panel.readout('Witness on A', WHITE),
      pointB: panel.readout('Witness on B', WHITE),
      manifold: panel.readout('Manifold points', CORAL),
      axis: panel.readout('Best SAT axis', AMBER),
      source: panel.readout('It comes from'),
    };
    this.showsAxis = panel.toggle('Project on the axis', true);
  }

  measure(a: Specimen, b: Specimen): void {
    const { readouts, contact } = this;
    const pair = [a.shape, a.pose, b.shape, b.pose] as const;
    readouts.distance(distance(contact, ...pair).toFixed(4));
    readouts.pointA(show(contact.pointA));
    readouts.pointB(show(contact.pointB));
    if (!manifold(this.manifold, ...pair, SPECULATIVE)) this.manifold.count = 0;
    readouts.manifold(this.manifold.count);

    const bySat = createContact();
    const isFound = sat.supports(a.shape, b.shape) && sat.contact(bySat, ...pair, { maxDistance: Infinity });
    const axis = (this.axis = isFound ? bySat.normal : undefined);
    readouts.axis(axis ? show(axis) : 'none');
    if (!axis) readouts.source('SAT takes no curved core');
    else if (hasFaceAlong(a, axis, 1)) readouts.source('a face of A');
    else readouts.source(hasFaceAlong(b, axis, -1) ? 'a face of B' : 'edges or corners');
  }

  draw({ overlay }: Sketch, pair: Specimen[]): void {
    const { pointA, pointB } = this.contact;
    overlay.line(pointA, pointB, WHITE, 3);
    for (const point of [pointA, pointB]) overlay.dot(point, 0.04, WHITE);
    const points = this.manifold.points
      .slice(0, this.manifold.count)
      .map((point) => addScaled(addScaled([0, 0, 0], point.pointA, 0.5), point.pointB, 0.5));
    points.forEach((point, i) => {
      overlay.dot(point, 0.055, CORAL);
      for (const other of points.slice(0, i)) overlay.line(point, other, faded(CORAL, 0.7));
    });
    if (this.axis && this.showsAxis.checked) this.drawProjections(overlay, [...this.axis], pair);
  }

  /** Lays the axis beside the shapes, with each one's shadow on it. */
  private drawProjections(layer: Layer, axis: number[], pair: Specimen[]): void {
    const aside = cross(axis, Math.abs(axis[2]) < 0.9 ? [0, 0, 1] : [0, 1, 0]);
    const onAxis = (along: number, offset: number): number[] => {
      const base = addScaled(this.contact.pointA, aside, offset / Math.hypot(...aside));
      return addScaled(base, axis, along - dot(base, axis));
    };
    const middle = dot(this.contact.pointA, axis);
    layer.line(onAxis(middle - 2.4, 2), onAxis(middle + 2.4, 2), AMBER);
    pair.forEach((specimen, i) => {
      const [start, end] = [-1, 1].map((sign) => {
        const direction = axis.map((x) => sign * x);
        const farthest = addScaled(worldSupport(specimen, direction), direction, specimen.shape.radius);
        const shadow = onAxis(dot(farthest, axis), 1.94 + 0.12 * i);
        layer.line(farthest, shadow, faded(specimen.color, 0.35), 1);
        return shadow;
      });
      layer.line(start, end, specimen.color, 7);
    });
  }
}

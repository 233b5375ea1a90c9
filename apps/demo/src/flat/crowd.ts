import { setAngle } from '@carom/math/2d';
import { polygon } from '@carom/shapes/2d';
import { createPose, World } from '@carom/world/2d';
import { CORAL, TEAL } from '../palette.js';
import type { Drag, Exhibit } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { addScaled } from '../vectors.js';
import { Figure, grab } from './figure.js';

const CENTRE = [-5.5, 3.4];

/** Each frame resolves this share of an overlap, so that the push can be watched. */
const SOFTNESS = 0.3;

/** Shallower overlaps than this count as settled. */
const SLOP = 0.01;

function regularPolygon(sides: number, radius: number): number[][] {
  const angles = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
  return angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);
}

/** Polygons that are pushed apart along their minimum translations. */
export function createCrowd(panel: Panel): Exhibit {
  const figures = [6, 3, 4, 5, 3, 7, 4, 5, 6].map(
    (sides, i) => new Figure(polygon({ points: regularPolygon(sides, 1.5 - 0.04 * i) }), createPose(), TEAL),
  );
  const world = new World();
  for (const { shape } of figures) world.add({ shape });

  const heap = (): void =>
    regularPolygon(figures.length, 0.8).forEach((offset, i) => {
      setAngle(figures[i].pose, i).position.set(addScaled(CENTRE, offset, i === 0 ? 0 : 1));
    });
  heap();

  panel.heading('Polygons');
  panel.note('Each overlap is undone along its shortest way out.');
  panel.buttons({ 'Heap them up': heap });
  const showOverlaps = panel.readout('Overlapping pairs', CORAL);

  return {
    update(): void {
      figures.forEach((figure, id) => {
        figure.color = TEAL;
        world.setPose(id, figure.pose);
      });
      const overlaps = world.update().filter(({ distance }) => distance < -SLOP);
      for (const { a, b, normal, distance } of overlaps) {
        for (const [id, sign] of [
          [a, 1],
          [b, -1],
        ]) {
          const { position } = figures[id].pose;
          position.set(addScaled(position, normal, (sign * SOFTNESS * (distance - SLOP)) / 2));
          figures[id].color = CORAL;
        }
      }
      showOverlaps(overlaps.length);
    },
    grab: (ray): Drag | undefined => figures.map((figure) => grab(figure, ray)).find(Boolean),
    draw(sketch): void {
      for (const figure of figures) figure.draw(sketch);
      sketch.captions.push({ text: 'Polygons pushed apart', at: [CENTRE[0], 9] });
    },
  };
}

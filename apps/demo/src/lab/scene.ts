import { castRay, createHit } from '@carom/narrow-phase-gjk-epa';
import { Camera } from '../gl/camera.js';
import { TEAL, VIOLET } from '../palette.js';
import type { Drag, Scene } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { ContactView } from './contact-view.js';
import { DifferenceView } from './difference-view.js';
import { Specimen } from './specimen.js';

export function createLabScene(panel: Panel): Scene {
  function measure(): void {
    contactView.measure(a, b);
    differenceView.measure(a, b);
  }

  function arrange(position: number[], degrees: [number, number, number]): void {
    a.place([0, -0.7, 0], [0, 0, 0]);
    b.place(position, degrees);
    measure();
  }

  panel.note('Drag a shape to move it; hold Shift to turn it. Drag the background to orbit.');
  const a = new Specimen(panel, 'Shape A', 'Box', TEAL, measure);
  const b = new Specimen(panel, 'Shape B', 'Wedge', VIOLET, measure);
  const dragTurns = panel.select('A drag', { 'Moves it': false, 'Turns it': true });
  const rest = (): void => arrange([0.3, 0.6, 0.1], [0, 30, 0]);
  panel.buttons({
    Resting: rest,
    Deep: () => arrange([0.7, 0.1, 0.3], [20, 35, 25]),
    Apart: () => arrange([1.7, 1.3, 0], [20, 35, -25]),
  });
  const contactView = new ContactView(panel);
  const differenceView = new DifferenceView(panel, () => (showsDifference.checked = true));
  const showsDifference = panel.toggle('Show A − B');
  rest();

  return {
    camera: new Camera({ target: [0.3, 0, 0], radius: 3, yaw: 0.4, pitch: 0.35 }),

    draw(sketch): void {
      if (showsDifference.checked) return differenceView.draw(sketch);
      for (const specimen of [a, b]) specimen.draw(sketch);
      sketch.captions.push({ text: 'A', at: a.pose.position }, { text: 'B', at: b.pose.position });
      contactView.draw(sketch, [a, b]);
    },

    grab(ray): Drag | undefined {
      if (showsDifference.checked) return undefined;
      const hit = createHit();
      let drag: Drag | undefined;
      let maxTime = Infinity;
      for (const specimen of [a, b]) {
        if (!castRay(hit, ray.origin, ray.direction, specimen.shape, specimen.pose, { maxTime })) continue;
        maxTime = hit.time;
        drag = specimen.dragFrom([...hit.point], ray, (event) => dragTurns() !== event.shiftKey);
      }
      return (
        drag &&
        ((next, event): void => {
          drag(next, event);
          measure();
        })
      );
    },
  };
}

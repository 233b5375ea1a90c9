import { expect, it } from 'vitest';
import { createRandom } from '#test/random';
import { Sketch } from '../gl/sketch.js';
import { addScaled, chunks, rotate } from '../vectors.js';
import { contactLesson } from './contact-lesson.js';
import { FramingCamera } from './framing.js';
import { gjkLesson } from './gjk-lesson.js';
import { satLesson } from './sat-lesson.js';
import { MAX_POSITION } from './set-up.js';
import { SHAPE_NAMES, SIZES } from './shapes.js';
import { specimenOf } from './specimen.js';

/** The ends of each line, and about 60 corners of each solid. */
function pointsOf({ opaque, glass, overlay }) {
  return [opaque, glass, overlay].flatMap(({ lines, solids }) => [
    ...chunks(lines.used, 11).flatMap((line) => [line.slice(0, 3), line.slice(4, 7)]),
    ...[...solids].flatMap(([{ vertices }, instances]) => {
      const stride = 6 * Math.ceil(vertices.length / 360);
      const corners = Array.from({ length: vertices.length / stride }, (_, i) =>
        vertices.subarray(stride * i, stride * i + 3),
      );
      return chunks(instances.used, 12).flatMap(([x, y, z, scale, ...rest]) =>
        corners.map((corner) => addScaled([x, y, z], rotate(corner, rest), scale)),
      );
    }),
  ]);
}

it.each([
  ['the contact', (pair) => contactLesson(pair, true)],
  ['SAT', satLesson],
  ['GJK and EPA', gjkLesson],
])('keeps the picture of %s on the canvas, and the shapes in it', (_, lessonOf) => {
  const random = createRandom(3);
  const camera = new FramingCamera();
  let fullest = 0;
  for (let round = 0; round < 20; round++) {
    const reach = random.pick([0, 0.5, 2, MAX_POSITION]);
    const pair = [SHAPE_NAMES[round % SHAPE_NAMES.length], random.pick(SHAPE_NAMES)].map((shape) =>
      specimenOf({
        shape,
        size: random.pick(SIZES),
        position: random.vector(3, -reach, reach),
        turn: random.vector(3, -180, 180),
      }),
    );
    const lesson = lessonOf(pair);
    camera.frame(lesson.balls);
    for (const aspect of [950 / 745, 390 / 405, 0.4, 3]) {
      const sketch = new Sketch();
      Object.assign(camera.view, { yaw: random.range(-4, 4), pitch: random.range(-1.5, 1.5) });
      camera.update(aspect);
      lesson.draw(sketch, random.int(lesson.stepCount), camera);
      const reaches = pointsOf(sketch).flatMap((point) =>
        camera.project(point).map((share) => Math.abs(2 * share - 1)),
      );
      const farthest = reaches.reduce((a, b) => Math.max(a, b));
      expect(farthest).toBeLessThan(0.99);
      fullest = Math.max(fullest, farthest);
      expect(sketch.captions.map(({ text }) => text)).toEqual(expect.arrayContaining(['A', 'B']));
    }
  }
  expect(fullest).toBeGreaterThan(0.6);
});

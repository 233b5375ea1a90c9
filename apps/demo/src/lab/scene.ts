import { createContact } from '@carom/core';
import { castRay, createHit, distance } from '@carom/narrow-phase-gjk-epa';
import type { Drag, Scene } from '../scene.js';
import { readSetUp, writeSetUp } from '../ui/address.js';
import type { Panel, Select } from '../ui/panel.js';
import { contactLesson } from './contact-lesson.js';
import { FramingCamera } from './framing.js';
import { gjkLesson } from './gjk-lesson.js';
import type { Lesson } from './lesson.js';
import { satLesson } from './sat-lesson.js';
import {
  clamp,
  formatSetUp,
  type Method,
  parseSetUp,
  type Piece,
  PLACE_OF_A,
  PLACES_OF_B,
} from './set-up.js';
import { SHAPE_NAMES, type ShapeName, SIZES } from './shapes.js';
import { argumentsOf, hold, type Pair, specimenOf } from './specimen.js';
import { Stepper } from './stepper.js';

const LESSONS: Record<Method, (pair: Pair, showsAxis: boolean) => Lesson> = {
  contact: contactLesson,
  sat: satLesson,
  gjk: gjkLesson,
};

export function createLabScene(panel: Panel): Scene {
  const setUp = parseSetUp(readSetUp());
  const camera = new FramingCamera();
  Object.assign(camera.view, { yaw: setUp.yaw, pitch: setUp.pitch });
  camera.scale = setUp.zoom;
  let pair: Pair;
  let lesson: Lesson;
  /** The fields that the address stands for. It is left as it came until one changes. */
  let linked: string | undefined;

  function updateLink(): void {
    const fields = formatSetUp({ ...setUp, ...camera.view, zoom: camera.scale });
    const text = JSON.stringify(fields);
    if (linked !== undefined && text !== linked) writeSetUp(fields);
    linked = text;
  }

  function showStep(step: number): void {
    setUp.step = clamp(step, 1, Math.max(lesson.stepCount, 1));
    stepper.show(setUp.method, lesson, setUp.step);
    updateLink();
  }

  /** Works out the lesson anew. One that showed its answer goes on showing it. */
  function measure(): void {
    const isAtAnswer = setUp.step > 1 && setUp.step === lesson?.stepCount;
    pair = [specimenOf(setUp.a), specimenOf(setUp.b)];
    lesson = LESSONS[setUp.method](pair, setUp.showsAxis);
    showDistance(distance(createContact(), ...argumentsOf(pair)).toFixed(4));
    contactOptions.show(setUp.method === 'contact');
    showStep(isAtAnswer ? Infinity : setUp.step);
  }

  function change<Part extends object>(part: Part, changes: Partial<Part>): void {
    Object.assign(part, changes);
    measure();
    camera.frame(lesson.balls);
  }

  function addControls(name: string, piece: Piece): void {
    const choices = Object.fromEntries(SHAPE_NAMES.map((shape) => [shape, shape]));
    const shape: Select<ShapeName> = panel.select(
      `Shape ${name}`,
      choices,
      () => change(piece, { shape: shape() }),
      piece.shape,
    );
    const size = panel.slider(`Size of ${name}, %`, SIZES, piece.size, () =>
      change(piece, { size: size.value }),
    );
  }

  function arrange(placeOfB: Partial<Piece>): void {
    camera.scale = 1;
    Object.assign(setUp.a, PLACE_OF_A);
    change(setUp.b, placeOfB);
  }

  const stepper = new Stepper(panel, (method) => change(setUp, { method, step: 1 }), showStep);
  const showDistance = panel.readout('Signed distance');
  const contactOptions = panel.group();
  const showsAxis = contactOptions.toggle('Project on the normal', setUp.showsAxis);
  showsAxis.onchange = () => change(setUp, { showsAxis: showsAxis.checked });
  panel.heading('The pair');
  addControls('A', setUp.a);
  addControls('B', setUp.b);
  panel.buttons(
    Object.fromEntries(Object.entries(PLACES_OF_B).map(([name, place]) => [name, () => arrange(place)])),
  );
  const dragTurns: Select<boolean> = panel.select(
    'A drag',
    { 'Moves it': false, 'Turns it': true },
    () => change(setUp, { dragTurns: dragTurns() }),
    setUp.dragTurns ? 'Turns it' : 'Moves it',
  );
  panel.note('Shift swaps moving and turning. The address keeps this set-up, so you can share it.');
  panel.buttons({ 'Start again': () => location.assign('#lab') });
  change(setUp, {});

  return {
    camera,
    hint: 'Drag a shape to move it, or the background to orbit.',

    update(seconds): void {
      camera.glide(seconds);
      updateLink();
    },

    draw: (sketch) => lesson.draw(sketch, setUp.step - 1, camera),

    grab(ray): Drag | undefined {
      const hit = createHit();
      let follow: ReturnType<typeof hold> | undefined;
      for (const [i, { shape, pose }] of pair.entries()) {
        const maxTime = follow ? hit.time : Infinity;
        if (castRay(hit, ray.origin, ray.direction, shape, pose, { maxTime }))
          follow = hold([setUp.a, setUp.b][i], [...hit.point], ray);
      }
      if (!follow) return undefined;
      // The camera waits for the drag to end, or the shape would slide from under the pointer.
      addEventListener('lostpointercapture', () => camera.frame(lesson.balls, true), { once: true });
      return (next, event) => {
        follow(next, setUp.dragTurns !== event.shiftKey);
        measure();
      };
    },
  };
}

import { triangleMesh } from '@carom/concave';
import { Character, createPose, World } from '@carom/world';
import { Camera } from '../gl/camera.js';
import { createPicker } from '../models/picker.js';
import { uprightRotation } from '../models/shelf.js';
import { AMBER, VIOLET } from '../palette.js';
import type { Scene } from '../scene.js';
import { Controls, FROM_ABOVE } from '../ui/controls.js';
import type { Panel } from '../ui/panel.js';
import { show } from '../vectors.js';
import { Walker } from '../walker.js';
import { AVATAR, drawAvatar } from './avatar.js';
import { Pick } from './pick.js';
import { LEDGE, LIFT, Platforms, TURNTABLE } from './platforms.js';
import { Statue } from './statue.js';
import { BLOCKS, drawTerrain, ROOF } from './terrain.js';

const START = [0, 0.81, 3];
const LOWEST = -8;

export function createLevelScene(panel: Panel): Scene {
  const camera = new Camera({ target: [0, -0.4, 0.8], radius: 8, aspect: 1.42, pitch: 0.62 });
  const controls = new Controls(FROM_ABOVE);
  const world = new World();
  for (const { model } of BLOCKS) world.add({ shape: triangleMesh(model), static: true });
  const platforms = new Platforms(world);
  const statue = new Statue(world);
  const walker = new Walker(
    new Character(world, { shape: AVATAR, pose: createPose(START), stepHeight: 0.35 }),
  );
  const { pose } = walker.hero;

  /** Starts at the foot of one of the ways up, and walks at it. */
  const climb = (x: number) => (): void => {
    walker.place([x, 1, 0.3]);
    walker.goal = [x, 0, -5.5];
  };
  const jumpUnder =
    ([x, , z]: number[]) =>
    (): void => {
      walker.place([x, START[1], z]);
      walker.jump();
    };

  function standModel(): void {
    statue.stand(picker.item.mesh, uprightRotation(picker.item));
    pick.clear();
    walker.goal = undefined;
    const wayOut = statue.wayOut(AVATAR, pose.position);
    if (wayOut) walker.place(wayOut);
  }

  panel.heading('A character');
  panel.note('It slides along walls, climbs steps and rides what moves. Watch it try each:');
  panel.buttons({ Steps: climb(-5.5), '25° slope': climb(-1), '60° slope': climb(4) });
  panel.buttons({
    Lift: () => walker.place([LIFT[0], 2.8, LIFT[2]]),
    Turntable: () => walker.place([TURNTABLE[0] + 0.8, 1.5, TURNTABLE[2]]),
    Ledge: jumpUnder(LEDGE),
    Roof: jumpUnder(ROOF),
  });
  const showPosition = panel.readout('Position', AMBER);
  const showGround = panel.readout('Ground');
  const pick = new Pick(panel, world);
  panel.heading('A model to walk on');
  const picker = createPicker(panel, 'Bunny', standModel);
  standModel();

  return {
    camera,
    hint: 'Walk and jump, or tap a spot to go there. Drag to look round.',
    showsModel: true,

    update(seconds): void {
      const { right, forward, jump, down } = controls.read();
      const [sin, cos] = [Math.sin(camera.view.yaw), Math.cos(camera.view.yaw)];
      const steering = [right * cos - forward * sin, 0, -right * sin - forward * cos];
      platforms.update(seconds);
      const { grounded, groundNormal } = walker.step({ steering, jump, drop: down }, seconds);
      if (pose.position[1] < LOWEST) walker.place();
      const degrees = (Math.acos(Math.min(groundNormal[1], 1)) * 180) / Math.PI;
      showPosition(show(pose.position));
      showGround(grounded ? `${degrees.toFixed(0)}° slope` : 'in the air');
    },

    tap(ray): void {
      walker.goal = pick.cast(ray);
    },

    draw(sketch): void {
      drawTerrain(sketch);
      sketch.opaque.solid(picker.item.geometry, statue.pose, VIOLET);
      platforms.draw(sketch);
      drawAvatar(sketch, world, pose, camera.eye);
      pick.draw(sketch);
    },

    dispose(): void {
      controls.dispose();
      picker.dispose();
    },
  };
}

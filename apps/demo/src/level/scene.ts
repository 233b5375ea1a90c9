import { triangleMesh } from '@carom/concave';
import { createPart } from '@carom/core';
import type { CompositeShape } from '@carom/core';
import { capsule } from '@carom/shapes';
import { createBodyHit, createMove, createPose, moveAndSlide, World } from '@carom/world';
import { Camera } from '../gl/camera.js';
import { convexGeometry } from '../gl/geometry.js';
import { AT_ORIGIN, type Sketch } from '../gl/sketch.js';
import { AMBER, faded, WHITE } from '../palette.js';
import type { Scene } from '../scene.js';
import { readKeys } from '../ui/keys.js';
import type { Panel } from '../ui/panel.js';
import { chunks, show, toWorld } from '../vectors.js';
import { Walker } from '../walker.js';
import { Statue } from './statue.js';
import { BLOCKS, CAPTIONS, HALF_FLOOR } from './terrain.js';

const AVATAR = capsule({ radius: 0.3, halfHeight: 0.5 });
const AVATAR_GEOMETRY = convexGeometry(AVATAR, 24);
const MOVE_OPTIONS = { up: [0, 1, 0], stepHeight: 0.35, maxSlope: Math.PI / 4 };
const START = [-1, 1, 4];
const LOWEST = -8;

function drawTerrain({ opaque, glass, captions }: Sketch): void {
  for (const { geometry, color } of BLOCKS) {
    opaque.solid(geometry, AT_ORIGIN, color);
    for (const [tail, head] of geometry.edges) glass.line(tail, head, faded(WHITE, 0.22), 1);
  }
  for (let line = 1 - HALF_FLOOR; line < HALF_FLOOR; line++) {
    glass.line([line, 0, -HALF_FLOOR], [line, 0, HALF_FLOOR], faded(WHITE, 0.07), 1);
    glass.line([-HALF_FLOOR, 0, line], [HALF_FLOOR, 0, line], faded(WHITE, 0.07), 1);
  }
  captions.push(...CAPTIONS);
}

export function createLevelScene(panel: Panel): Scene {
  const camera = new Camera({ target: [0, -0.5, 0], radius: 10.2, yaw: 0.3, pitch: 0.6 });
  const world = new World();
  for (const { model } of BLOCKS) world.add({ shape: triangleMesh(model), static: true });
  const walker = new Walker();
  const pose = createPose(START);
  const move = createMove();
  const hit = createBodyHit();
  let picked: number[][] = [];

  /** Starts at the foot of one of the ways up, and walks at it. */
  const climb = (x: number) => (): void => {
    pose.position.set([x, 1, -0.1]);
    walker.goal = [x, 0, -5.5];
  };

  panel.note(
    'Walk with WASD or the arrows, and jump with Space. Or tap anywhere: a ray picks the spot, and the capsule heads for it.',
  );
  panel.buttons({
    Steps: climb(-5.5),
    '25°': climb(-1),
    '60°': climb(4),
    Jump: () => (walker.wantsJump = true),
  });
  panel.heading('Move and slide');
  const showPosition = panel.readout('Position', AMBER);
  const showGround = panel.readout('Ground');
  panel.heading('Ray pick');
  const showPick = panel.readout('Picked', WHITE);
  const showPoint = panel.readout('At');
  const statue = new Statue(panel, world);

  return {
    camera,
    drop: (file) => statue.load(file),
    dispose: () => statue.stop(),

    update(seconds): void {
      const { right, forward, jump } = readKeys();
      const [sin, cos] = [Math.sin(camera.view.yaw), Math.cos(camera.view.yaw)];
      const steering = [right * cos - forward * sin, 0, -right * sin - forward * cos];
      walker.wantsJump ||= jump;
      moveAndSlide(
        move,
        world,
        AVATAR,
        pose,
        walker.plan(pose.position, steering, move.grounded, seconds),
        MOVE_OPTIONS,
      );
      pose.position.set(move.position[1] < LOWEST ? START : move.position);
      const degrees = (Math.acos(Math.min(move.groundNormal[1], 1)) * 180) / Math.PI;
      showPosition(show(pose.position));
      showGround(move.grounded ? `${degrees.toFixed(0)}° slope` : 'in the air');
    },

    tap({ origin, direction }): void {
      if (!world.castRay(hit, origin, direction)) {
        picked = [];
        for (const readout of [showPick, showPoint]) readout('nothing');
        return;
      }
      const part = createPart();
      (world.getShape(hit.body) as CompositeShape).loadPart(part, hit.part);
      const bodyPose = world.getPose(createPose(), hit.body);
      picked = chunks(part.shape.polytope?.vertices ?? [], 3).map((corner) =>
        toWorld(toWorld(corner, part.pose), bodyPose),
      );
      walker.goal = [...hit.point];
      showPick(`body ${hit.body}, triangle ${hit.part}`);
      showPoint(show(hit.point));
    },

    draw(sketch): void {
      drawTerrain(sketch);
      statue.draw(sketch);
      sketch.opaque.solid(AVATAR_GEOMETRY, pose, AMBER);
      if (picked.length === 0) return;
      picked.forEach((corner, i) =>
        sketch.glass.line(corner, picked[(i + 1) % picked.length], faded(WHITE, 0.5)),
      );
      sketch.overlay.dot(hit.point, 0.08, WHITE);
      sketch.overlay.ray(hit.point, hit.normal, 0.8, WHITE);
    },
  };
}

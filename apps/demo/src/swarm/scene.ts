import { Bvh, SpatialHash, usesSimd } from '@carom/broad-phase';
import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
import { sat } from '@carom/narrow-phase-sat';
import { type BodyContact, World } from '@carom/world';
import { Camera } from '../gl/camera.js';
import { convexGeometry } from '../gl/geometry.js';
import { AMBER, CORAL, faded, SLATE, TEAL, VIOLET } from '../palette.js';
import type { Scene } from '../scene.js';
import { TimeGraph } from '../ui/graph.js';
import { showMessage } from '../ui/page.js';
import type { Panel } from '../ui/panel.js';
import { Bodies, SHAPES } from './bodies.js';
import { findDevice, GpuPhase } from './gpu-phase.js';
import { Overlays } from './overlays.js';
import { Probe } from './probe.js';

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000];
const STATES = { Free: SLATE, Candidate: AMBER, Touching: CORAL };
const STATE_COLORS = Object.values(STATES);
const [CANDIDATE, TOUCHING] = [1, 2];

/** Crowds are drawn with fewer triangles, since each body is only a few pixels across. */
const CROWD = 2000;
const [FINE, COARSE] = [14, 6].map((segments) => SHAPES.map((shape) => convexGeometry(shape, segments)));

export function createSwarmScene(panel: Panel): Scene {
  const camera = new Camera({ target: [0, 0, 0], radius: 1, yaw: 0.55, pitch: 0.35 });
  let bodies: Bodies;
  let states: Uint8Array;
  let probe: Probe;
  let world: World;
  let contacts: readonly BodyContact[] = [];
  /** The broad phase whose answer this frame waits for. */
  let awaited: GpuPhase | undefined;

  function dispose(): void {
    if (probe?.broadPhase instanceof GpuPhase) probe.broadPhase.destroy();
    awaited = undefined;
  }

  function createWorld(): void {
    if (awaited) showMessage();
    dispose();
    contacts = [];
    probe = new Probe(broadPhase()());
    world = new World({ broadPhase: probe.broadPhase, narrowPhases: [narrowPhase()] });
    bodies.poses.forEach((pose, id) => world.add({ id, shape: SHAPES[id % SHAPES.length], pose }));
    overlays.follow(probe.broadPhase);
  }

  function createBodies(): void {
    bodies = new Bodies(count.value);
    states = new Uint8Array(count.value);
    camera.view.radius = 1.9 * bodies.halfSide;
    camera.view.target = [0, -0.15 * bodies.halfSide, 0];
    createWorld();
  }

  panel.note(
    'The broad phase finds candidates, whose boxes overlap. The narrow phase says which touch. Drag to orbit; scroll or pinch to zoom.',
  );
  const count = panel.slider('Bodies', COUNTS, 500, createBodies);
  const broadPhase = panel.select<() => SpatialHash | Bvh>(
    'Broad phase',
    { 'Spatial hash': () => new SpatialHash(), BVH: () => new Bvh() },
    createWorld,
  );
  void findDevice().then(
    (device) => device && broadPhase.add('GPU', () => new GpuPhase(device, count.value)),
  );
  const narrowPhase = panel.select('Narrow phase', { 'GJK / EPA': gjkEpa, SAT: sat }, createWorld);
  const paused = panel.toggle('Pause');
  panel.heading('This frame');
  const showStates = Object.entries(STATES).map(([name, color]) => panel.readout(`${name} bodies`, color));
  const showPairs = panel.readout('Candidate pairs');
  const showContacts = panel.readout('Contacts');
  panel.heading(`Time, ${usesSimd() ? 'with' : 'without'} WebAssembly SIMD`);
  const graph = new TimeGraph(panel, {
    'Poses and bounds': SLATE,
    'Finding pairs': TEAL,
    'Finding contacts': VIOLET,
  });
  const overlays = new Overlays(panel);
  createBodies();

  function showFrame(): void {
    states.fill(0);
    for (const id of probe.candidates) states[id] = CANDIDATE;
    for (const { a, b } of contacts) states[a] = states[b] = TOUCHING;
    showStates.forEach((show, state) => show(states.reduce((sum, each) => sum + Number(each === state), 0)));
    showPairs(probe.candidates.length / 2);
    showContacts(contacts.length);
  }

  function finishFrame(start: number, seconds: number): void {
    contacts = world.update();
    if (!paused.checked) {
      graph.push([probe.pairsEnd - start - probe.ms, probe.ms, performance.now() - probe.pairsEnd]);
      bodies.bounce(contacts, seconds);
    }
    showFrame();
  }

  /** The bodies stand still until the GPU answers, and for good if it fails. */
  async function finishOnGpu(phase: GpuPhase, start: number, seconds: number): Promise<void> {
    awaited = phase;
    const asked = performance.now();
    try {
      await phase.search();
    } catch (error) {
      if (awaited === phase)
        showMessage(`${(error as Error).message} Pick another broad phase, or reload the page.`);
      return;
    }
    if (awaited !== phase) return;
    awaited = undefined;
    probe.ms += performance.now() - asked;
    finishFrame(start, seconds);
  }

  return {
    camera,
    dispose,

    update(seconds): void {
      if (awaited) return;
      if (!paused.checked) bodies.move(seconds);
      probe.ms = 0;
      const start = performance.now();
      world.setPoses(bodies.packedPoses);
      if (probe.broadPhase instanceof GpuPhase) void finishOnGpu(probe.broadPhase, start, seconds);
      else finishFrame(start, seconds);
    },

    draw(sketch): void {
      const geometries = states.length > CROWD ? COARSE : FINE;
      bodies.poses.forEach((pose, id) => {
        sketch.opaque.solid(geometries[id % SHAPES.length], pose, STATE_COLORS[states[id]]);
      });
      const wall = bodies.halfSide + 0.5;
      sketch.glass.box([-wall, -wall, -wall, wall, wall, wall], faded(SLATE, 0.6), 1.5);
      overlays.draw(sketch, bodies, contacts);
    },
  };
}

import { Bvh, SpatialHash, usesSimd } from '@carom/broad-phase';
import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
import { sat } from '@carom/narrow-phase-sat';
import type { BodyContact } from '@carom/world';
import { Camera, HALF_FIELD_OF_VIEW } from '../gl/camera.js';
import { convexGeometry } from '../gl/geometry.js';
import { AMBER, CORAL, faded, SLATE, TEAL, VIOLET } from '../palette.js';
import type { Scene } from '../scene.js';
import { showMessage } from '../ui/page.js';
import type { Panel } from '../ui/panel.js';
import { Bodies, SHAPES } from './bodies.js';
import { Detector, type Findings } from './detector.js';
import { findDevice, GpuPhase } from './gpu-phase.js';
import { TimeGraph } from './graph.js';
import { Overlays } from './overlays.js';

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
  let detector: Detector;
  let contacts: readonly BodyContact[] = [];

  /** Starts afresh, with nothing shown that the old phases or bodies gave. */
  function createDetector(): void {
    if (detector?.isWaiting) showMessage();
    detector?.dispose();
    detector = new Detector(bodies, { broadPhase: broadPhase()(), narrowPhase: narrowPhase() }, (error) =>
      showMessage(`${error.message} Pick another broad phase, or reload the page.`),
    );
    contacts = [];
    for (const show of [...showStates, showPairs, showContacts]) show('–');
    graph.clear();
    overlays.follow(detector.broadPhase);
  }

  function createBodies(): void {
    bodies = new Bodies(count.value);
    states = new Uint8Array(count.value);
    camera.view.radius = (Math.sqrt(3) * bodies.wall) / Math.cos(HALF_FIELD_OF_VIEW);
    createDetector();
  }

  function showFindings(findings: Findings): void {
    contacts = findings.contacts;
    states.fill(0);
    for (const id of findings.candidates) states[id] = CANDIDATE;
    for (const { a, b } of contacts) states[a] = states[b] = TOUCHING;
    showStates.forEach((show, state) => show(states.reduce((sum, each) => sum + Number(each === state), 0)));
    showPairs(findings.candidates.length / 2);
    showContacts(contacts.length);
    graph.push(findings.times);
    overlays.follow(detector.broadPhase);
  }

  panel.note(
    'The broad phase finds candidates, whose boxes overlap. The narrow phase says which touch. Pause to time each phase on the same frame.',
  );
  const count = panel.slider('Bodies', COUNTS, 500, createBodies);
  const broadPhase = panel.select<() => SpatialHash | Bvh>(
    'Broad phase',
    { 'Spatial hash': () => new SpatialHash(), BVH: () => new Bvh() },
    createDetector,
  );
  void findDevice().then(
    (device) => device && broadPhase.add('GPU', () => new GpuPhase(device, count.value)),
  );
  const narrowPhase = panel.select('Narrow phase', { 'GJK / EPA': gjkEpa, SAT: sat }, createDetector);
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

  return {
    camera,
    hint: 'Drag to orbit. Scroll or pinch to zoom.',
    dispose: () => detector.dispose(),

    update(seconds): void {
      if (detector.isWaiting) return;
      if (paused.checked) {
        if (!graph.hasEnough) detector.replay(showFindings);
        return;
      }
      bodies.bounce(contacts, seconds);
      bodies.move(seconds);
      detector.detect(showFindings);
    },

    draw(sketch): void {
      const geometries = states.length > CROWD ? COARSE : FINE;
      bodies.poses.forEach((pose, id) => {
        sketch.opaque.solid(geometries[id % SHAPES.length], pose, STATE_COLORS[states[id]]);
      });
      const { wall } = bodies;
      sketch.glass.box([-wall, -wall, -wall, wall, wall, wall], faded(SLATE, 0.6), 1.5);
      overlays.draw(sketch, bodies, contacts);
    },
  };
}

import { deformableMesh } from '@carom/concave';
import { castRay, createHit, createPose } from '@carom/queries';
import { modelGeometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { AMBER, CORAL, faded, TEAL } from '../palette.js';
import type { Exhibit } from '../scene.js';
import type { Panel } from '../ui/panel.js';

const [COLUMNS, ROWS] = [80, 32];
const [WIDTH, DEPTH] = [7.5, 3];
const POSE = createPose([0, -2.4, 0]);
const LAMP = [0, -0.3, 0];
const RAYS = 96;

function gridIndices(): Uint32Array {
  const indices: number[] = [];
  for (let row = 0; row + 1 < ROWS; row++) {
    for (let at = row * COLUMNS; at + 1 < (row + 1) * COLUMNS; at++) {
      indices.push(at, at + COLUMNS, at + 1, at + 1, at + COLUMNS, at + COLUMNS + 1);
    }
  }
  return Uint32Array.from(indices);
}

function wave(positions: Float32Array, time: number): Float32Array {
  for (let i = 0; i < COLUMNS * ROWS; i++) {
    const x = WIDTH * ((i % COLUMNS) / (COLUMNS - 1) - 0.5);
    const z = DEPTH * (Math.floor(i / COLUMNS) / (ROWS - 1) - 0.5);
    const phase = 2 * x + z - 2 * time;
    positions[3 * i] = x + 0.25 * Math.cos(phase);
    positions[3 * i + 1] = 0.3 * Math.sin(phase) + 0.15 * Math.sin(2.5 * z + 1.3 * time);
    positions[3 * i + 2] = z;
  }
  return positions;
}

/** Directions from the lamp, spread like the seeds of a sunflower. */
const DIRECTIONS = Array.from({ length: RAYS }, (_, i) => {
  const radius = Math.sqrt((i + 0.5) / RAYS);
  return [1.4 * radius * Math.cos(2.4 * i), -1, 0.55 * radius * Math.sin(2.4 * i)];
});

/** A sheet that ripples under a fan of rays. */
export function createCloth(panel: Panel): Exhibit {
  const model = { positions: wave(new Float32Array(3 * COLUMNS * ROWS), 0), indices: gridIndices() };
  const mesh = deformableMesh(model);
  const hit = createHit();
  let time = 0;

  panel.heading('A mesh that deforms');
  panel.note('Each frame moves every vertex, refits the tree and casts the rays again.');
  const isPaused = panel.toggle('Pause');
  panel.readout('Triangles in the sheet', TEAL)(mesh.partCount);
  const showHits = panel.readout('Rays that hit', CORAL);
  const showLength = panel.readout('Mean ray length', AMBER);

  return {
    update(seconds): void {
      if (!isPaused.checked) mesh.setPositions(wave(model.positions, (time += seconds)));
    },

    draw({ opaque, glass, captions }: Sketch): void {
      opaque.solid(modelGeometry(model), POSE, TEAL);
      opaque.dot(LAMP, 0.08, AMBER);
      let [hits, length] = [0, 0];
      for (const direction of DIRECTIONS) {
        if (!castRay(hit, LAMP, direction, mesh, POSE)) continue;
        glass.line(LAMP, hit.point, faded(AMBER, 0.35), 1);
        opaque.dot(hit.point, 0.04, CORAL);
        hits++;
        length += hit.time * Math.hypot(...direction);
      }
      captions.push({ text: 'Rays at a mesh that deforms', at: [0, -3.4, 2] });
      showHits(hits);
      showLength((length / hits).toFixed(3));
    },
  };
}

import { type CompositeShape, createPart, createPose } from '@carom/core';
import { bunny, mug, resized, teapot, torus } from '@carom/model-loader/samples';
import { centroid } from '@carom/shapes';
import { convexGeometry, type Geometry, modelGeometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { type Color, SLATE } from '../palette.js';
import { sharedPool } from '../pool.js';
import type { Exhibit } from '../scene.js';
import { element, showMessage } from '../ui/page.js';
import type { Panel } from '../ui/panel.js';
import { addScaled } from '../vectors.js';

interface Hull {
  geometry: Geometry;
  center: number[];
}

const SIZE = 3;
const MODEL_AT = [-2.3, 1.9, 0];
const HULLS_AT = [2.3, 1.9, 0];

/** Hues a golden angle apart, so that no two near in the list look alike. */
function colorOf(index: number): Color {
  const [r, g, b] = [0, 1, 2].map((third) => 0.62 + 0.33 * Math.cos(2.4 * index + (2 * Math.PI * third) / 3));
  return [r, g, b, 1];
}

function hullsOf(compound: CompositeShape): Hull[] {
  const part = createPart();
  return Array.from({ length: compound.partCount }, (_, index) => {
    compound.loadPart(part, index);
    return { geometry: convexGeometry(part.shape), center: centroid([0, 0, 0], part.shape) };
  });
}

/** A model beside its convex hulls, which a worker finds. */
export function createDecomposition(panel: Panel): Exhibit & { dispose(): void } {
  let geometry: Geometry;
  let hulls: Hull[] = [];
  let working: AbortController | undefined;

  async function start(): Promise<void> {
    const model = resized(chosenModel(), SIZE);
    geometry = modelGeometry(model);
    hulls = [];
    showHulls('–');
    showTime('Working…');
    working?.abort();
    const { signal } = (working = new AbortController());
    const onProgress = (fraction: number): void => void (progress.value = fraction);
    onProgress(0);
    const startTime = performance.now();
    try {
      const options = { ...model, tolerance: tolerance(), maxHulls: maxHulls.value };
      const pool = await sharedPool();
      hulls = hullsOf(await pool.decompose(options, { signal, onProgress }));
      showHulls(hulls.length);
      showTime(`${((performance.now() - startTime) / 1000).toFixed(1)} s`);
    } catch (error) {
      if (!signal.aborted) showMessage((error as Error).message);
    }
  }

  panel.heading('Convex decomposition');
  panel.note(
    'The hulls hold the whole model and keep its openings. The bunny is the Stanford Computer Graphics Laboratory’s, and the teapot Martin Newell’s.',
  );
  const chosenModel = panel.select(
    'Model',
    { Mug: mug(), Torus: torus(), Teapot: teapot, Bunny: bunny },
    start,
  );
  const tolerance = panel.select('Tolerance', { '5%': 0.05, '2%': 0.02, '1%': 0.01 }, start, '2%');
  const maxHulls = panel.slider('Most hulls', [1, 2, 4, 8, 16, 32, 64], 64, start);
  const isExploded = panel.toggle('Pull apart', true);
  const showHulls = panel.readout('Hulls');
  const showTime = panel.readout('Decomposing');
  const progress = panel.append(element('progress'));
  void start();

  return {
    draw({ opaque }: Sketch): void {
      opaque.solid(geometry, createPose(MODEL_AT), SLATE);
      hulls.forEach(({ geometry, center }, index) => {
        const position = addScaled(HULLS_AT, center, isExploded.checked ? 0.2 : 0);
        opaque.solid(geometry, createPose(position), colorOf(index));
      });
    },
    dispose: () => working?.abort(),
  };
}

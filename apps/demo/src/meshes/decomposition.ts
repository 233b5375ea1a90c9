import { type CompositeShape, createPart, createPose } from '@carom/core';
import { centroid } from '@carom/shapes';
import { convexGeometry, type Geometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { createPicker } from '../models/picker.js';
import { type Item, MODEL_SIZE, uprightRotation } from '../models/shelf.js';
import { type Color, VIOLET } from '../palette.js';
import { sharedPool } from '../pool.js';
import type { Exhibit } from '../scene.js';
import { element, showMessage } from '../ui/page.js';
import type { Panel } from '../ui/panel.js';
import { addScaled, rotate } from '../vectors.js';

interface Hull {
  geometry: Geometry;
  center: number[];
}

const SCALE = 3 / MODEL_SIZE;
const SPREAD = 0.2;
const MODEL_AT = [-2.3, 1.9, 0];
const HULLS_AT = [2.3, 1.9, 0];
const CAPTION_HEIGHT = 4.4;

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
export function createDecomposition(panel: Panel): Exhibit {
  let hulls: Hull[] = [];
  let decomposed: Item;
  let working: AbortController | undefined;

  async function start(): Promise<void> {
    working?.abort();
    const { signal } = (working = new AbortController());
    const onProgress = (fraction: number): void => void (progress.value = fraction);
    decomposed = picker.item;
    hulls = [];
    showHulls('–');
    showTime('–');
    onProgress(0);
    const startTime = performance.now();
    try {
      const options = { ...decomposed.model, tolerance: tolerance(), maxHulls: maxHulls.value };
      const pool = await sharedPool();
      hulls = hullsOf(await pool.decompose(options, { signal, onProgress }));
      showHulls(hulls.length);
      showTime(`${((performance.now() - startTime) / 1000).toFixed(1)} s`);
    } catch (error) {
      if (signal.aborted) return;
      showMessage(`Cannot decompose ${decomposed.name}: ${(error as Error).message}`);
    }
    working = undefined;
  }

  panel.heading('Convex decomposition');
  panel.note('The hulls hold the whole model and keep its openings.');
  // The hulls turn with a model that is stood upright.
  const picker = createPicker(panel, 'Mug', () => picker.item !== decomposed && void start());
  const tolerance = panel.select('Tolerance', { '5%': 0.05, '2%': 0.02, '1%': 0.01 }, start, '2%');
  const maxHulls = panel.slider('Most hulls', [1, 2, 4, 8, 16, 32, 64], 64, start);
  const isExploded = panel.toggle('Pull apart', true);
  const showHulls = panel.readout('Hulls');
  const showTime = panel.readout('Found by a worker in');
  const progress = panel.append(element('progress', { ariaLabel: 'Decomposing' }));
  void start();

  return {
    draw({ opaque, captions }: Sketch): void {
      const rotation = uprightRotation(decomposed);
      opaque.solid(decomposed.geometry, createPose(MODEL_AT, rotation), VIOLET, SCALE);
      hulls.forEach(({ geometry, center }, index) => {
        const position = addScaled(
          HULLS_AT,
          rotate(center, rotation),
          isExploded.checked ? SPREAD * SCALE : 0,
        );
        opaque.solid(geometry, createPose(position, rotation), colorOf(index), SCALE);
      });
      captions.push(
        { text: 'A model', at: MODEL_AT.with(1, CAPTION_HEIGHT) },
        { text: 'Its convex hulls', at: HULLS_AT.with(1, CAPTION_HEIGHT) },
      );
      if (working) captions.push({ text: `Cutting… ${Math.round(100 * progress.value)}%`, at: HULLS_AT });
    },
    dispose(): void {
      working?.abort();
      picker.dispose();
    },
  };
}

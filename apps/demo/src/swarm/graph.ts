import { type Color, css } from '../palette.js';
import { element } from '../ui/page.js';
import type { Panel, Readout } from '../ui/panel.js';

const FRAMES = 100;
const AVERAGED_FRAMES = 20;
const BAR_WIDTH = 6;
const HEIGHT = 140;

/** A stacked graph of each phase's time over the last frames, with their recent means. */
export class TimeGraph {
  private readonly history: number[][] = [];
  private readonly colors: string[];
  private readonly readouts: Readout[];
  private readonly context: CanvasRenderingContext2D;

  constructor(panel: Panel, phases: Record<string, Color>) {
    const canvas = element('canvas', {
      width: FRAMES * BAR_WIDTH,
      height: HEIGHT,
      ariaLabel: 'Time per phase',
    });
    this.context = panel.append(canvas).getContext('2d') as CanvasRenderingContext2D;
    this.colors = Object.values(phases).map(css);
    this.readouts = Object.entries(phases).map(([name, color]) => panel.readout(name, color));
  }

  /** Whether it has as many frames as its means take. */
  get hasEnough(): boolean {
    return this.history.length >= AVERAGED_FRAMES;
  }

  clear(): void {
    this.history.length = 0;
    for (const readout of this.readouts) readout('–');
    this.draw();
  }

  /** Takes one frame's milliseconds, phase by phase. */
  push(times: number[]): void {
    if (this.history.push(times) > FRAMES) this.history.shift();
    const recent = this.history.slice(-AVERAGED_FRAMES);
    this.readouts.forEach((readout, phase) => {
      readout(`${(recent.reduce((sum, frame) => sum + frame[phase], 0) / recent.length).toFixed(2)} ms`);
    });
    this.draw();
  }

  private draw(): void {
    const { context, history } = this;
    // The median sets the scale, so that one slow frame does not flatten the rest.
    const totals = history.map((frame) => frame.reduce((a, b) => a + b)).sort((a, b) => a - b);
    const scale = HEIGHT / (2 * totals[totals.length >> 1] || 1);
    context.clearRect(0, 0, FRAMES * BAR_WIDTH, HEIGHT);
    history.forEach((frame, i) => {
      let top = HEIGHT;
      frame.forEach((ms, phase) => {
        context.fillStyle = this.colors[phase];
        context.fillRect(
          (FRAMES - history.length + i) * BAR_WIDTH,
          (top -= ms * scale),
          BAR_WIDTH,
          ms * scale,
        );
      });
    });
  }
}

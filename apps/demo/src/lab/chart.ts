import { AMBER, css } from '../palette.js';
import type { Series } from './lesson.js';

const [WIDTH, HEIGHT] = [600, 140];
const PADDING = 14;
const LEFT = 36;
/** A few steps do not fill the width. */
const MAX_COLUMN = 60;

/** Plots each series up to a step, about a dashed line at 0. The scale suits all the steps, so that it stays put. */
export function drawChart(canvas: HTMLCanvasElement, chart: Series[], step: number): void {
  const context = Object.assign(canvas, { width: WIDTH, height: HEIGHT }).getContext(
    '2d',
  ) as CanvasRenderingContext2D;
  const all = chart.flatMap(({ values }) => values);
  const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
  const column = Math.min((WIDTH - LEFT - PADDING) / chart[0].values.length, MAX_COLUMN);
  const x = (index: number): number => LEFT + column * index;
  const y = (value: number): number =>
    PADDING + ((HEIGHT - 2 * PADDING) * (high - value)) / (high - low || 1);

  for (const { values, color, style } of chart) {
    context.beginPath();
    values.slice(0, step + 1).forEach((value, i) => {
      if (style === 'line') for (const side of [i, i + 1]) context.lineTo(x(side), y(value));
      else {
        context.fillStyle = css(i === step ? AMBER : color);
        context.fillRect(x(i), y(0), Math.max(0.8 * column, 2), y(value) - y(0));
      }
    });
    Object.assign(context, { strokeStyle: css(color), lineWidth: 4 }).stroke();
  }

  const muted = getComputedStyle(canvas).getPropertyValue('--muted');
  Object.assign(context, { strokeStyle: muted, fillStyle: muted, lineWidth: 2, font: '22px system-ui' });
  context.setLineDash([6, 8]);
  context.stroke(new Path2D(`M ${LEFT} ${y(0)} H ${WIDTH}`));
  context.fillText('0', PADDING, y(0) + 8);
}

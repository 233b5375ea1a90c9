// Reads the demo's swarm.
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

declare global {
  interface Window {
    stretch: number;
  }
}

export const TIME = expect.stringMatching(/^\d+\.\d\d ms$/);

/** Reads figures all at once, and so from one frame. */
const textsOf = (page: Page, labels: string[]) =>
  page.evaluate(
    (labels) => labels.map((label) => document.querySelector(`[aria-label="${label}"]`)!.textContent!),
    labels,
  );

export const timesOf = (page: Page) =>
  textsOf(page, ['Poses and bounds', 'Finding pairs', 'Finding contacts']);

export async function countsOf(page: Page) {
  const labels = ['Free bodies', 'Candidate bodies', 'Touching bodies', 'Candidate pairs', 'Contacts'];
  return (await textsOf(page, labels)).map((text) => Number(text.replaceAll(',', '')));
}

/** Runs in the page. A solid is stretched if the quaternion that it is drawn with is not of unit length. */
export function watchRotations() {
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (...given: unknown[]) => void>;
  const { bufferData, drawArraysInstanced } = gl;
  let instances: Float32Array;
  gl.bufferData = function (...given) {
    instances = given[1] as Float32Array;
    bufferData.apply(this, given);
  };
  gl.drawArraysInstanced = function (...given) {
    // A solid takes 12 numbers, with its rotation in the middle, and a line 11.
    const isSolid = instances.length === 12 * (given[3] as number);
    for (let at = 4; isSolid && at < instances.length; at += 12) {
      const stretch = Math.abs(Math.hypot(...instances.subarray(at, at + 4)) - 1);
      window.stretch = Math.max(window.stretch ?? 0, stretch);
    }
    drawArraysInstanced.apply(this, given);
  };
}

/** The most that any solid has been stretched so far. */
export const stretchOf = (page: Page) => page.evaluate(() => window.stretch);

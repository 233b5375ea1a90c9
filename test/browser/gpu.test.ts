import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { control, eventually, numberOf, startSite, textOf, WEBGPU } from '#test/browser';
import { countsOf, stretchOf, TIME, timesOf, watchRotations } from '#test/swarm';

let site;
beforeAll(async () => {
  site = await startSite('apps/demo/dist', WEBGPU);
});
afterAll(() => site.close());
afterEach(async () => {
  await site.closePages();
  expect(site.errors.splice(0)).toEqual([]);
});

/** Drawing and the shaders share one software GPU, so there is little to draw. */
const SMALL = { viewport: { width: 400, height: 400 } };

/** Counts the times that the page reads the GPU's answer, and keeps its device. */
function watchGpu() {
  const { createCommandEncoder } = GPUDevice.prototype;
  const { getMappedRange } = GPUBuffer.prototype;
  window.reads = 0;
  GPUDevice.prototype.createCommandEncoder = function () {
    return createCommandEncoder.call((window.device = this));
  };
  GPUBuffer.prototype.getMappedRange = function (...range) {
    window.reads++;
    return getMappedRange.apply(this, range);
  };
}

it('the swarm finds the same on the GPU as on the CPU, paused too, and says when the device is lost', async () => {
  const page = await site.open('#swarm', SMALL, watchGpu, watchRotations);
  const reads = () => page.evaluate('reads');
  /** A change blanks the figures, so any that show after it are fresh. */
  async function freshCounts() {
    await eventually(() => timesOf(page)).toEqual([TIME, TIME, TIME]);
    return countsOf(page);
  }
  await control(page, 'Broad phase').selectOption('GPU');
  await eventually(reads).toBeGreaterThan(4);
  expect(await control(page, 'BVH level').isVisible()).toBe(false);

  await control(page, 'Pause').press('Space');
  const before = await reads();
  await control(page, 'Bodies').press('ArrowRight');
  const onGpu = await freshCounts();
  expect(await reads()).toBeGreaterThan(before);
  expect(onGpu[0] + onGpu[1] + onGpu[2]).toBe(1000);
  expect(Math.min(...onGpu)).toBeGreaterThan(0);
  expect(await stretchOf(page)).toBeLessThan(1e-6);
  await control(page, 'Narrow phase').selectOption('SAT');
  expect(await freshCounts()).toEqual(onGpu);
  await control(page, 'Broad phase').selectOption('BVH');
  expect(await freshCounts()).toEqual(onGpu);

  await control(page, 'Pause').press('Space');
  await control(page, 'Broad phase').selectOption('GPU');
  await page.evaluate('device.destroy()');
  await eventually(() => page.locator('#message').textContent()).toMatch(/device was lost/);
  await control(page, 'Broad phase').selectOption('BVH');
  await freshCounts();
  expect(await page.locator('#message').isVisible()).toBe(false);
});

it('the swarm does not offer the GPU without WebGPU', async () => {
  const page = await site.open('#swarm', SMALL, () => delete Navigator.prototype.gpu);
  await eventually(() => numberOf(page, 'Contacts')).toBeGreaterThan(0);
  expect(await textOf(page, 'Broad phase')).toBe('Spatial hash\nBVH');
});

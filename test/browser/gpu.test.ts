import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { control, eventually, numberOf, startSite, textOf, WEBGPU } from '#test/browser';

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

const LABELS = ['Candidate bodies', 'Touching bodies', 'Candidate pairs', 'Contacts'];
const figuresOf = (page) => Promise.all(LABELS.map((label) => numberOf(page, label)));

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

it('the swarm finds the same on the GPU as on the CPU, and says when the device is lost', async () => {
  const page = await site.open('#swarm', SMALL, watchGpu);
  async function awaitFrames() {
    const reads = await page.evaluate('reads');
    await eventually(() => page.evaluate('reads')).toBeGreaterThan(reads + 4);
  }
  await control(page, 'Broad phase').selectOption('GPU');
  await awaitFrames();
  await control(page, 'Pause').check();
  await awaitFrames();
  const onGpu = await figuresOf(page);
  expect(Math.min(...onGpu)).toBeGreaterThan(0);

  await control(page, 'Broad phase').selectOption('BVH');
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
  expect(await figuresOf(page)).toEqual(onGpu);

  await control(page, 'Broad phase').selectOption('GPU');
  await page.evaluate('device.destroy()');
  await eventually(() => page.locator('#message').textContent()).toMatch(/device was lost/);
});

it('the swarm does not offer the GPU without WebGPU', async () => {
  const page = await site.open('#swarm', SMALL, () => delete Navigator.prototype.gpu);
  await eventually(() => numberOf(page, 'Contacts')).toBeGreaterThan(0);
  expect(await textOf(page, 'Broad phase')).toBe('Spatial hash\nBVH');
});

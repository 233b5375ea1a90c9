import { describe, expect, it } from 'vitest';
import { control, drag, eventually, numberOf, pixelsOf, pointAt } from '#test/browser';
import { frames, photograph, useDemo, WIDTHS } from '#test/demo';
import { countsOf, stretchOf, TIME, timesOf, watchRotations } from '#test/swarm';

const demo = useDemo();

/** A paused swarm is timed for this many frames. */
const TIMED_FRAMES = 20;

/** Runs in the page, so that each run has the same swarm. */
function seedRandom() {
  let state = 1;
  Math.random = () => (state = (48_271 * state) % 2_147_483_647) / 2_147_483_647;
}

async function openPaused(device) {
  const page = await demo.open('Swarm', device, seedRandom, watchRotations);
  await frames(page, TIMED_FRAMES);
  await control(page, 'Pause').press('Space');
  return page;
}

describe.each(WIDTHS)('the swarm, at $width width', ({ device }) => {
  it('colours bodies by state, and while paused times each phase afresh on the same frame', async () => {
    const page = await openPaused(device);
    await photograph(page, 'swarm');
    const counts = await countsOf(page);
    const [free, candidate, touching, pairs, contacts] = counts;
    expect(free + candidate + touching).toBe(500);
    expect(pairs).toBeGreaterThan(contacts);
    expect(2 * contacts).toBeGreaterThanOrEqual(touching);
    const picture = await pixelsOf(page);
    expect(Math.min(picture.coral, picture.amber)).toBeGreaterThan(300);

    for (const phase of ['Broad phase', 'Narrow phase']) {
      await control(page, phase).press('ArrowDown');
      expect(await timesOf(page)).toEqual(['–', '–', '–']);
      await frames(page, TIMED_FRAMES);
      const times = await timesOf(page);
      expect(times).toEqual([TIME, TIME, TIME]);
      expect(await countsOf(page)).toEqual(counts);
      await frames(page, 5);
      expect(await timesOf(page)).toEqual(times);
    }
    expect(await pixelsOf(page)).toEqual(picture);
  });

  it('makes sound bodies and fresh figures when the count changes while paused', async () => {
    const page = await openPaused(device);
    for (const [key, count] of [
      ['ArrowRight', 1000],
      ['Home', 100],
    ]) {
      await control(page, 'Bodies').press(key);
      expect(await timesOf(page)).toEqual(['–', '–', '–']);
      await frames(page);
      const [free, candidate, touching] = await countsOf(page);
      expect(free + candidate + touching).toBe(count);
      expect(await timesOf(page)).toEqual([TIME, TIME, TIME]);
      expect(await stretchOf(page)).toBeLessThan(1e-6);
    }
    const still = await pixelsOf(page);
    expect(await pixelsOf(page)).toEqual(still);
    await control(page, 'Pause').press('Space');
    await frames(page, 5);
    expect(await pixelsOf(page)).not.toEqual(still);
  });

  it('draws nodes at every position of the level slider, whose range follows the tree', async () => {
    const page = await openPaused(device);
    await control(page, 'Broad phase').selectOption('BVH');
    const level = control(page, 'BVH level');
    const depths = [];
    for (const key of ['ArrowRight', 'Home']) {
      await control(page, 'Bodies').press(key);
      await frames(page, TIMED_FRAMES);
      const depth = Number(await level.getAttribute('max'));
      depths.push(depth);
      for (let position = 0; position <= depth; position++) {
        await level.press(position === 0 ? 'Home' : 'ArrowRight');
        expect(await numberOf(page, 'Nodes at this level')).toBeGreaterThanOrEqual(1);
        expect((await pixelsOf(page)).teal, `level ${position}`).toBeGreaterThan(50);
      }
    }
    expect(depths[0]).toBeGreaterThan(depths[1]);
    await photograph(page, 'swarm-bvh');
  });
});

describe('the swarm', () => {
  it('draws each overlay', async () => {
    const page = await openPaused();
    const plain = await pixelsOf(page);
    for (const [label, hue] of [
      ['AABBs', 'violet'],
      ['Contact normals', 'white'],
      ['Hash cells', 'teal'],
    ]) {
      await control(page, label).check();
      expect((await pixelsOf(page))[hue], label).toBeGreaterThan(plain[hue] + 20);
      await control(page, label).uncheck();
    }
  });

  it('orbits and zooms by mouse, and holds 50,000 bodies', async () => {
    const page = await openPaused();
    const still = await pixelsOf(page);
    await drag(page, await pointAt(page, 0.5, 0.5), [80, 20]);
    expect(await pixelsOf(page)).not.toEqual(still);
    await page.mouse.wheel(0, 700);
    await eventually(async () => (await pixelsOf(page)).drawn).toBeLessThan(still.drawn / 2);

    await control(page, 'Bodies').press('End');
    await frames(page);
    expect((await countsOf(page)).slice(0, 3).reduce((a, b) => a + b)).toBe(50_000);
  });
});

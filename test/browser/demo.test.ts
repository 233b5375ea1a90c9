import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  control,
  DESKTOP,
  drag,
  eventually,
  numberOf,
  PHONE,
  pixelsOf,
  pointAt,
  screenshot,
  textOf,
} from '#test/browser';
import {
  centreOfCaption,
  enter,
  fingersOf,
  frames,
  hold,
  messageOf,
  positionAfter,
  press,
  soon,
  useDemo,
  WIDTHS,
} from '#test/demo';
import { ROOT } from '../../scripts/entries.js';

const demo = useDemo();

/** TypeDoc names a guide's page after its title. */
const GUIDES = readdirSync(`${ROOT}docs`)
  .filter((file) => file.endsWith('.md'))
  .map((file) => readFileSync(`${ROOT}docs/${file}`, 'utf8').match(/^title: (.*)/m)?.[1])
  .map((title) => `../documents/${title?.replaceAll(' ', '_')}.html`);

/** The words of whatever is cut off by the window or lies on something else. */
function findClutter() {
  const all = document.querySelectorAll('header a, h1, #captions span, #hint, #pad button');
  const boxes = [...all]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.textContent, each.getBoundingClientRect()]);
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const isCut = ({ left, top, right, bottom }) =>
    left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const scrolling = [document.documentElement, ...document.querySelectorAll('aside')].filter(
    (each) => each.scrollWidth > each.clientWidth,
  );
  return [
    ...boxes
      .filter(([, box]) => isCut(box) || boxes.some(([, other]) => other !== box && meet(box, other)))
      .map(([text]) => text),
    ...scrolling.map((each) => each.tagName),
  ];
}

/** Gives the place on the page of a point in a flat scene, from two captions and where they are in it. */
async function mapOf(page, [[first, a], [second, b]]) {
  const [from, to] = [await centreOfCaption(page, first), await centreOfCaption(page, second)];
  const scale = (from[1] - to[1]) / (b[1] - a[1]);
  return { scale, at: (x, y) => [from[0] + scale * (x - a[0]), from[1] - scale * (y - a[1])] };
}

describe.each(WIDTHS)('at $width width', ({ device }) => {
  it('draws each scene with nothing cut off or overlapping, and links to the manual', async () => {
    const page = await demo.visit('', device);
    for (const tab of await page.locator('nav a').allTextContents()) {
      await enter(page, tab);
      if (tab === 'Meshes') await eventually(() => numberOf(page, 'Hulls')).toBeGreaterThan(8);
      await frames(page, 60);
      const { drawn, atEdge } = await pixelsOf(page);
      await screenshot(page, tab.toLowerCase().replace(' ', '-') + `-${device.viewport.width}`);
      expect([drawn > 20_000, atEdge], tab).toEqual([true, 0]);
      expect(GUIDES).toContain(await page.locator('#guide a').getAttribute('href'));
      expect(await page.evaluate(findClutter), tab).toEqual([]);
    }
    const manual = await page.getByRole('link', { name: 'Manual' }).evaluate((link) => link.href);
    expect(manual).toBe(new URL('../index.html', page.url()).href);
  });

  it('parts polygons, measures a hole and covers a shape', async () => {
    const page = await demo.open('Shapes', device);
    expect(await numberOf(page, 'Overlapping pairs')).toBeGreaterThan(8);
    await soon(page, () => numberOf(page, 'Overlapping pairs'), 60).toBe(0);
    const settled = await pixelsOf(page);
    expect(settled.coral).toBe(0);

    // The ball, of radius 0.7, starts 1.5 above the floor of the hole.
    expect(await numberOf(page, 'Signed distance')).toBe(0.8);
    const { at, scale } = await mapOf(page, [
      ['One circle, or a cover of many', [0, -2.3]],
      ['An outline with a hole', [5.8, 9]],
    ]);
    await drag(page, at(5.8, 1.9), [0, scale]);
    expect((await pixelsOf(page)).coral).toBeGreaterThan(500);
    expect(await numberOf(page, 'Signed distance')).toBeCloseTo(-0.2, 1);

    await control(page, 'Circles in cover').fill('9');
    expect((await pixelsOf(page)).teal).not.toBe(settled.teal);
    await press(page, 'Heap them up');
    await frames(page);
    expect(await numberOf(page, 'Overlapping pairs')).toBeGreaterThan(8);
  });

  it('meets sprites by their pixels, and digs the ground', async () => {
    const page = await demo.open('Sprites', device);
    const { at, scale } = await mapOf(page, [
      ['Ground that can be dug', [0, -0.6]],
      ['Sprites that meet pixel by pixel', [0, 10.7]],
    ]);
    // The ship starts within the rock's box, but in its hollow. It is taken by its porthole.
    expect([await textOf(page, 'The ship hits'), await numberOf(page, 'Pixels in the rock')]).toEqual([
      'nothing',
      0,
    ]);
    await drag(page, at(-5, 5.6), [2 * scale, 0]);
    await frames(page);
    expect(await textOf(page, 'The ship hits')).toBe('the rock');
    expect(await numberOf(page, 'Pixels in the rock')).toBeGreaterThan(20);
    const parts = await numberOf(page, 'Parts when traced');
    await control(page, 'Tolerance, pixels').fill('0');
    const start = await positionAfter(page, 40);
    expect(await numberOf(page, 'Parts when traced')).toBeGreaterThan(2 * parts);

    // One quick drag digs a whole shaft, down to the bottom at -11.
    await drag(page, at(start[0], start[1]), [0, 8 * scale]);
    expect(await positionAfter(page, 90)).toEqual([start[0], -10.55]);
    await page.keyboard.down('ArrowDown');
    await hold(page, 'ArrowRight', 60);
    await page.keyboard.up('ArrowDown');
    expect(await positionAfter(page)).toEqual([start[0] + 4, -10.55]);

    await press(page, 'Fill it in');
    expect(await positionAfter(page, 60)).toEqual(start);
    expect(await numberOf(page, 'Pixels dug')).toBe(0);
    await hold(page, 'KeyD', 400);
    expect((await positionAfter(page))[0]).toBe(11.5 - 0.3);
  });
});

it('casts rays at the sheet as it moves, and decomposes by the last choice made', async () => {
  const page = await demo.open('Meshes');
  expect(await numberOf(page, 'Rays that hit')).toBeGreaterThan(80);
  const length = await numberOf(page, 'Mean ray length');
  await frames(page, 10);
  expect(await numberOf(page, 'Mean ray length')).not.toBe(length);
  await control(page, 'Pause').check();

  await control(page, 'Model').selectOption('Torus');
  await control(page, 'Most hulls').fill('2');
  await eventually(() => numberOf(page, 'Hulls')).toBe(4);
  const apart = await pixelsOf(page);
  expect(Math.min(apart.teal, 30 * apart.coral)).toBeGreaterThan(10_000);
  await control(page, 'Pull apart').uncheck();
  expect((await pixelsOf(page)).drawn).not.toBe(apart.drawn);
});

it('zooms by a pinch', async () => {
  const page = await demo.open('Level', PHONE);
  const before = (await pixelsOf(page)).drawn;
  const [, y] = await pointAt(page, 0.5, 0.05);
  const touch = await fingersOf(page);
  await touch('touchStart', [40, y], [340, y]);
  await touch('touchMove', [120, y], [260, y]);
  await touch('touchEnd');
  await eventually(async () => (await pixelsOf(page)).drawn).toBeLessThan(before / 2);
});

it('says so when the context is lost, and draws again when it is back', async () => {
  const page = await demo.visit('#lab');
  const before = await pixelsOf(page);
  const loser = await page.evaluateHandle(() =>
    document.querySelector('#view').getContext('webgl2').getExtension('WEBGL_lose_context'),
  );
  await loser.evaluate((extension) => extension.loseContext());
  await eventually(() => messageOf(page)).toMatch(/graphics context/);
  await loser.evaluate((extension) => extension.restoreContext());
  await eventually(() => messageOf(page)).toBe('');
  expect(await pixelsOf(page)).toEqual(before);
});

it('says so when the browser has no WebGL2', async () => {
  const page = await demo.visit('', DESKTOP, () => (HTMLCanvasElement.prototype.getContext = () => null));
  expect(await messageOf(page)).toMatch(/needs WebGL2/);
});

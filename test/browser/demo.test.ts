import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import {
  control,
  drag,
  eventually,
  numberOf,
  numbersOf,
  PHONE,
  pixelsOf,
  pointAt,
  screenshot,
  startSite,
  textOf,
} from '#test/browser';

let site;
beforeAll(async () => {
  site = await startSite('apps/demo/dist');
});
afterAll(() => site.close());
afterEach(async () => {
  await site.closePages();
  expect(site.errors.splice(0)).toEqual([]);
});

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const messageOf = (page) => page.locator('#message').textContent();

async function centreOfCaption(page, text) {
  const { x, y, width, height } = await page
    .locator('#captions')
    .getByText(text, { exact: true })
    .boundingBox();
  return [x + width / 2, y + height / 2];
}

describe('the swarm', () => {
  const LABELS = ['Free bodies', 'Candidate bodies', 'Touching bodies', 'Candidate pairs', 'Contacts'];
  async function figuresOf(page) {
    await pixelsOf(page);
    return page.evaluate(
      (labels) =>
        labels.map((label) =>
          Number(document.querySelector(`[aria-label="${label}"]`).value.replace(',', '')),
        ),
      LABELS,
    );
  }

  it('colours bodies by state, and finds the same with every phase', async () => {
    const page = await site.open('');
    await eventually(
      async () => (await pixelsOf(page, '[aria-label="Time per phase"]')).drawn,
    ).toBeGreaterThan(5000);
    await control(page, 'Pause').check();
    await screenshot(page, 'swarm');
    const figures = await figuresOf(page);
    const [free, candidate, touching, pairs, contacts] = figures;
    expect(free + candidate + touching).toBe(500);
    expect(pairs).toBeGreaterThan(contacts);
    expect(2 * contacts).toBeGreaterThanOrEqual(touching);
    const { coral, amber } = await pixelsOf(page);
    expect(Math.min(coral, amber, touching * 100)).toBeGreaterThan(300);
    expect(await textOf(page, 'Finding contacts')).toMatch(/^\d+\.\d\d ms$/);

    await control(page, 'Broad phase').selectOption('BVH');
    expect(await figuresOf(page)).toEqual(figures);
    await control(page, 'Narrow phase').selectOption('SAT');
    expect(await figuresOf(page)).toEqual(figures);
  });

  it('draws each overlay', async () => {
    const page = await site.open('#swarm');
    await control(page, 'Pause').check();
    for (const [label, hue] of [
      ['AABBs', 'violet'],
      ['Contact normals', 'white'],
      ['Hash cells', 'teal'],
      ['BVH nodes', 'teal'],
    ]) {
      if (label === 'BVH nodes') await control(page, 'Broad phase').selectOption('BVH');
      const before = (await pixelsOf(page))[hue];
      await control(page, label).check();
      expect((await pixelsOf(page))[hue], label).toBeGreaterThan(before + 20);
      await control(page, label).uncheck();
    }
    await control(page, 'BVH level').fill('0');
    const root = (await pixelsOf(page)).teal;
    await control(page, 'BVH level').fill('2');
    expect((await pixelsOf(page)).teal).toBeGreaterThan(2 * root);
    await screenshot(page, 'swarm-bvh');
  });

  it('orbits and zooms by mouse, and holds from 100 to 50,000 bodies', async () => {
    const page = await site.open('#swarm');
    await control(page, 'Pause').check();
    await control(page, 'Bodies').fill('0');
    const still = await pixelsOf(page);
    expect(await pixelsOf(page)).toEqual(still);
    await drag(page, await pointAt(page, 0.5, 0.5), [80, 20]);
    expect(await pixelsOf(page)).not.toEqual(still);
    await page.mouse.wheel(0, 700);
    await eventually(async () => (await pixelsOf(page)).drawn).toBeLessThan(still.drawn / 2);

    const bodies = async () => (await figuresOf(page)).slice(0, 3).reduce((a, b) => a + b);
    expect(await bodies()).toBe(100);
    await control(page, 'Bodies').fill('8');
    expect(await bodies()).toBe(50_000);
  });
});

describe('the pair lab', () => {
  it('shows the contact of a resting pair, and follows a drag', async () => {
    const page = await site.open('#lab');
    // The wedge's base lies 0.1 below the top of the box.
    expect(await numberOf(page, 'Signed distance')).toBe(-0.1);
    expect(await numberOf(page, 'Manifold points')).toBe(4);
    expect(await numbersOf(page, 'Best SAT axis')).toEqual([0, 1, 0]);
    const { teal, violet, coral, amber } = await pixelsOf(page);
    expect(Math.min(teal, violet, 20 * coral, 20 * amber)).toBeGreaterThan(4000);
    await screenshot(page, 'lab');

    await drag(page, await centreOfCaption(page, 'B'), [0, -70]);
    expect(await numberOf(page, 'Signed distance')).toBeGreaterThan(0.2);
    expect(await numberOf(page, 'Manifold points')).toBe(0);
    const level = await numberOf(page, 'Signed distance');
    await control(page, 'A drag').selectOption('Turns it');
    await pixelsOf(page);
    await drag(page, await centreOfCaption(page, 'B'), [0, 40]);
    expect(await numberOf(page, 'Signed distance')).toBeLessThan(level - 0.05);
  });

  it('steps through GJK and EPA to the distance that it shows, for every shape', async () => {
    const page = await site.open('#lab');
    const step = control(page, 'Step');
    for (const shape of await control(page, 'Shape B').locator('option').allTextContents()) {
      await control(page, 'Shape B').selectOption(shape);
      for (const arrangement of ['Apart', 'Deep']) {
        await press(page, arrangement);
        await step.fill(await step.getAttribute('max'));
        expect(await numberOf(page, 'Best so far'), shape).toBeCloseTo(
          await numberOf(page, 'Signed distance'),
          2,
        );
      }
    }
    await control(page, 'Shape B').selectOption('Wedge');
    await step.fill('0');
    expect(await textOf(page, 'Stage')).toBe('GJK simplex of 1');
    const first = await pixelsOf(page);
    await step.fill(await step.getAttribute('max'));
    expect(await textOf(page, 'Stage')).toMatch(/^EPA polytope/);
    expect((await pixelsOf(page)).amber).toBeGreaterThan(first.amber + 1000);
    await screenshot(page, 'lab-epa');
  });
});

describe('the level', () => {
  const upload = (page, name, text) =>
    control(page, 'File').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

  it('climbs the steps and the gentle slope, but not the steep one', async () => {
    const page = await site.open('#level');
    for (const way of ['Steps', '25°']) {
      await press(page, way);
      await pixelsOf(page);
      await eventually(async () => (await numbersOf(page, 'Position'))[2]).toBe(-5.5);
      expect((await numbersOf(page, 'Position'))[1]).toBeCloseTo(1.8 + 0.8, 1);
    }
    await press(page, '60°');
    await eventually(async () => (await numbersOf(page, 'Position'))[2]).toBeGreaterThan(-3);
    await eventually(async () => (await numbersOf(page, 'Position'))[2]).toBeLessThan(-2.7);
    for (let frame = 0; frame < 10; frame++) await pixelsOf(page);
    expect((await numbersOf(page, 'Position'))[1]).toBeLessThan(1.2);
  });

  it('rides the lift and the turntable, and jumps up through the ledge and drops back', async () => {
    const page = await site.open('#level');
    const coordinate = (axis) => eventually(async () => (await numbersOf(page, 'Position'))[axis]);
    await press(page, 'Lift');
    await coordinate(1).toBeLessThan(1);
    await coordinate(1).toBeGreaterThan(2.5);
    await press(page, 'Turntable');
    await coordinate(0).toBeCloseTo(-0.4, 0);
    await coordinate(0).toBeLessThan(-1.5);
    await press(page, 'Ledge');
    await coordinate(1).toBe(0.8);
    await press(page, 'Jump');
    await coordinate(1).toBe(2.35);
    await eventually(() => textOf(page, 'Ground')).toBe('0° slope');
    await press(page, 'Drop');
    await coordinate(1).toBe(0.8);
  });

  it('walks by the keys, and picks with a ray', async () => {
    const page = await site.open('#level');
    await page.keyboard.down('KeyD');
    await eventually(async () => (await numbersOf(page, 'Position'))[0]).toBeGreaterThan(-0.5);
    await page.keyboard.up('KeyD');
    await page.mouse.click(...(await centreOfCaption(page, '25° slope')));
    expect(await textOf(page, 'Picked')).toMatch(/^body 0, triangle \d+$/);
    expect(await numbersOf(page, 'At')).toEqual([-1, 0, 0.7].map((x) => expect.closeTo(x, 1)));
    await press(page, 'Steps');
    await eventually(async () => (await numbersOf(page, 'Position'))[1]).toBeGreaterThan(1.3);
    const { amber, violet, white } = await pixelsOf(page);
    expect(Math.min(amber, violet / 10, white * 10)).toBeGreaterThan(300);
    await screenshot(page, 'level');
  });

  it("builds the user's model in the pool, and keeps it when the next file is bad", async () => {
    const page = await site.open('#level');
    expect(await numberOf(page, 'Triangles')).toBe(3674);
    const bunny = (await pixelsOf(page)).violet;
    const workerStarts = page.waitForEvent('worker');
    const pyramid =
      'o base|v 0 0 0|v 1 0 0|v 1 0 1|v 0 0 1|f 1 2 3 4|o sides|v 0.5 0.3 0.5|f -1 1 2|f -1 2 3|f -1 3 4|f -1 4 1|';
    await upload(page, 'PYRAMID.OBJ', pyramid.replaceAll('|', '\r\n'));
    await workerStarts;
    await eventually(() => numberOf(page, 'Triangles')).toBe(6);
    expect(await page.locator('progress').getAttribute('value')).toBe('1');
    expect((await pixelsOf(page)).violet).not.toBe(bunny);

    await upload(page, 'broken.glb', 'not a model at all');
    await eventually(() => messageOf(page)).toMatch(/^Cannot read broken\.glb: /);
    expect(await numberOf(page, 'Triangles')).toBe(6);

    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'], 'dropped.obj'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    });
    await eventually(() => numberOf(page, 'Triangles')).toBe(1);
    expect(await messageOf(page)).toBe('');
  });
});

it('the 2D scene walks tiles, parts polygons, measures a hole and covers a shape', async () => {
  const page = await site.open('#2d');
  await press(page, 'Right');
  // It crosses the joints of the floor and the hill, and stops at the pillar in column 15.
  await eventually(async () => (await numbersOf(page, 'Avatar'))[0]).toBeCloseTo(-11.25 + 15 * 0.5 - 0.3, 1);
  await eventually(() => numberOf(page, 'Overlapping pairs')).toBe(0);
  const settled = await pixelsOf(page);
  expect(settled.coral).toBe(0);
  await screenshot(page, '2d');

  // The ball, of radius 0.7, starts 1.5 above the floor of the hole. The view is 24 units high.
  expect(await numberOf(page, 'Signed distance')).toBe(0.8);
  const { height } = await page.locator('#view').boundingBox();
  const [x, y] = await pointAt(page, 0.5, 0.5 + 7.9 / 24);
  await drag(page, [x - (6 * height) / 24, y], [0, height / 24]);
  await eventually(() => numberOf(page, 'Signed distance')).toBeCloseTo(-0.2, 1);
  expect((await pixelsOf(page)).coral).toBeGreaterThan(500);

  await control(page, 'Circles in cover').fill('9');
  expect((await pixelsOf(page)).teal).not.toBe(settled.teal);
  await press(page, 'Heap them up');
  await eventually(() => numberOf(page, 'Overlapping pairs')).toBeGreaterThan(0);
});

it('the sprites meet by their pixels, and the ground can be walked and dug', async () => {
  const page = await site.open('#sprites');
  // The view is 24 units high, about the origin.
  const { height } = await page.locator('#view').boundingBox();
  const [middleX, middleY] = await pointAt(page, 0.5, 0.5);
  const at = (x, y) => [middleX + (x * height) / 24, middleY - (y * height) / 24];

  // The ship starts within the rock's box, but in its hollow.
  await eventually(() => textOf(page, 'The ship hits')).toBe('nothing');
  expect([await numberOf(page, 'Pixels in the rock'), (await pixelsOf(page)).coral]).toEqual([0, 0]);
  await drag(page, at(-5, 5.25), [height / 12, 0]);
  await eventually(() => textOf(page, 'The ship hits')).toBe('the rock');
  expect(await numberOf(page, 'Pixels in the rock')).toBeGreaterThan(20);
  const parts = await numberOf(page, 'Parts when traced');
  await control(page, 'Tolerance, pixels').fill('0');
  await eventually(() => numberOf(page, 'Parts when traced')).toBeGreaterThan(2 * parts);
  await control(page, 'Tolerance, pixels').fill('1');

  await press(page, 'Right');
  await eventually(() => numberOf(page, 'Digger')).toBe(9);
  const [, level] = await numbersOf(page, 'Digger');
  const pixels = await numberOf(page, 'Pixels of ground');
  await drag(page, at(9, level - 0.6), [0, height / 12]);
  await eventually(async () => (await numbersOf(page, 'Digger'))[1]).toBeLessThan(level - 2.5);
  expect(await numberOf(page, 'Pixels of ground')).toBeLessThan(pixels - 200);
  await screenshot(page, 'sprites');
});

describe('the meshes', () => {
  it('shows a model beside its hulls, and follows the last choice made', async () => {
    const page = await site.open('#meshes');
    await eventually(() => numberOf(page, 'Hulls')).toBeGreaterThan(8);
    await screenshot(page, 'meshes');
    await control(page, 'Pause').check();
    const apart = await pixelsOf(page);
    await control(page, 'Pull apart').uncheck();
    expect((await pixelsOf(page)).drawn).toBeLessThan(apart.drawn);

    await control(page, 'Model').selectOption('Torus');
    await control(page, 'Most hulls').fill('2');
    await eventually(() => numberOf(page, 'Hulls')).toBe(4);
  });

  it('casts rays at the sheet as it moves', async () => {
    const page = await site.open('#meshes');
    await eventually(() => numberOf(page, 'Rays that hit')).toBeGreaterThan(80);
    const length = await numberOf(page, 'Mean ray length');
    await eventually(() => numberOf(page, 'Mean ray length')).not.toBe(length);
    const { teal, coral } = await pixelsOf(page);
    expect(Math.min(teal, 30 * coral)).toBeGreaterThan(10_000);
  });
});

it('fits a phone, follows its links, and takes a pinch', async () => {
  const page = await site.open('', PHONE);
  for (const name of ['Swarm', 'Level', 'Meshes', '2D', 'Sprites', 'Pair lab']) {
    await page.getByRole('link', { name }).tap();
    await eventually(() => page.locator('[aria-current]').innerText()).toBe(name);
    expect((await pixelsOf(page)).drawn).toBeGreaterThan(20_000);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await screenshot(page, `phone-${name.toLowerCase().replace(' ', '-')}`);
  }

  const before = (await pixelsOf(page)).drawn;
  const [, y] = await pointAt(page, 0.5, 0.05);
  const touch = await page.context().newCDPSession(page);
  for (const [type, xs] of [
    ['touchStart', [40, 340]],
    ['touchMove', [120, 260]],
    ['touchEnd', []],
  ]) {
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y, id })) });
  }
  await eventually(async () => (await pixelsOf(page)).drawn).toBeLessThan(before / 2);
});

it('says so when the context is lost, and draws again when it is back', async () => {
  const page = await site.open('#lab');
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
  const page = await site.open('', undefined, () => (HTMLCanvasElement.prototype.getContext = () => null));
  expect(await messageOf(page)).toMatch(/needs WebGL2/);
});

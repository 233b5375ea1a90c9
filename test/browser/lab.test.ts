import { describe, expect, it } from 'vitest';
import { control, drag, eventually, numberOf, numbersOf, pixelsOf, pointAt, textOf } from '#test/browser';
import { centreOfCaption, enter, frames, photograph, press, useDemo, WIDTHS } from '#test/demo';

const demo = useDemo();

/** Long enough for the camera to glide to a shape that was dragged. */
const GLIDE_FRAMES = 16;

const titleOf = (page) => page.locator('.story strong').innerText();
const hashOf = (page) => page.evaluate(() => location.hash);
const tabOf = (page) => page.locator('nav [aria-current]').getAttribute('href');

/** The address may lag behind a run of changes. The tab's link never does. */
async function settledHash(page) {
  await frames(page, GLIDE_FRAMES);
  await eventually(() => hashOf(page)).toBe(await tabOf(page));
  return hashOf(page);
}

/** Changes the address in place, and waits until the page has heard of it. */
async function navigate(page, go, hash?) {
  await page.evaluate(`new Promise((heard) => {
    addEventListener('hashchange', () => heard(), { once: true });
    (${go})(${JSON.stringify(hash)});
  })`);
  await frames(page);
}
const editHash = (page, hash) => navigate(page, (hash) => (location.hash = hash), hash);

/** All that the panel shows, and to the nearest pixel where the captions are. */
async function stateOf(page) {
  await frames(page, GLIDE_FRAMES);
  return page.evaluate(() => ({
    text: document.querySelector('#panel').innerText,
    values: [...document.querySelectorAll('#panel :is(input, select, [aria-pressed])')].map((field) =>
      [field.value, field.checked, field.ariaPressed].join(),
    ),
    captions: [...document.querySelectorAll('#captions span')].flatMap((span) => [
      span.offsetLeft,
      span.offsetTop,
    ]),
  }));
}

async function expectState(page, { text, values, captions }) {
  const now = await stateOf(page);
  expect([now.text, now.values]).toEqual([text, values]);
  expect(now.captions).toEqual(captions.map((pixels) => expect.closeTo(pixels, -0.5)));
}

/** Both shapes are drawn, and nothing touches the canvas's edge. */
async function expectInView(page, what) {
  const { teal, violet, onEdge } = await page.locator('#view').evaluate((canvas) => {
    runFrames(1);
    const { width, height } = canvas;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(canvas, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const counts = { teal: 0, violet: 0, onEdge: 0 };
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] === 0) continue;
      const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
      if (Math.min(x, y, width - 1 - x, height - 1 - y) < 2) counts.onEdge++;
      if (data[at + 1] > 2 * data[at]) counts.teal++;
      else if (data[at + 2] > 1.6 * data[at + 1] && data[at] > data[at + 1]) counts.violet++;
    }
    return counts;
  });
  expect(onEdge, what).toBe(0);
  expect(Math.min(teal, violet), what).toBeGreaterThan(10);
}

const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === element;
  });

describe.each(WIDTHS)('the pair lab, at $width width', ({ device }) => {
  it('shows the contact of a resting pair, and follows a drag', async () => {
    const page = await demo.open('Pair lab', device);
    // The wedge's base lies 0.1 below the top of the box.
    expect(await numberOf(page, 'Signed distance')).toBe(-0.1);
    expect(await numberOf(page, 'Manifold points')).toBe(4);
    expect(await numbersOf(page, 'Normal')).toEqual([0, 1, 0]);
    await photograph(page, 'lab');

    await drag(page, await centreOfCaption(page, 'B'), [0, -70]);
    const level = await numberOf(page, 'Signed distance');
    expect(level).toBeGreaterThan(0.2);
    expect(await numberOf(page, 'Manifold points')).toBe(0);
    await frames(page, GLIDE_FRAMES);
    await page.keyboard.down('Shift');
    await drag(page, await centreOfCaption(page, 'B'), [0, 30]);
    await page.keyboard.up('Shift');
    expect(await numberOf(page, 'Signed distance')).toBeLessThan(level - 0.05);

    await frames(page, GLIDE_FRAMES);
    const [from, corner] = [await centreOfCaption(page, 'B'), await pointAt(page, 0.99, 0.01)];
    await drag(page, from, [corner[0] - from[0], corner[1] - from[1]]);
    await frames(page, GLIDE_FRAMES);
    await expectInView(page, 'after a drag to the corner');
  });

  it('steps through the 15 axes of two boxes by the keys, to their depth', async () => {
    const page = await demo.open('Pair lab', device);
    await control(page, 'Shape B').selectOption('Box');
    await press(page, 'Deep');
    const normal = await numbersOf(page, 'Normal');
    await press(page, 'Step SAT');
    // Along x, the first box reaches 1 each way.
    expect([await textOf(page, 'Axis'), await textOf(page, 'Shadow of A')]).toEqual([
      '1.00, 0.00, 0.00',
      '-1.00 to 1.00',
    ]);

    await control(page, 'Step').focus();
    let best = -Infinity;
    for (let axis = 1; axis <= 15; axis++) {
      const text = await page.locator('#panel').innerText();
      const figure = (label) => Number(text.match(`${label}\\s+(\\S+)`)[1]);
      best = Math.max(best, figure('Gap on this axis'));
      expect(text).toContain(`Axis ${axis} of 15`);
      expect(figure('Best gap so far')).toBe(best);
      if (axis === 8) await photograph(page, 'lab-sat');
      await page.keyboard.press('ArrowRight');
    }
    expect(await titleOf(page)).toMatch(/^The answer/);
    expect([await numberOf(page, 'Signed distance'), await numbersOf(page, 'Axis')]).toEqual([best, normal]);
    expect((await pixelsOf(page)).coral).toBeGreaterThan(100);

    await press(page, 'Apart');
    expect(await numberOf(page, 'Gap on this axis')).toBe(await numberOf(page, 'Signed distance'));
    await centreOfCaption(page, `gap ${(await numberOf(page, 'Signed distance')).toFixed(2)}`);
    await press(page, 'Previous step');
    expect(await titleOf(page)).toMatch(/^Axis (\d+) of \1,/);

    await control(page, 'Shape A').selectOption('Cone');
    expect(await page.getByRole('status').first().innerText()).toMatch(
      /^SAT does not take this pair\s+A is curved/,
    );
    expect(await control(page, 'Step').isVisible()).toBe(false);
  });

  it('steps through GJK and EPA beside the shapes, with the way back on screen', async () => {
    const page = await demo.open('Pair lab', device);
    await press(page, 'Deep');
    await press(page, 'Step GJK / EPA');
    expect(await titleOf(page)).toBe('GJK holds a point');
    await press(page, 'Next step');
    expect(await titleOf(page)).toBe('GJK holds a segment');
    await control(page, 'Step').press('End');
    expect(await titleOf(page)).toMatch(/^The answer: EPA/);
    for (const bound of ['Distance at most', 'Distance at least'])
      expect(await numberOf(page, bound)).toBeCloseTo(await numberOf(page, 'Signed distance'), 3);
    await expectInView(page, 'EPA');
    await photograph(page, 'lab-epa');

    const back = page.getByRole('button', { name: 'Contact', exact: true });
    for (const top of [0, 9999]) {
      await page.locator('#panel').evaluate((panel, top) => (panel.scrollTop = top), top);
      expect([await isOnScreen(back), await isOnScreen(control(page, 'Step'))]).toEqual([true, true]);
    }
    await back.press('Enter');
    expect(await isOnScreen(page.locator('.story strong'))).toBe(true);
    expect(await titleOf(page)).toMatch(/^The shapes overlap/);
  });

  it('keeps large, far and curved pairs on the canvas', async () => {
    const page = await demo.open('Pair lab', device);
    for (const setUp of [
      'method=contact&aSize=300&bSize=300&bAt=6,6,-6&aAt=-6,-6,6',
      'method=sat&step=900&a=Teapot+hull&aSize=300&b=Triangle&bAt=4,0,0&bTurn=20,50,0',
      'method=sat&step=2&a=Sphere&b=Capsule&aSize=25&bSize=25&bAt=0.6,-0.7,0&pitch=1.5',
      'method=gjk&step=1&a=Rounded+box&b=Ellipsoid&bAt=6,5,0&bSize=300',
      'method=gjk&step=99&a=Cylinder&b=Cone&aAt=0,0,0&bAt=0,0,0&bSize=200',
    ]) {
      await editHash(page, `#lab?${setUp}`);
      await expectInView(page, setUp);
    }
  });

  it('keeps a set-up through a reload, a shared link and a change of tab, in one entry of the history', async () => {
    const page = await demo.open('Pair lab', device);
    const entries = await page.evaluate('history.length');
    await page.getByRole('checkbox').uncheck();
    await control(page, 'Shape A').selectOption('Rounded box');
    await control(page, 'Size of B, %').press('ArrowRight');
    await drag(page, await centreOfCaption(page, 'B'), [25, -15]);
    await control(page, 'A drag').selectOption('Turns it');
    await frames(page, GLIDE_FRAMES);
    await drag(page, await centreOfCaption(page, 'B'), [20, 20]);
    await drag(page, await pointAt(page, 0.05, 0.05), [40, 10]);
    await press(page, 'Step SAT');
    for (let i = 0; i < 4; i++) await control(page, 'Step').press('ArrowRight');
    const state = await stateOf(page);
    const hash = await settledHash(page);
    expect(hash).toMatch(/^#lab\?a=Rounded\+box&.*&bSize=125&.*&method=sat&step=5&turns=true&axis=false&/);
    expect(await page.evaluate('history.length')).toBe(entries);

    await page.reload();
    await expectState(page, state);
    await enter(page, 'Swarm');
    await enter(page, 'Pair lab');
    await expectState(page, state);
    await expectState(await demo.visit(hash, device), state);
  });
});

describe("the pair lab's links", () => {
  it('follow an edit of the address, and back and forward', async () => {
    const page = await demo.open('Pair lab');
    const first = await stateOf(page);
    await editHash(page, '#lab?a=Sphere&b=Sphere&aAt=0,0,0&bAt=3,4,0&bSize=200');
    expect(await numberOf(page, 'Signed distance')).toBe(2.3);
    await control(page, 'Size of A, %').press('End');
    await settledHash(page);
    const second = await stateOf(page);

    await navigate(page, () => history.back());
    await expectState(page, first);
    await navigate(page, () => history.forward());
    await expectState(page, second);
    await navigate(page, () =>
      [...document.querySelectorAll('button')].find((button) => button.innerText === 'Start again').click(),
    );
    await expectState(page, first);
  });

  it('give the default pair if they are mangled, and put no markup in the page', async () => {
    const page = await demo.open('Pair lab');
    const sound = await stateOf(page);
    const markup = encodeURIComponent('"><img src="data:," onerror="document.title=1">');
    for (const fields of [
      `a=${markup}&b=constructor&method=${markup}&step=${markup}&${markup}`,
      'aAt=NaN,0,0&bAt=1e300,0,0&bTurn=1,2&aSize=0&bSize=-1&zoom=0&pitch=99&step=-3',
      `%E0%A4%A&&==?#${'x'.repeat(50_000)}`,
    ]) {
      await editHash(page, `#lab?${fields}`);
      await expectState(page, sound);
      expect(await page.locator('img').count()).toBe(0);
    }
  });
});

import { describe, expect, it } from 'vitest';
import { control, numbersOf, PHONE, textOf } from '#test/browser';
import {
  centreOf,
  centreOfCaption,
  enter,
  fingersOf,
  frames,
  hold,
  pathOf,
  positionAfter,
  press,
  useDemo,
  WIDTHS,
} from '#test/demo';

const demo = useDemo();

/** A walk covers 4 units a second, and a jump rises 9² / (2 · 22). */
const [STRIDE, JUMP] = [4 / 60, 1.84];
const heightsOf = async (page, count) => (await pathOf(page, count)).map(([, y]) => y);
const apart = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));

async function expectWalkAndJump(page) {
  const start = await positionAfter(page, 60);
  await hold(page, 'ArrowLeft', 6);
  expect(apart(await positionAfter(page), start)).toBeGreaterThan(5 * STRIDE);
  const [, floor] = await positionAfter(page, 10);
  await page.keyboard.press('Space');
  expect((await positionAfter(page, 10))[1]).toBeGreaterThan(floor + 1);
}

describe.each(WIDTHS)('at $width width', ({ device }) => {
  it('walks and jumps after a click on a tab or a control, which is not worked again', async () => {
    const page = await demo.visit('', device);
    await page.evaluate(() => {
      window.worked = 0;
      for (const type of ['click', 'input'])
        document.querySelector('aside').addEventListener(type, () => window.worked++);
    });
    const state = () =>
      page.evaluate(() => [window.worked, scrollY, document.querySelector('aside').scrollTop]);
    for (const [tab, ...controls] of [
      [
        'Level',
        page.getByRole('button', { name: 'Steps' }),
        page.getByRole('checkbox'),
        page.getByRole('combobox'),
      ],
      ['2D', page.getByRole('button', { name: 'Start again' })],
      ['Sprites', page.getByRole('slider')],
    ]) {
      await enter(page, tab);
      await expectWalkAndJump(page);
      for (const each of controls) {
        await each.click();
        // This closes a list of options.
        await page.keyboard.press('Escape');
        const before = await state();
        await expectWalkAndJump(page);
        await page.keyboard.press('ArrowDown');
        await frames(page, 60);
        expect(await state()).toEqual(before);
      }
    }
  });

  it('takes a press between two frames, and holds no key that it should not', async () => {
    const page = await demo.open('2D', device);
    const start = await positionAfter(page, 30);
    await page.keyboard.press('ArrowLeft');
    const stepped = await positionAfter(page, 10);
    expect(start[0] - stepped[0]).toBeCloseTo(STRIDE, 1);
    expect(stepped[0]).toBeLessThan(start[0]);

    await page.keyboard.press('Control+KeyA');
    await page.keyboard.down('KeyD');
    const walked = await positionAfter(page);
    expect(walked).toEqual(start);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    expect(await positionAfter(page, 10)).toEqual(walked);
  });

  it('leaves a control that Tab has reached the keys that work it', async () => {
    const page = await demo.open('Sprites', device);
    const tabTo = async (locator) => {
      while (!(await locator.evaluate((each) => each === document.activeElement)))
        await page.keyboard.press('Tab');
    };
    const start = await positionAfter(page, 60);
    await tabTo(page.getByRole('slider'));
    await page.keyboard.press('ArrowRight');
    expect([await page.getByRole('slider').inputValue(), await positionAfter(page)]).toEqual(['2', start]);

    await tabTo(page.getByRole('button', { name: 'Fill it in' }));
    await hold(page, 'ArrowDown', 30);
    expect(await textOf(page, 'Pixels dug')).not.toBe('0');
    await page.keyboard.press('Space');
    expect([await positionAfter(page, 30), await textOf(page, 'Pixels dug')]).toEqual([start, '0']);
  });

  it('climbs the platformer’s ledges, drops through them, and falls at once from a ceiling', async () => {
    const page = await demo.open('2D', device);
    const [, floor] = await positionAfter(page, 30);
    for (const ledge of [1.5, 3]) {
      await page.keyboard.press('Space');
      expect((await positionAfter(page, 60))[1]).toBeCloseTo(floor + ledge, 1);
    }
    expect(await textOf(page, 'Gems')).toBe('1 of 7');

    // The platform above leaves it 0.1 to rise.
    await page.keyboard.press('Space');
    const heights = await heightsOf(page, 12);
    expect(Math.max(...heights)).toBeCloseTo(floor + 3.1, 1);
    expect(heights.at(-1)).toBeCloseTo(floor + 3, 2);

    await page.keyboard.press('ArrowDown');
    expect((await positionAfter(page, 60))[1]).toBeCloseTo(floor + 1.5, 1);
    // It crosses the hill and the floor's joints, and stops at the pillar in column 15.
    await press(page, 'Start again');
    await hold(page, 'ArrowRight', 150);
    expect(await positionAfter(page)).toEqual([15 * 0.5 - 0.3, floor]);
  });

  it('takes the level’s steps, slopes, platforms and roof', async () => {
    const page = await demo.open('Level', device);
    const [FLOOR, TERRACE] = [0.8, 2.6];
    for (const way of ['Steps', '25° slope']) {
      await press(page, way);
      expect((await positionAfter(page, 150)).slice(1)).toEqual([TERRACE, -5.5]);
    }
    await press(page, '60° slope');
    expect(Math.max(...(await heightsOf(page, 150)))).toBeLessThan(1.2);

    await press(page, 'Lift');
    const ride = (await heightsOf(page, 440)).slice(60);
    expect([Math.min(...ride), Math.max(...ride)]).toEqual([FLOOR, TERRACE].map((y) => expect.closeTo(y, 1)));
    // Half a turn takes 236 frames.
    await press(page, 'Turntable');
    expect(apart(await positionAfter(page, 30), await positionAfter(page, 236))).toBeCloseTo(2 * 0.8, 1);

    await press(page, 'Ledge');
    expect(Math.max(...(await heightsOf(page, 60)))).toBeCloseTo(FLOOR + JUMP, 1);
    expect([(await positionAfter(page))[1], await textOf(page, 'Ground')]).toEqual([2.35, '0° slope']);
    await page.keyboard.press('KeyC');
    expect((await positionAfter(page, 40))[1]).toBe(FLOOR);

    // The roof leaves it 0.6 to rise, from which a fall takes 14 frames.
    await press(page, 'Roof');
    const heights = await heightsOf(page, 24);
    expect([Math.max(...heights), heights.at(-1)]).toEqual(
      [FLOOR + 0.6, FLOOR].map((y) => expect.closeTo(y, 1)),
    );

    await page.mouse.click(...(await centreOfCaption(page, 'One-way ledge')));
    expect(await textOf(page, 'Ray pick')).toMatch(/^body 0, triangle \d+$/);
    const [x, , z] = await numbersOf(page, 'At');
    expect(await positionAfter(page, 120)).toEqual([x, FLOOR, z]);
  });
});

it.each(['Level', '2D'])('%s is played with two thumbs', async (tab) => {
  const page = await demo.open(tab, PHONE);
  const touch = await fingersOf(page);
  const [right, jump] = [await centreOf(control(page, 'Right')), await centreOf(control(page, 'Jump'))];
  const start = await positionAfter(page, 30);
  await touch('touchStart', right);
  await frames(page, 3);
  await touch('touchStart', right, jump);
  const [x, y] = await positionAfter(page, 12);
  expect([x - start[0], y - start[1]]).toEqual([15 * STRIDE, 1.36].map((each) => expect.closeTo(each, 1)));
  await touch('touchEnd');
  const landed = await positionAfter(page, 60);
  expect([landed[0], await positionAfter(page, 10)]).toEqual([x, landed]);
});

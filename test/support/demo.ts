// Drives the built demo. Its frames run only when a test asks, so no result depends on the machine's speed.
import type { Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { control, DESKTOP, eventually, PHONE, screenshot, startSite } from './browser.js';

/** For `describe.each`. */
export const WIDTHS = [
  { width: 'desktop', device: DESKTOP },
  { width: 'phone', device: PHONE },
];

/** Runs in the page. Each frame is a sixtieth of a second, and only the last of a run is painted. */
function holdFrames() {
  let waiting: FrameRequestCallback[] = [];
  let now = 0;
  let isPainted = true;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, () => void>;
  for (const name of ['clear', 'drawArraysInstanced']) {
    const paint = gl[name];
    gl[name] = function (...given) {
      if (isPainted) paint.apply(this, given);
    };
  }
  window.runFrames = (count, paints = true) => {
    while (count-- > 0) {
      isPainted = paints && count === 0;
      now += 1000 / 60;
      const due = waiting;
      waiting = [];
      for (const callback of due) callback(now);
    }
  };
}

/** Runs frames without painting them. */
export const frames = (page: Page, count = 1) =>
  page.evaluate((count) => window.runFrames!(count, false), count);

/** Polls a reading, with a few frames before each try. */
export const soon = <T>(page: Page, read: () => Promise<T>, step = 5) =>
  eventually(() => frames(page, step).then(read));

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

export const messageOf = (page: Page) => page.locator('#message').textContent();

/** Holds a key down for some frames. With none, the press falls between two. */
export async function hold(page: Page, key: string, count: number) {
  await page.keyboard.down(key);
  await frames(page, count);
  await page.keyboard.up(key);
}

/** Where the character is after each of the next frames. */
export const pathOf = (page: Page, count: number) =>
  control(page, 'Position').evaluate(
    (output: HTMLOutputElement, length) =>
      Array.from({ length }, () => {
        window.runFrames!(1, false);
        return output.value.split(', ').map(Number);
      }),
    count,
  );

export const positionAfter = async (page: Page, count = 1) => (await pathOf(page, count)).at(-1)!;

/** Gives a call that touches points of the page, with a finger for each. */
export async function fingersOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  return (type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: number[][]) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
}

export async function centreOf(locator: Locator) {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

export async function enter(page: Page, name: string) {
  await page.getByRole('link', { name, exact: true }).click();
  await page.locator('nav [aria-current]', { hasText: name }).waitFor();
  await frames(page);
}

export async function centreOfCaption(page: Page, text: string) {
  await frames(page);
  return centreOf(page.locator('#captions').getByText(text, { exact: true }));
}

/** Paints a frame, and saves the page as NAME-WIDTH.png. */
export async function photograph(page: Page, name: string) {
  await page.evaluate(() => window.runFrames!(1));
  await screenshot(page, `${name}-${page.viewportSize()!.width}`);
}

/** Serves the demo to a file's tests, each of which fails on an error in its page. */
export function useDemo() {
  let site: Awaited<ReturnType<typeof startSite>>;
  beforeAll(async () => {
    site = await startSite('apps/demo/dist');
  });
  afterAll(() => site.close());
  afterEach(async () => {
    await site.closePages();
    expect(site.errors.splice(0)).toEqual([]);
  });

  async function visit(hash: string, device = DESKTOP, ...initScripts: (() => unknown)[]) {
    const page = await site.open(hash, device, holdFrames, ...initScripts);
    await frames(page);
    return page;
  }

  return {
    /** Follows a link, such as `#lab?a=Box`. */
    visit,
    /** Opens the demo, and enters a scene by its tab. */
    async open(tab: string, device = DESKTOP, ...initScripts: (() => unknown)[]) {
      const page = await visit('', device, ...initScripts);
      await enter(page, tab);
      return page;
    },
  };
}

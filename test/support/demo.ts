// Drives the built demo. Its frames run only when a test asks, so no result depends on the machine's speed.
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { DESKTOP, eventually, PHONE, screenshot, startSite } from './browser.js';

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

export const messageOf = (page: Page) => page.getByRole('alert', { includeHidden: true }).textContent();

export async function enter(page: Page, name: string) {
  await page.getByRole('link', { name, exact: true }).click();
  await page.locator('nav [aria-current]', { hasText: name }).waitFor();
  await frames(page);
}

export async function centreOfCaption(page: Page, text: string) {
  await frames(page);
  const { x, y, width, height } = (await page
    .locator('#captions')
    .getByText(text, { exact: true })
    .boundingBox())!;
  return [x + width / 2, y + height / 2];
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

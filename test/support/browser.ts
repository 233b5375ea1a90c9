import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { preview } from 'vite';
import { expect } from 'vitest';
import { ROOT } from '../../scripts/entries.js';

declare global {
  interface Window {
    /** Only on a page whose frames the test runs. */
    runFrames?(count: number, paints?: boolean): void;
  }
}

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

/** In milliseconds. Software rendering is slow, and more so on a busy machine. */
const PATIENCE = 60_000;

/** The flags that give Chromium WebGPU, in software. */
export const WEBGPU = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'].flatMap((name) =>
    folders.map((folder) => `${folder}/${name}`),
  );
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error('Install Chromium, and put it on the PATH.');
  return found;
}

export const launchChromium = (flags: string[] = []) =>
  chromium.launch({ executablePath: findChromium(), args: ['--enable-unsafe-swiftshader', ...flags] });

/** Serves a built site under a base path on this machine, and starts a browser for it. */
export async function startSite(folder: string, flags: string[] = []) {
  const server = await preview({
    configFile: false,
    root: ROOT,
    appType: 'mpa',
    base: '/any/base/',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await launchChromium(flags);
  const errors: string[] = [];
  return {
    errors,
    async open(path: string, device = DESKTOP, ...initScripts: (() => unknown)[]) {
      const page = await browser.newPage(device);
      page.setDefaultTimeout(PATIENCE);
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('pageerror', (error) => errors.push(error.message));
      for (const script of initScripts) await page.addInitScript(script);
      await page.goto(server.resolvedUrls!.local[0] + path);
      return page;
    },
    closePages: () => Promise.all(browser.contexts().map((context) => context.close())),
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** Polls a reading until it is as expected. */
export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: PATIENCE, interval: 100 });

export const control = (page: Page, label: string) => page.locator(`[aria-label="${label}"]`);
export const textOf = (page: Page, label: string) => control(page, label).innerText();
export const numbersOf = async (page: Page, label: string) =>
  (await textOf(page, label)).split(', ').map((part) => parseFloat(part.replaceAll(',', '')));
export const numberOf = async (page: Page, label: string) => (await numbersOf(page, label))[0];

/** Counts the pixels that the next frame draws on a canvas, in all, on its edge and by hue. */
export function pixelsOf(page: Page, selector = '#view') {
  return page.locator(selector).evaluate(async (canvas: HTMLCanvasElement) => {
    // The drawing buffer is whole only just after the page's own frame callback.
    if (window.runFrames) window.runFrames(1);
    else await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')!;
    context.drawImage(canvas, 0, 0);
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const counts = { drawn: 0, atEdge: 0, coral: 0, amber: 0, teal: 0, violet: 0, white: 0 };
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] < 64) continue;
      const [r, g, b] = [data[at], data[at + 1], data[at + 2]];
      counts.drawn++;
      const [x, y] = [(at / 4) % canvas.width, Math.floor(at / 4 / canvas.width)];
      if (x % (canvas.width - 1) === 0 || y % (canvas.height - 1) === 0) counts.atEdge++;
      if (r > 1.8 * g && r > 1.5 * b) counts.coral++;
      else if (r > g && g > 1.8 * b) counts.amber++;
      else if (g > 2 * r && g > b) counts.teal++;
      else if (b > 1.6 * g && r > g) counts.violet++;
      else if (Math.min(r, g, b) > 235) counts.white++;
    }
    return counts;
  });
}

/** A point of the canvas, from shares of its width and height. */
export async function pointAt(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = (await page.locator('#view').boundingBox())!;
  return [box.x + x * box.width, box.y + y * box.height];
}

export async function drag(page: Page, [x, y]: number[], [right, down]: number[]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 3 });
  await page.mouse.up();
}

export const screenshot = (page: Page, name: string) =>
  page.screenshot({ path: `${ROOT}test/browser/screenshots/${name}.png` });

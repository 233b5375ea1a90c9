// The docs site, as `npm run docs` leaves it in site/.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { DESKTOP, eventually, PHONE, screenshot, startSite } from '#test/browser';
import { ROOT } from '../../scripts/entries.js';

const SITE = `${ROOT}site/`;
const html = new Map(
  readdirSync(SITE, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.html') && !path.startsWith('demo/'))
    .map((path) => [path, readFileSync(SITE + path, 'utf8')]),
);
const pagesLike = (pattern) => [...html.keys()].filter((path) => pattern.test(path));
const guides = pagesLike(/^documents\//);
const mainApi = pagesLike(/^(functions|classes|interfaces|variables)\/(?!_carom_core_kit)/);

const contentOf = (path) => html.get(path).match(/class="col-content">(.*)<div class="col-sidebar"/s)[1];
const textOf = (path) =>
  contentOf(path)
    .replace(/<[^>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');

describe('the pages', () => {
  it('link only to pages and sections that exist', () => {
    const broken = [...html].flatMap(([path, text]) =>
      [...text.matchAll(/<(?:a|img) [^>]*?(?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"/g)].flatMap(
        ([, file, id]) => {
          const target = file ? posix.join(posix.dirname(path), decodeURIComponent(file)) : path;
          const exists = id
            ? html.get(target)?.includes(`id="${id}"`)
            : html.has(target) || existsSync(SITE + target);
          return exists ? [] : `${path}: ${file}#${id}`;
        },
      ),
    );
    expect(broken).toEqual([]);
  });

  it('give each function, class and interface a guide and a use', () => {
    expect(mainApi.length).toBeGreaterThan(300);
    const isWhole = (path) =>
      /href="\.\.\/documents\/[^>]*>Guide: /.test(contentOf(path)) && /Example.*import /s.test(textOf(path));
    expect(mainApi.filter((path) => !isWhole(path))).toEqual([]);
  });

  it('show a 2D page with a 2D use, and with links to 2D types', () => {
    const flat = mainApi.filter((path) => path.includes('_2d.'));
    expect(flat.filter((path) => !/@carom\/(tiled|[\w/-]+\/2d)&#39;/.test(textOf(path)))).toEqual([]);
    const world = contentOf('classes/_carom_world_2d.World.html');
    expect(world).toContain('_carom_math_2d.ReadonlyPose.html');
    expect(world).not.toContain('_carom_math.ReadonlyPose.html');
  });

  it('show nothing that users never write', () => {
    const noise =
      /(World|Character|Shape)Base|BoxSet|StaticBoxes|GpuBoxTree|Inherited from|[<,] ?[23D]>|<ArrayBufferLike|NO_OPTIONS/;
    expect(mainApi.flatMap((path) => textOf(path).match(noise)?.[0].concat(` in ${path}`) ?? [])).toEqual([]);
    const withDimension = mainApi.filter((path) => contentOf(path).includes('id="dimension"'));
    expect(new Set(withDimension.map((path) => path.split('.')[1]))).toEqual(
      new Set(['BroadPhase', 'CompositeShape', 'ConvexShape', 'HalfSpace']),
    );
    expect(textOf('classes/_carom_world.World.html')).toContain('updateManifolds(): ManifoldBatch');
  });

  it('hold every example program in a guide', () => {
    const manual = guides
      .map(textOf)
      .join()
      .replace(/&\w+;|&#39;|\W/g, '');
    const folder = `${ROOT}apps/examples/src/`;
    const files = readdirSync(folder, { recursive: true }).filter((path) =>
      /^([23]d|engine).(?!.*\.test)/.test(path),
    );
    expect(files.length).toBeGreaterThan(10);
    const isIncluded = (path) => manual.includes(readFileSync(folder + path, 'utf8').replace(/\W/g, ''));
    expect(files.filter((path) => !isIncluded(path))).toEqual([]);
  });
});

/** What a newcomer types, and where the first result should lead. */
const SEARCHES = {
  cannon: /solver\.html#cannon-es$/,
  raycast: /Getting_started\.html#rays-and-sweeps$/,
  'warm start': /solver\.html#warm-starting$/,
  castRay: /_queries\.castRay\.html$/,
  createPose: /_math\.createPose\.html$/,
  'World.castRay': /_world\.World\.html#castray$/,
  '2d box': /_shapes_2d\.box\.html$/,
  tilemap: /#tile-maps$/,
  trigger: /Worlds\.html#events$/,
  tunneling: /Queries\.html#time-of-impact$/,
  'moving platform': /Characters\.html#platforms$/,
  jest: /#browsers-and-tools$/,
  capsu: /_shapes\.capsule\.html$/,
  charcter: /Characters\.html$/,
};

describe.each([
  { width: 'desktop', device: DESKTOP },
  { width: 'phone', device: PHONE },
])('at $width width', ({ width, device }) => {
  let site;
  beforeAll(async () => {
    site = await startSite('site');
  });
  afterEach(async () => {
    await site.closePages();
    expect(site.errors.splice(0)).toEqual([]);
  });
  afterAll(() => site.close());

  async function openSearch(path) {
    const page = await site.open(path, device);
    await page.getByRole('button', { name: 'Search' }).click();
    await page.locator('#tsd-search-input:focus').waitFor();
    return page;
  }
  async function type(page, query) {
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.type(query);
  }
  const results = (page) =>
    page.locator('#tsd-search-results a:first-child').evaluateAll((links) => links.map(({ href }) => href));

  it('finds the useful page first', async () => {
    const page = await openSearch('index.html');
    for (const [query, first] of Object.entries(SEARCHES)) {
      await type(page, query);
      expect((await results(page))[0], query).toMatch(first);
    }
    await type(page, 'createPose');
    expect((await results(page)).filter((url) => /createpose/i.test(url))).toHaveLength(1);
    await type(page, 'raycast');
    await screenshot(page, `site-search-${width}`);
    await type(page, '<b>zzz');
    expect(await page.locator('#tsd-search-status').innerText()).toBe('Nothing found for “<b>zzz”.');
  });

  it('opens a result by key, and one on the same page by a click', async () => {
    const page = await openSearch('classes/_carom_world.World.html');
    await type(page, 'warm start');
    await page.keyboard.press('Enter');
    await page.waitForURL(SEARCHES['warm start']);

    await page.getByRole('button', { name: 'Search' }).click();
    await type(page, 'cannon');
    await page.getByRole('option').first().click();
    await page.waitForURL(SEARCHES.cannon);
    await page.locator('#tsd-search').waitFor({ state: 'hidden' });
    await eventually(async () => (await page.locator('#cannon-es').boundingBox()).y).toBeLessThan(200);
  });

  it('leads from the home page to a guide, to the API, and back', async () => {
    const page = await site.open('index.html', device);
    const follow = async (within, name, url) => {
      await page.locator(within).getByRole('link', { name, exact: true }).first().click();
      await page.waitForURL(url);
    };
    await page.getByRole('heading', { level: 1 }).waitFor();
    await screenshot(page, `site-home-${width}`);
    if (device === PHONE) await page.getByRole('link', { name: 'Menu' }).click();
    await follow('.guides', 'Queries', /Queries\.html$/);
    await screenshot(page, `site-guide-${width}`);
    await follow('.reference', 'distance', /_queries\.distance\.html$/);
    await follow('.related', 'In 2D', /_queries_2d\.distance\.html$/);
    await screenshot(page, `site-api-${width}`);
    await follow('.related', 'Guide: Queries › Distance', /Queries\.html#distance$/);
  });

  it('never scrolls sideways', async () => {
    const page = await site.open('index.html', device);
    const [home, fits] = [page.url(), device.viewport.width];
    for (const path of ['index.html', 'modules.html', guides[0]]) {
      await page.goto(new URL(path, home).href);
      await page.getByRole('heading', { level: 1 }).waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(fits);
    }
    // Loading every page takes minutes. They differ only in their content, so each is laid out in this one.
    const paths = device === PHONE ? pagesLike(/\//) : guides;
    const widths = await page.evaluate(async (contents) => {
      const column = document.querySelector('.col-content');
      const found = [];
      for (const content of contents) {
        column.innerHTML = content;
        await Promise.all([...column.querySelectorAll('img')].map((image) => image.decode()));
        found.push(document.documentElement.scrollWidth);
      }
      return found;
    }, paths.map(contentOf));
    expect(paths.filter((_, i) => widths[i] > fits)).toEqual([]);
  });
});

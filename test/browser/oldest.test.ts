// The oldest browsers that docs/packages.md names, and the modules for a script tag.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { buildSync, transformSync } from 'esbuild';
import { expect, it } from 'vitest';
import { eventually, startSite } from '#test/browser';
import { createSandbox } from '#test/install';
import { PROGRAMS, run } from '#test/run';
import { PUBLIC_ENTRIES, ROOT } from '../../scripts/entries.js';

const OLDEST = ['chrome115', 'firefox115', 'safari16.4'];

const { folder, install } = createSandbox();

const bundle = (options) =>
  buildSync({
    bundle: true,
    format: 'esm',
    write: false,
    tsconfigRaw: {},
    nodePaths: [`${ROOT}apps/examples/node_modules`],
    ...options,
  }).outputFiles[0].text;

// The compiler's `lib` setting keeps out newer built-in functions.
it('no package or library of theirs has syntax that the oldest browsers lack', () => {
  for (const { packageName, file } of PUBLIC_ENTRIES) {
    const code = bundle({
      entryPoints: [`${ROOT}packages/${packageName}/dist/${file}.js`],
      external: ['@carom/*', 'three'],
    });
    expect(transformSync(code, { target: OLDEST }).code, packageName).toBe(transformSync(code).code);
  }
});

it.skipIf(!PROGRAMS)('the long run has its recorded hashes in the oldest Firefox, with SIMD', async () => {
  expect(await run(`${PROGRAMS}/firefox`, ['--version'])).toMatch(/ 115\./);
  const page = `<script>console.log = onerror = (body) => fetch('/', { method: 'POST', body });</script>
    <script type="module">${bundle({ entryPoints: [`${ROOT}test/release/long-run.ts`] })}</script>`;
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') server.emit('printed', await text(request));
    response.setHeader('content-type', 'text/html; charset=utf-8').end(page);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const profile = `${folder}/profile`;
  mkdirSync(profile);
  // With no names to look up, it calls nobody but the server.
  writeFileSync(`${profile}/user.js`, 'user_pref("network.dns.disabled", true);');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const firefox = spawn(`${PROGRAMS}/firefox`, ['--headless', '--profile', profile, url], {
    // It may start through a script, so the whole group of processes is ended.
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, HOME: folder },
  });
  try {
    const [printed] = await once(server, 'printed', { signal: AbortSignal.timeout(110_000) });
    expect(printed).toMatch(/^\{/);
    const hashes = JSON.parse(readFileSync(`${ROOT}test/fixtures/long-run.json`, 'utf8'));
    expect(JSON.parse(printed)).toMatchObject({ hashes, simd: true });
  } finally {
    process.kill(-firefox.pid!, 'SIGKILL');
    server.close();
    await once(firefox, 'exit');
  }
});

it("a page with no bundler runs each dimension's module, which exports all that its packages do", async () => {
  const dist = `${await install(['bundle'])}/node_modules/@carom/bundle/dist`;
  const guide = readFileSync(`${ROOT}docs/packages.md`, 'utf8');
  writeFileSync(
    `${dist}/index.html`,
    `<link rel="icon" href="data:,"><body>${guide.match(/```html(.*?)```/s)![1]}`,
  );
  const site = await startSite(dist);
  try {
    const page = await site.open('index.html');
    await eventually(() => page.locator('body').innerText()).toBe('true');
    for (const [name, dimension] of [
      ['carom', '3d'],
      ['carom-2d', '2d'],
    ]) {
      const names = await page.evaluate(`import('./${name}.js').then(Object.keys)`);
      const source = readFileSync(`${ROOT}packages/bundle/src/${dimension}/index.ts`, 'utf8');
      for (const [, specifier] of source.matchAll(/\* from '(.*)'/g)) {
        expect(names).toEqual(expect.arrayContaining(Object.keys(await import(specifier))));
      }
    }
    expect(site.errors).toEqual([]);
  } finally {
    await site.close();
  }
});

// @carom/workers from its tarball, with no configuration, under each bundler in Chromium.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { transformSync } from 'esbuild';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchChromium } from '#test/browser';
import { createSandbox, poolProgram, runProgram } from '#test/install';
import { ROOT } from '../../scripts/entries.js';

const PACKAGES = [
  'math',
  'core',
  'shapes',
  'broad-phase',
  'narrow-phase-sat',
  'narrow-phase-gjk-epa',
  'concave',
  'queries',
  'decompose',
  'workers',
];
const WEBPACK = 'webpack@5.114.4';
const LOCAL = { host: '127.0.0.1', port: 0 };
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Prints whether a mesh that is large enough to be shared out has the right bytes, and what else came of it. */
const APP = `import { serializeMesh, triangleMesh } from '@carom/concave';
  import { createPool, createPose } from '@carom/workers';
  import { lumpyTorus } from './meshes.js';
  async function main() {
    const pool = createPool({ workers: 2 });
    const torus = lumpyTorus(280_000);
    const fractions = [];
    const mesh = await pool.triangleMesh(torus, { onProgress: (fraction) => fractions.push(fraction) });
    const [found, expected] = [mesh, triangleMesh(torus)].map((shape) => new Int32Array(serializeMesh(shape)));
    const rays = new Float32Array(6 * 9000).map((_, i) => [3, 5, 0, 0, -1, 0][i % 6]);
    const hits = await pool.castRays(new Float64Array(9000), rays, mesh, createPose());
    const { partCount } = await pool.decompose({ ...lumpyTorus(72), maxHulls: 2 });
    const stop = new AbortController();
    const aborted = await pool.triangleMesh(torus, { signal: stop.signal, onProgress: () => stop.abort() }).catch((error) => error.name);
    const refused = await pool.triangleMesh({ positions: new Float32Array(9).fill(NaN) }).catch((error) => error.code);
    await pool.close();
    const isSame = expected.every((word, i) => word === found[i]);
    return { isSame, hasProgress: fractions.length > 10, hits, partCount, aborted, refused, isolated: crossOriginIsolated };
  }
  window.result = main().catch((error) => error.code + ' ' + error.message);`;

const EXPECTED = {
  isSame: true,
  hasProgress: true,
  hits: 9000,
  partCount: 2,
  aborted: 'AbortError',
  refused: 'INVALID_ARGUMENT',
  isolated: false,
};

const pageFor = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

const { install } = createSandbox();
let project;
let browser;
let vite;

beforeAll(async () => {
  [project, browser] = await Promise.all([install(PACKAGES, [WEBPACK]), launchChromium()]);
  writeFileSync(
    `${project}/meshes.js`,
    transformSync(readFileSync(`${ROOT}test/support/meshes.ts`, 'utf8'), { loader: 'ts' }).code,
  );
  writeFileSync(`${project}/app.js`, APP);
  writeFileSync(`${project}/index.html`, pageFor('/app.js'));
  vite = { root: project, configFile: false, logLevel: 'error' };
  await build(vite);
});
afterAll(() => browser.close());

async function resultFrom(server) {
  const page = await browser.newPage();
  try {
    await page.goto(server.resolvedUrls.local[0]);
    return await page.evaluate(() => window.result);
  } finally {
    await Promise.all([page.close(), server.close()]);
  }
}

const serve = (outDir, headers = {}) =>
  preview({ ...vite, build: { outDir }, preview: { ...LOCAL, headers } });

it('works in Node, which ends though the pool is left open', async () => {
  expect(await runProgram(project, 'node.js', poolProgram('@carom'))).toBe('1');
});

it("works from Vite's build", async () => {
  expect(await resultFrom(await serve('dist'))).toEqual(EXPECTED);
});

it('works in shared memory, on an isolated page', async () => {
  expect(await resultFrom(await serve('dist', ISOLATED))).toEqual({ ...EXPECTED, isolated: true });
});

it("works from Vite's dev server, which pre-bundles it", async () => {
  const server = await createServer({ ...vite, server: LOCAL });
  expect(await resultFrom(await server.listen())).toEqual(EXPECTED);
  expect(existsSync(`${project}/node_modules/.vite/deps/@carom_workers.js`)).toBe(true);
});

it('works from webpack, which has no warning', async () => {
  const webpack = promisify(createRequire(`${project}/`)('webpack'));
  const stats = await webpack({
    mode: 'production',
    context: project,
    entry: './app.js',
    output: { path: `${project}/packed` },
    performance: false,
  });
  expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
  writeFileSync(`${project}/packed/index.html`, pageFor('/main.js'));
  expect(await resultFrom(await serve('packed'))).toEqual(EXPECTED);
});

it('names the cause where a Content Security Policy forbids its workers', async () => {
  const server = await serve('dist', { 'Content-Security-Policy': "worker-src 'self'" });
  expect(await resultFrom(server)).toMatch(/^WORKER_FAILED .*worker-src blob:/);
});

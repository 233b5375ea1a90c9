import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { PUBLIC_ENTRIES, ROOT } from '../../scripts/entries.js';

/** Bundles the built packages as a user's app would. `imports` maps an entry to its names, or to `*`. */
function bundle(imports) {
  const lines = Object.entries(imports).map(([from, names]) => `export ${names} from '${from}';`);
  const { outputFiles, metafile } = buildSync({
    stdin: { contents: lines.join('\n'), resolveDir: `${ROOT}apps/examples` },
    bundle: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  return {
    bytes: gzipSync(outputFiles[0].contents, { level: 9 }).length,
    files: Object.keys(metafile.inputs),
  };
}

// Budgets catch accidents, and should not shape the code. Keep each about 15% above what it measures.
it.each([
  [
    '2D circles and polygons with SAT',
    12_400,
    {
      '@carom/shapes/2d': '{ circle, polygon }',
      '@carom/math/2d': '{ createPose }',
      '@carom/narrow-phase-sat/2d': '{ contact, createContact }',
    },
  ],
  [
    '3D GJK/EPA with boxes and spheres',
    18_800,
    {
      '@carom/shapes': '{ box, sphere }',
      '@carom/narrow-phase-gjk-epa':
        '{ intersects, contact, distance, closestPoint, containsPoint, createContact, createPairCache, createPose }',
    },
  ],
  [
    'the same with manifolds and casts',
    39_400,
    { '@carom/shapes': '{ box, sphere }', '@carom/narrow-phase-gjk-epa': '*' },
  ],
  ['the whole 3D world', 159_000, { '@carom/world': '*' }],
  ['the same with every convex shape', 181_000, { '@carom/world': '*', '@carom/shapes': '*' }],
])('%s takes at most %i bytes, minified and gzipped', async (name, budget, imports) => {
  const { bytes } = bundle(imports);
  console.log(`${name}: ${bytes} bytes`);
  expect(bytes).toBeLessThanOrEqual(budget);
});

it.each(PUBLIC_ENTRIES)('$specifier reaches no code of the other dimension', ({ specifier, file }) => {
  const other = file.startsWith('2d') ? '/3d/' : '/2d/';
  expect(bundle({ [specifier]: '*' }).files.filter((path) => path.includes(other))).toEqual([]);
});

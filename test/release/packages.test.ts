// The packed tarballs, installed outside the checkout, as a user would get them.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { build } from 'vite';
import { beforeAll, describe, expect, it } from 'vitest';
import { createSandbox, depthProgram, pairsProgram, PNPM, runProgram, THREE } from '#test/install';
import { run, runNode, runTool } from '#test/run';
import { PACKAGES, PUBLIC_ENTRIES, ROOT } from '../../scripts/entries.js';

const { folder, install, pack } = createSandbox();

beforeAll(() => pack(PACKAGES));

it('a package that is not built cannot be packed, and so not published', async () => {
  mkdirSync(`${folder}/clone/packages/math`, { recursive: true });
  for (const path of ['scripts', 'packages/math/package.json']) {
    cpSync(ROOT + path, `${folder}/clone/${path}`, { recursive: true });
  }
  writeFileSync(`${folder}/clone/package.json`, '{ "type": "module" }');
  for (const command of [['npm'], ['npx', '--yes', PNPM]]) {
    const packing = run(command[0], [...command.slice(1), 'pack'], `${folder}/clone/packages/math`);
    await expect(packing).rejects.toThrow('@carom/math is not built');
  }
});

it.each(PACKAGES)(
  '%s passes publint and are-the-types-wrong, and ships its README and maps',
  async (name) => {
    const [tarball] = await pack([name]);
    const { scripts } = JSON.parse(readFileSync(`${ROOT}packages/${name}/package.json`, 'utf8'));
    expect(scripts.prepack).toBe('node ../../scripts/check-built.js');
    await runTool('publint', ['run', '--strict', tarball]);
    await runTool('attw', [tarball, '--profile', 'esm-only']);
    const files = (await run('tar', ['-tzf', tarball])).split(/\r?\n/);
    const { file: entry } = PUBLIC_ENTRIES.find(({ packageName }) => packageName === name);
    const needed = ['README.md', 'LICENSE', `dist/${entry}.js.map`, `src/${entry}.ts`];
    expect(files).toEqual(expect.arrayContaining(needed.map((file) => `package/${file}`)));
    expect(files.filter((file) => file.includes('.test.'))).toEqual([]);
  },
);

describe('with no call to initialise, the installed packages find contacts', () => {
  let project;
  beforeAll(async () => {
    project = await install(PACKAGES, THREE);
    writeFileSync(`${project}/app.js`, depthProgram('queries', 2));
  });

  it.each([2, 3])('through import and require, in %i dimensions', async (dimension) => {
    const program = depthProgram('queries', dimension);
    expect(await runProgram(project, 'imports.js', program)).toBe('true 0.5');
    const requires = program.replace(/import (.*) from (.*);/g, 'const $1 = require($2);');
    expect(await runProgram(project, 'requires.cjs', requires)).toBe('true 0.5');
  });

  it('through esbuild and Vite', async () => {
    buildSync({
      entryPoints: [`${project}/app.js`],
      bundle: true,
      minify: true,
      outfile: `${project}/esbuilt.js`,
    });
    expect(await runNode(['esbuilt.js'], project)).toBe('true 0.5\n');
    const lib = { entry: 'app.js', formats: ['es'], fileName: 'app' };
    await build({ root: project, configFile: false, logLevel: 'error', build: { lib } });
    expect(await runNode(['dist/app.js'], project)).toBe('true 0.5\n');
  });

  it.each(['nodenext', 'preserve'])(
    'through strict tsc with module %s, which refuses to mix dimensions',
    async (module) => {
      const everyEntry = PUBLIC_ENTRIES.map(
        ({ specifier }, i) => `export * as entry${i} from '${specifier}';`,
      );
      const mixed = `import { circle } from '@carom/shapes/2d';
      import { createPose as createPose2d } from '@carom/math/2d';
      // @ts-expect-error
      export const mixShapes = () => contact(found, circle({ radius: 1 }), createPose(), shape, createPose());
      // @ts-expect-error
      export const mixPoses = () => contact(found, shape, createPose2d(), shape, createPose());
      export const sizeOf = (any: import('@carom/core').Shape | import('@carom/core/2d').Shape): number =>
        any.kind === 'convex' ? any.radius : any.kind === 'composite' ? any.partCount : any.normal.length;`;
      writeFileSync(`${project}/typed.ts`, [depthProgram('queries', 3), mixed, ...everyEntry].join('\n'));
      const strict = ['--strict', '--exactOptionalPropertyTypes', '--noUncheckedIndexedAccess'];
      await runTool('tsc', [...strict, '--module', module, '--target', 'es2022', 'typed.ts'], project);
      expect(await runNode(['typed.js'], project)).toBe('true 0.5\n');
    },
  );
});

it('broad-phase works without the rest', async () => {
  const project = await install(['math', 'core', 'broad-phase']);
  expect(await runProgram(project, 'app.js', pairsProgram('@carom'))).toBe('0,1 true');
});

it.each(['narrow-phase-sat', 'narrow-phase-gjk-epa'])('%s works with shapes alone', async (phase) => {
  const project = await install(['math', 'core', 'shapes', phase]);
  for (const dimension of [2, 3]) {
    expect(await runProgram(project, 'app.js', depthProgram(phase, dimension))).toBe('true 0.5');
  }
});

// The tarballs beside the tools that users already have, set up as docs/packages.md says.
import { writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { beforeAll, expect, it } from 'vitest';
import { createSandbox, depthProgram } from '#test/install';
import { run, runNode } from '#test/run';
import { PACKAGES, PUBLIC_ENTRIES } from '../../scripts/entries.js';

const { install } = createSandbox();

/** Their types name those of three.js or WebGPU, which ask for a newer compiler of their own accord. */
const WITH_FOREIGN_TYPES = ['three', 'gpu'];
const OURS = PACKAGES.filter((name) => !WITH_FOREIGN_TYPES.includes(name));

let project;
beforeAll(async () => {
  const tools = ['typescript@5.0.4', 'jest@30', '@babel/preset-env@7'];
  project = await install(OURS, tools);
});

it.each([
  ['3.3.0', 'vec3.fromValues(1.5, 0, 0)', 'quat.create()', 'mat4.create()'],
  ['3.4.4', 'vec3.fromValues(1.5, 0, 0)', 'quat.create()', 'mat4.create()'],
  ['4.0.0-beta.2', 'new Vec3(1.5, 0, 0)', 'new Quat()', 'new Mat4()'],
])('the types work on TypeScript 5.0, beside gl-matrix %s', async (version, position, rotation, matrix) => {
  await run('npm', ['install', '--no-audit', '--no-fund', `gl-matrix@${version}`], project);
  const entries = PUBLIC_ENTRIES.filter(({ packageName }) => OURS.includes(packageName));
  const program = `import { ${version < '4' ? 'mat4, quat, vec3' : 'Mat4, Quat, Vec3'} } from 'gl-matrix';
    import { createPose, poseFromMat4 } from '@carom/math';
    import { separate } from '@carom/queries';
    import { sphere } from '@carom/shapes';
    ${entries.map(({ specifier }, i) => `export type * as entry${i} from '${specifier}';`).join('\n')}
    const [ball, push] = [sphere({ radius: 1 }), ${position}];
    const pose = { position: ${position}, rotation: ${rotation} };
    separate(push, ball, pose, ball, poseFromMat4(createPose(), ${matrix}));
    console.log(push[0].toFixed(3));`;
  writeFileSync(`${project}/typed.ts`, program);
  const options = ['--strict', '--target', 'es2022', '--moduleResolution', 'bundler', '--types', 'gl-matrix'];
  await runNode(['node_modules/typescript/bin/tsc', ...options, 'typed.ts'], project);
  const bundling = { entryPoints: [`${project}/typed.js`], bundle: true, outfile: `${project}/bundled.js` };
  buildSync(bundling);
  expect(await runNode(['bundled.js'], project)).toBe('0.500\n');
});

it.each([
  ['as ES modules', ['--experimental-vm-modules'], {}],
  [
    'through Babel',
    [],
    {
      transform: { js$: ['babel-jest', { presets: ['@babel/preset-env'], targets: { node: 'current' } }] },
      transformIgnorePatterns: [],
    },
  ],
])('Jest imports the packages %s', async (_, flags, config) => {
  const extension = flags.length > 0 ? 'mjs' : 'cjs';
  const imports = PUBLIC_ENTRIES.filter(({ packageName }) => OURS.includes(packageName));
  const program = depthProgram('queries', 3).replace(
    /console\.log\((.*)\);/,
    "test('depth', () => expect([$1]).toEqual([true, 0.5]));",
  );
  const file = `depth.test.${extension}`;
  writeFileSync(
    `${project}/${file}`,
    [...imports.map(({ specifier }) => `import '${specifier}';`), program].join('\n'),
  );
  const settings = JSON.stringify({ ...config, testMatch: [`**/${file}`] });
  const output = await runNode(
    [...flags, 'node_modules/jest/bin/jest.js', '--json', '--config', settings],
    project,
  );
  expect(JSON.parse(output).numPassedTests).toBe(1);
});

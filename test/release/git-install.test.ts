// The last commit installs from a git URL, through the root facade, by the commands that docs/packages.md gives.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { it } from 'vitest';
import {
  createSandbox,
  depthProgram,
  pairsProgram,
  PNPM,
  poolProgram,
  runProgram,
  THREE,
} from '#test/install';
import { PROGRAMS, run, runNode, runTool, WITH_CURRENT_NODE } from '#test/run';
import { PUBLIC_ENTRIES, ROOT } from '../../scripts/entries.js';

const COMMIT = (await run('git', ['rev-parse', 'HEAD'])).trim();
const URL = `git+${pathToFileURL(ROOT)}#${COMMIT}`;
const { createProject } = createSandbox();

it.for([
  { manager: 'npm@11', args: ['install'] },
  { manager: 'npm@12', args: ['install', '--allow-git=root'], needsCurrentNode: true },
  { manager: PNPM, args: ['add', `--allow-build=carom@${URL}`] },
])('with $manager', async ({ manager, args, needsCurrentNode }, { expect, skip }) => {
  skip(Boolean(needsCurrentNode) && !PROGRAMS, 'CAROM_PROGRAMS names no current Node');
  const project = createProject();
  await run(
    'npx',
    ['--yes', manager, ...args, URL, ...THREE],
    project,
    needsCurrentNode ? WITH_CURRENT_NODE : {},
  );

  expect(await runProgram(project, 'pairs.js', pairsProgram('carom'))).toBe('0,1 true');
  expect(await runProgram(project, 'pool.js', poolProgram('carom'))).toBe('1');
  const script = "import { usesSimd } from 'carom/carom-2d.js'; console.log(usesSimd());";
  expect(await runProgram(project, 'script.js', script)).toBe('true');
  const everyEntry = PUBLIC_ENTRIES.map(({ specifier }) => `import '${specifier.slice(1)}';`);
  writeFileSync(`${project}/app.ts`, [depthProgram('queries', 3, 'carom'), ...everyEntry].join('\n'));
  await runTool('tsc', ['--strict', '--module', 'nodenext', '--target', 'es2022', 'app.ts'], project);
  expect(await runNode(['app.js'], project)).toBe('true 0.5\n');
});

// Projects outside the checkout that install the built packages, as a user's would.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll } from 'vitest';
import { ROOT } from '../../scripts/entries.js';
import { run, runNode } from './run.js';

const { packageManager, devDependencies } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));

export const PNPM: string = packageManager;

/** What `@carom/three` leaves to the app. */
export const THREE = ['three', '@types/three'].map((name) => `${name}@${devDependencies[name]}`);

/** Call it at the top of a test file. What it makes is removed after that file's tests. */
export function createSandbox() {
  const folder = mkdtempSync(`${tmpdir()}/carom-`);
  afterAll(() => rmSync(folder, { recursive: true }));

  /** Packs some packages, and returns the paths of their tarballs. */
  async function pack(names: string[]) {
    const tarball = (name: string) => `${folder}/carom-${name}.tgz`;
    const filters = names
      .filter((name) => !existsSync(tarball(name)))
      .map((name) => `--filter=@carom/${name}`);
    if (filters.length > 0)
      await run('npx', ['--yes', PNPM, ...filters, 'pack', '--out', `${folder}/%s.tgz`]);
    return names.map(tarball);
  }

  function createProject() {
    const project = mkdtempSync(`${folder}/project-`);
    writeFileSync(`${project}/package.json`, '{ "type": "module" }');
    return project;
  }

  /** Makes a project that holds only these packages of ours, and these others from npm. */
  async function install(names: string[], others: string[] = []) {
    const project = createProject();
    await run('npm', ['install', '--no-audit', '--no-fund', ...(await pack(names)), ...others], project);
    return project;
  }

  return { folder, pack, createProject, install };
}

export async function runProgram(project: string, file: string, code: string) {
  writeFileSync(`${project}/${file}`, code);
  return (await runNode([file], project)).trim();
}

/** A program that prints "true 0.5", for unit circles, or spheres, 1.5 apart. */
export function depthProgram(phase: string, dimension: number, scope = '@carom') {
  const [entry, round, position] =
    dimension === 2 ? ['/2d', 'circle', '1.5, 0'] : ['', 'sphere', '1.5, 0, 0'];
  return `import { ${round} } from '${scope}/shapes${entry}';
    import { contact, createContact, createPose } from '${scope}/${phase}${entry}';
    const [shape, found] = [${round}({ radius: 1 }), createContact()];
    console.log(contact(found, shape, createPose(), shape, createPose([${position}])), -found.distance);`;
}

/** A program that prints "0,1 true". */
export const pairsProgram = (scope: string) =>
  `import { createPairList, SpatialHash, usesSimd } from '${scope}/broad-phase/2d';
  const hash = new SpatialHash();
  hash.setAll([0, 0, 1, 1, 1, 1, 2, 2, 5, 5, 6, 6]);
  console.log([...hash.pairs(createPairList())].join(), usesSimd());`;

/** A program that prints "1", and then ends though its pool is open. */
export const poolProgram = (scope: string) =>
  `import { createPool } from '${scope}/workers';
  const pool = createPool({ workers: 2 });
  console.log((await pool.triangleMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] })).partCount);`;

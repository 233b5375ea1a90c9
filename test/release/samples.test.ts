// Every code sample of the manual, the READMEs and the API reference, and every example, compiles and runs.
// A comment after a console.log starts with what it prints.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { runNode, runTool } from '#test/run';
import { PACKAGES, ROOT } from '../../scripts/entries.js';

const EXAMPLES = `${ROOT}apps/examples`;
const FOLDER = `${EXAMPLES}/.samples/${process.pid}`;

const read = (path) => readFileSync(ROOT + path, 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(ROOT + folder, { recursive: true })
    .map((file) => `${folder}/${file}`.replaceAll('\\', '/'))
    .filter((path) => pattern.test(path));

const documents = [
  'README.md',
  ...filesIn('docs', /\.md$/),
  ...PACKAGES.flatMap((name) => [
    `packages/${name}/README.md`,
    ...filesIn(`packages/${name}/src`, /(?<!\.test)\.ts$/),
  ]),
];

const samples = documents.flatMap((path) => {
  const text = path.endsWith('.ts') ? read(path).replace(/^ *\* ?/gm, '') : read(path);
  return [...text.matchAll(/^ *```(?:ts|js|typescript|javascript)\n(.*?)^ *```/gms)].map(([, code], i) => ({
    name: `${path.replace(/\W/g, '-')}-${i + 1}`,
    title: `${path}, sample ${i + 1}`,
    code,
  }));
});

function expectPrints(output, code) {
  const lines = output.trim().split('\n').values();
  for (const [, comment] of code.matchAll(/^ *console\.log\(.*\); \/\/ (.*)$/gm)) {
    let line = lines.next().value;
    const matches = () => comment === line || [':', ',', ';'].some((mark) => comment.startsWith(line + mark));
    while (line !== undefined && !matches()) line = lines.next().value;
    expect(line, `"${comment}" among:\n${output}`).toBeDefined();
  }
}

/** Loading the packages takes far longer than a sample does, so those that leave nothing behind share one process. */
const sharesProcess = ({ code }) => !/from '(?!@carom\/)|@carom\/(gpu|workers|three)|process\./.test(code);

const RUNNER = `
import { format } from 'node:util';
const results = {};
for (const name of process.argv.slice(2)) {
  const result = (results[name] = { output: '' });
  console.log = (...values) => (result.output += format(...values) + '\\n');
  await import('./dist/' + name + '.js').catch((error) => (result.error = format(error)));
}
process.stdout.write(JSON.stringify(results));
`;

let compilerOutput = '';
let shared = {};

beforeAll(async () => {
  mkdirSync(`${FOLDER}/src`, { recursive: true });
  for (const { name, code } of samples) writeFileSync(`${FOLDER}/src/${name}.ts`, `${code}\nexport {};\n`);
  const compilerOptions = { noUnusedLocals: false, noUnusedParameters: false };
  writeFileSync(
    `${FOLDER}/tsconfig.json`,
    JSON.stringify({ extends: `${EXAMPLES}/tsconfig.json`, compilerOptions }),
  );
  await runTool('tsc', ['--project', FOLDER]).catch((error) => (compilerOutput = error.message));
  writeFileSync(`${FOLDER}/run.js`, RUNNER);
  const names = samples.filter(sharesProcess).map(({ name }) => name);
  shared = JSON.parse(await runNode([`${FOLDER}/run.js`, ...names]));
});
afterAll(() => rmSync(FOLDER, { recursive: true }));

it.concurrent.each(samples.map((sample) => [sample.title, sample]))(
  '%s compiles and runs',
  async (_, { name, code }) => {
    expect(compilerOutput.split('\n').filter((line) => line.includes(`/${name}.ts`))).toEqual([]);
    const { output, error } = shared[name] ?? { output: await runNode([`${FOLDER}/dist/${name}.js`]) };
    expect(error).toBeUndefined();
    expectPrints(output, code);
  },
);

it.concurrent.each(filesIn('apps/examples/src', /\/[23]d\/.*\.ts$/))(
  '%s prints what it says',
  async (path) => {
    expect(read(path)).toMatch(/console\.log\(.*\); \/\//);
    expectPrints(await runNode([path.replace('/src/', '/dist/').replace(/ts$/, 'js')]), read(path));
  },
);

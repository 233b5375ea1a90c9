// npm run bench -- <names or prefixes, or "all"> [--only carom,jolt] [--rivals] [--rounds 9] [--json] [--chart file.svg]
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { drawChart } from './chart.js';
import { rowsOf } from './contenders/index.js';
import { showFigures, showResult } from './report.js';
import { isRival } from './rivals.js';
import { layoutOf } from './runner/layouts.js';
import { race, twoAtOnce } from './runner/race.js';
import { judge, type Result } from './runner/rows.js';
import { STUDIES } from './studies/index.js';
import { type Figure, isMet, targetFigures } from './targets.js';
import { RACES } from './workloads.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    rivals: { type: 'boolean', default: false },
    rounds: { type: 'string', default: '9' },
    json: { type: 'boolean', default: false },
    chart: { type: 'string' },
  },
});
const print = values.json ? console.error : console.log;
const names = [...RACES.keys(), ...STUDIES.keys()];
const wanted = positionals.length > 0 ? positionals : ['world', 'pairs3d-uniform-10k', 'pairs2d-uniform-10k'];
const matches = (name: string, prefix: string): boolean => prefix === 'all' || name.startsWith(prefix);
const isWanted = ([name]: [string, unknown]): boolean => wanted.some((prefix) => matches(name, prefix));
const rounds = Number(values.rounds);

if (wanted.some((prefix) => !names.some((name) => matches(name, prefix))) || !(rounds >= 1)) {
  console.error(`Give at least one round, and "all" or the start of any of these:\n  ${names.join('\n  ')}`);
  process.exit(2);
}

const races = [...RACES].filter(isWanted);
await twoAtOnce(races, ([workload]) => layoutOf(workload));

const results: Result[] = [];
for (const [workload, { family, roundMs, slack }] of races) {
  const entries = (await rowsOf(family))
    .filter(({ name }) => values.only.split(',').some((prefix) => name.startsWith(prefix)))
    .filter(({ name }) => !values.rivals || isRival(workload, name))
    .map((row) => ({ workload, ...row }));
  const result = judge(workload, await race(entries, rounds, roundMs), slack);
  results.push(result);
  print(showResult(result));
}

const figures: Figure[] = [];
for (const [name, study] of [...STUDIES].filter(isWanted)) {
  const found = await study(rounds);
  figures.push(...found);
  if (found.length > 0) print(showFigures(name, found));
}

const leads = targetFigures(results);
if (leads.length > 0) print(showFigures('Leads over the fastest peer', leads));
const short = [...leads, ...figures].filter((figure) => !isMet(figure)).map(({ label }) => label);
print(short.length > 0 ? `Short of target: ${short.join('; ')}` : 'Every target of what ran is met.');

if (values.json) console.log(JSON.stringify({ node: process.version, results, figures }, undefined, 1));
if (values.chart) writeFileSync(values.chart, drawChart(results));
process.exitCode = short.length > 0 ? 1 : 0;

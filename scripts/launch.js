// The root scripts start here, so that a machine with only Node and npm can run them:
//   node scripts/launch.js <task> [arguments]
// It installs the workspace with the pinned pnpm, builds what the task needs, and runs it.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
/** @type {{ packageManager: string }} */
const { packageManager } = JSON.parse(readFileSync(`${root}package.json`, 'utf8'));

const INSTALL = 'install --frozen-lockfile --loglevel error';
const INSTALL_PEERS = `pnpm --dir apps/benchmarks ${INSTALL}`;
const VITEST = 'node node_modules/vitest/vitest.mjs run --project';

/** @type {(tasks: string) => string} */
const turbo = (tasks) => `turbo run ${tasks} --output-logs errors-only`;

/**
 * The commands of each task. The last is run by Node or by pnpm, with the caller's arguments.
 * @type {Record<string, string[]>}
 */
const TASKS = {
  build: [`pnpm exec ${turbo('//#compile //#declarations @carom/bundle#build')}`],
  start: [turbo('//#compile @carom/examples#build'), 'node apps/examples/dist/start/main.js'],
  test: [turbo('kernels'), `${VITEST} unit`],
  bench: [
    turbo('//#compile @carom/model-loader#build'),
    INSTALL_PEERS,
    'tsc --project apps/benchmarks --noCheck',
    'node apps/benchmarks/dist/main.js',
  ],
  demo: [turbo('//#compile @carom/model-loader#build'), 'pnpm --dir apps/demo exec vite'],
  docs: [turbo('@carom/demo#build'), 'pnpm exec typedoc'],
  lint: [
    turbo('declarations'),
    INSTALL_PEERS,
    'eslint .',
    'tsc',
    ...['model-loader', 'examples', 'demo', 'search', 'benchmarks'].map(
      (app) => `tsc --project apps/${app} --noEmit`,
    ),
    'pnpm exec prettier --check .',
  ],
  record: [turbo('//#compile //#declarations'), `${VITEST} release api-report determinism --update`],
  'test:release': [turbo('//#compile build declarations'), `${VITEST} release`],
  'test:browser': [
    turbo('//#declarations @carom/bundle#build @carom/demo#build'),
    'typedoc',
    `${VITEST} browser`,
  ],
  changeset: ['pnpm exec changeset'],
  release: [turbo('//#compile //#declarations @carom/bundle#build'), 'pnpm exec changeset publish'],
};

/**
 * Runs a program, and ends this process if it fails.
 * @type {(command: string[], stdout: 'inherit' | 2) => void}
 */
function run([program, ...args], stdout) {
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    stdio: ['inherit', stdout, 'inherit'],
    env: {
      ...process.env,
      CAROM_CWD: process.env.INIT_CWD ?? process.cwd(),
      TURBO_TELEMETRY_DISABLED: '1',
      npm_config_update_notifier: 'false',
    },
  });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

// Going through npm's own script needs no shell, on Windows too, so arguments arrive as they were typed.
const npmScript = process.env.npm_execpath ?? '';
const npm = npmScript.endsWith('npm-cli.js') ? [process.execPath, npmScript] : ['npm'];
const withPnpm = [...npm, 'exec', '--yes', '--prefer-offline', '--package', packageManager];

const [task, ...extra] = process.argv.slice(2);
const setUp = [`pnpm ${INSTALL}`, ...TASKS[task]];
const [program, ...args] = [...(setUp.pop() ?? '').split(' '), ...extra];
// Each start of npm takes a second, so set-up shares one. It talks on stderr, so that a task's output can be piped.
run([...withPnpm, '--call', setUp.join(' && ')], 2);
run(program === 'node' ? [process.execPath, ...args] : [...withPnpm, '--', program, ...args], 'inherit');

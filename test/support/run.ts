import { execFile } from 'node:child_process';
import { ROOT } from '../../scripts/entries.js';

/** Runs a program and returns what it printed. A failure throws with all its output. */
export function run(program: string, args: string[], cwd = ROOT): Promise<string> {
  // The package manager that started the tests must not steer one that a test starts.
  const entries = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_registry)|pnpm_|NODE_PATH)/.test(name),
  );
  const env = { ...Object.fromEntries(entries), NO_COLOR: '1', FORCE_COLOR: undefined };
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

/** Runs one of the workspace's own tools. */
export const runTool = (tool: string, args: string[], cwd = ROOT) =>
  run(`${ROOT}node_modules/.bin/${tool}`, args, cwd);

export const runNode = (args: string[], cwd = ROOT) => run(process.execPath, args, cwd);

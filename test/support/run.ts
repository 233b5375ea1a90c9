import { delimiter } from 'node:path';
import { execa } from 'execa';
import { ROOT } from '../../scripts/entries.js';

/** Runs a program and returns what it printed. A failure throws with all its output. */
export async function run(program: string, args: string[], cwd = ROOT, extraEnv = {}): Promise<string> {
  // The package manager that started the tests must not steer one that a test starts.
  const entries = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_registry)|pnpm_|NODE_PATH)/i.test(name),
  );
  const env = { ...Object.fromEntries(entries), NO_COLOR: '1', FORCE_COLOR: undefined, ...extraEnv };
  const options = { cwd, env, extendEnv: false, stdin: 'ignore', stripFinalNewline: false } as const;
  return (await execa(program, args, options)).stdout;
}

/** Runs one of the workspace's own tools. */
export const runTool = (tool: string, args: string[], cwd = ROOT) =>
  run(`${ROOT}node_modules/.bin/${tool}`, args, cwd);

export const runNode = (args: string[], cwd = ROOT) => run(process.execPath, args, cwd);

/** A folder with the oldest Firefox that Carom supports and a current Node, which `.ci/run` installs. */
export const PROGRAMS = process.env.CAROM_PROGRAMS;

/** The environment in which `node` is that current one. */
export const WITH_CURRENT_NODE = { PATH: `${PROGRAMS}${delimiter}${process.env.PATH}` };

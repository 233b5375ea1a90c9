// `npm install git+<url>` takes the root package, whose siblings are on no registry. So the root
// compiles them all into one `dist`, with relative imports, and offers them as `carom/shapes` and so on.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { ENTRIES, PACKAGES, ROOT } from './entries.js';

/** @type {(script: string, args: string[], cwd: string) => void} */
function runScript(script, args, cwd) {
  execFileSync(process.execPath, [`${ROOT}scripts/${script}`, ...args], { cwd, stdio: 'inherit' });
}

/** @type {(path: string) => void} */
function makeImportsRelative(path) {
  const text = readFileSync(`${ROOT}dist/${path}`, 'utf8');
  const rewritten = ENTRIES.reduce((code, { specifier, packageName, file }) => {
    const target = posix.relative(posix.dirname(path), `${packageName}/src/${file}.js`);
    return code.replace(new RegExp(`^(?! *\\*)(.*?)(['"])${specifier}\\2`, 'gm'), `$1'./${target}'`);
  }, text);
  writeFileSync(`${ROOT}dist/${path}`, rewritten);
}

/** @type {() => void} */
function buildFacade() {
  rmSync(`${ROOT}dist`, { recursive: true, force: true });
  for (const folder of PACKAGES.map((name) => `${ROOT}packages/${name}`)) {
    if (existsSync(`${folder}/assembly`)) runScript('inline-wasm.js', [], folder);
  }
  runScript('compile.js', ['tsconfig.facade.json'], ROOT);
  runScript('compile.js', ['--declarations', 'tsconfig.facade.json'], ROOT);
  for (const path of readdirSync(`${ROOT}dist`, { recursive: true, encoding: 'utf8' })) {
    if (/\.[jt]s$/.test(path)) makeImportsRelative(path.replaceAll('\\', '/'));
  }
  runScript('bundle.js', ['dist/bundle/src', 'dist'], ROOT);
}

// To install from git, npm runs `prepare` alone. pnpm runs `prepack` too, and `prepare` on every workspace install.
const isPnpm = process.env.npm_config_user_agent?.startsWith('pnpm');
if (process.env.npm_lifecycle_event === (isPnpm ? 'prepack' : 'prepare')) buildFacade();

// Each package's `prepack`, so that none is packed or published empty. It does not build, since changesets publishes
// many packages at once, and their builds would overwrite one another's files as those are being packed.
import { existsSync, readFileSync } from 'node:fs';

/** @typedef {string | { [condition: string]: Exports }} Exports */

/** @type {(target: Exports) => string[]} */
const filesOf = (target) => (typeof target === 'string' ? [target] : Object.values(target).flatMap(filesOf));

/** @type {{ name: string, exports: Exports }} */
const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const missing = filesOf(exports).find((file) => !existsSync(file));
if (missing !== undefined) {
  process.stderr.write(
    `${name} is not built: ${missing} is missing. Run "npm run build" at the root first.\n`,
  );
  process.exit(1);
}

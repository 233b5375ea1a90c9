// Joins the built packages into one minified ES module for each dimension, for a `<script type="module">`:
//   node scripts/bundle.js <folder with 3d/index and 2d/index> <output folder>
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { ROOT } from './entries.js';

const [from, to] = process.argv.slice(2);

/**
 * The licences of the libraries among a bundle's files, which must travel with their code.
 * @type {(files: string[]) => string[]}
 */
function licencesOf(files) {
  const folders = new Set(
    files.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  return [...folders].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${file === undefined ? license : readFileSync(`${folder}/${file}`, 'utf8')}`;
  });
}

for (const [dimension, name] of [
  ['3d', 'carom'],
  ['2d', 'carom-2d'],
]) {
  const outfile = `${to}/${name}.js`;
  const { metafile } = await build({
    entryPoints: [`./${from}/${dimension}/index`],
    outfile,
    bundle: true,
    minify: true,
    format: 'esm',
    metafile: true,
    // The root's settings would lead to the source, whose constants are not inlined.
    tsconfigRaw: {},
  });
  const notices = [
    `Carom\n\n${readFileSync(`${ROOT}LICENSE`, 'utf8')}`,
    ...licencesOf(Object.keys(metafile.inputs)),
  ];
  writeFileSync(outfile, `/*!\n${notices.join('\n').replaceAll('*/', '')}*/\n`, { flag: 'a' });
}

// Compiles projects in the given order, or else every package:
//   node scripts/compile.js [--declarations] [tsconfig.json …]
// It writes JavaScript with its numeric constants inlined, or the `.d.ts` files. `npm run lint` checks the types.
// One process serves all projects, since TypeScript takes longer to warm up than to read a package.
/** @import { CompilerOptions, Diagnostic, ParsedCommandLine, Program, SourceFile } from 'typescript' */
import { mkdirSync, writeFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { transform } from 'esbuild';
import { bundleWorker, WORKER_CODE_FILE } from './bundle-worker.js';
import { ENTRIES, PACKAGES, ROOT, sourceOf } from './entries.js';
import { inlineConstants } from './inline-constants.js';
import { ts } from './typescript.js';

/** @type {Map<string, SourceFile | undefined>} */
const parsed = new Map();

/** Each file's text, with its constants inlined. @type {Map<string, string>} */
const inlined = new Map();

/** @type {(diagnostics: readonly Diagnostic[]) => void} */
function failOn(diagnostics) {
  if (diagnostics.length === 0) return;
  process.stderr.write(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  process.exit(1);
}

/** @type {(project: string, overrides: CompilerOptions) => Program} */
function readProject(project, overrides) {
  const { fileNames, options, errors } = /** @type {ParsedCommandLine} */ (
    ts.getParsedCommandLineOfConfigFile(project, overrides, {
      ...ts.sys,
      onUnRecoverableConfigFileDiagnostic: (diagnostic) => failOn([diagnostic]),
    })
  );
  const host = ts.createCompilerHost(options);
  const program = ts.createProgram(fileNames, options, {
    ...host,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    getSourceFile(name, ...rest) {
      if (!parsed.has(name)) parsed.set(name, host.getSourceFile(name, ...rest));
      return parsed.get(name);
    },
  });
  failOn([...errors, ...program.getSyntacticDiagnostics()]);
  return program;
}

/** The compiler infers a typed array's buffer, but before TypeScript 5.7 those take no type argument. */
const BUFFER_ARGUMENT = /(?<=\d(?:Clamped)?Array|DataView)<ArrayBuffer(?:Like)?>/g;

/** @type {(project: string) => void} */
function writeDeclarations(project) {
  const program = readProject(project, { noCheck: true, emitDeclarationOnly: true });
  const { diagnostics } = program.emit(undefined, (path, text) => {
    mkdirSync(posix.dirname(path), { recursive: true });
    writeFileSync(path, text.replace(BUFFER_ARGUMENT, ''));
  });
  failOn(diagnostics);
}

/**
 * TypeScript finds what each name stands for, in other packages too. esbuild, which is far quicker, does the rest.
 * @type {(project: string) => Promise<void>}
 */
async function writeJavaScript(project) {
  const paths = Object.fromEntries(ENTRIES.map((entry) => [entry.specifier, [sourceOf(entry)]]));
  const program = readProject(project, { noLib: true, paths });
  const options = program.getCompilerOptions();
  const { rootDir = '', outDir = '', sourceMap, useDefineForClassFields, verbatimModuleSyntax } = options;

  /** @type {(name: string) => string} */
  function read(name) {
    const file = /** @type {SourceFile} */ (program.getSourceFile(name));
    const text = inlined.get(file.fileName) ?? inlineConstants(file, program.getTypeChecker());
    inlined.set(file.fileName, text);
    return text;
  }

  const writes = program.getRootFileNames().map(async (name) => {
    const path = outDir + name.slice(rootDir.length).replace(/\.ts$/, '.js');
    const text = name === WORKER_CODE_FILE ? await bundleWorker(read) : read(name);
    const { code, map } = await transform(text, {
      loader: 'ts',
      target: ts.ScriptTarget[options.target ?? ts.ScriptTarget.ES2022].toLowerCase(),
      charset: 'utf8',
      tsconfigRaw: { compilerOptions: { useDefineForClassFields, verbatimModuleSyntax } },
      sourcefile: posix.relative(posix.dirname(path), name),
      sourcemap: sourceMap,
      sourcesContent: false,
    });
    mkdirSync(posix.dirname(path), { recursive: true });
    writeFileSync(path, map ? `${code}//# sourceMappingURL=${posix.basename(path)}.map\n` : code);
    if (map) writeFileSync(`${path}.map`, map);
  });
  await Promise.all(writes);
}

const { values, positionals } = parseArgs({
  options: { declarations: { type: 'boolean' } },
  allowPositionals: true,
});
const write = values.declarations ? writeDeclarations : writeJavaScript;
const packages = PACKAGES.map((name) => `${ROOT}packages/${name}/tsconfig.json`);
for (const project of positionals.length > 0 ? positionals : packages) await write(resolve(project));

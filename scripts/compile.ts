// Compiles a project as `tsc` does, with the two transforms that make its output faster and smaller:
//   tsx scripts/compile.ts [tsconfig.json]
import ts from 'typescript';
import { inlineConstants } from './transforms/inline-constants.js';
import { shortenPrivateFields } from './transforms/shorten-private-fields.js';

function failOn(diagnostics: readonly ts.Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  process.stderr.write(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  process.exit(1);
}

const { fileNames, options, errors } = ts.getParsedCommandLineOfConfigFile(
  process.argv[2] ?? 'tsconfig.json',
  undefined,
  { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (diagnostic) => failOn([diagnostic]) },
) as ts.ParsedCommandLine;
const program = ts.createProgram(fileNames, options);
failOn([...errors, ...ts.getPreEmitDiagnostics(program)]);
const checker = program.getTypeChecker();
const transformers = { before: [shortenPrivateFields(checker), inlineConstants(checker)] };
failOn(program.emit(undefined, undefined, undefined, false, transformers).diagnostics);

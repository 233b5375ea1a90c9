// Asks the compiler which of Carom's exports a sample uses. A sample that passes `{ maxTime: 5 }` uses `RayOptions`,
// though it never names it.
/** @import { Declaration, Node, Program, Symbol, Type, TypeChecker } from 'typescript' */
import { ENTRIES, ROOT, sourceOf } from '../entries.js';
import { ts } from '../typescript.js';

/**
 * The exports that a sample uses, by {@link keyOf}, each with those of its members that the sample shows.
 * @typedef {Map<string, Set<string>>} Uses
 */

/**
 * A declaration's package and name, such as `core/Hit`, which are the same in both dimensions.
 * @type {(declaration: Declaration) => string}
 */
export function keyOf(declaration) {
  const [, packageName] = declaration.getSourceFile().fileName.match(/.*\/packages\/([^/]+)\/src\//) ?? [];
  return `${packageName}/${ts.getNameOfDeclaration(declaration)?.getText()}`;
}

/** @type {(type: Type | undefined) => readonly Type[]} */
const choicesOf = (type) => (type?.isUnionOrIntersection() ? type.types : type ? [type] : []);

/** @type {(file: Node, checker: TypeChecker) => Uses} */
function usesIn(file, checker) {
  /** @type {Uses} */
  const uses = new Map();

  /** @type {(declaration: Declaration | undefined, member?: string) => void} */
  function note(declaration, member) {
    if (!declaration || !ts.getNameOfDeclaration(declaration)) return;
    const members = uses.get(keyOf(declaration)) ?? new Set();
    uses.set(keyOf(declaration), member ? members.add(member) : members);
  }

  /** A member counts for its type, and for the base that declares it. @type {(owner: Type | undefined, name: string) => void} */
  function noteMember(owner, name) {
    for (const type of choicesOf(owner)) {
      const member = type.getProperty(name)?.declarations?.[0];
      if (!member) continue;
      note(type.getSymbol()?.declarations?.[0], name);
      if (ts.isInterfaceDeclaration(member.parent)) note(member.parent, name);
    }
  }

  /** @type {(symbol: Symbol | undefined) => void} */
  function noteSymbol(symbol) {
    const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
    note((isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations?.[0]);
  }

  /** @type {(type: Type | undefined) => void} */
  function noteType(type) {
    noteSymbol(type?.aliasSymbol);
    for (const choice of choicesOf(type)) noteSymbol(choice.getSymbol());
  }

  /** @type {(node: Node) => void} */
  function visit(node) {
    if (ts.isImportSpecifier(node)) noteSymbol(checker.getSymbolAtLocation(node.name));
    else if (ts.isPropertyAccessExpression(node))
      noteMember(checker.getTypeAtLocation(node.expression), node.name.text);
    else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
      noteMember(checker.getTypeAtLocation(node.parent), (node.propertyName ?? node.name).getText());
    else if (ts.isObjectLiteralExpression(node))
      for (const { name } of node.properties)
        noteMember(checker.getContextualType(node), name?.getText() ?? '');
    else if (ts.isPropertyAssignment(node)) noteType(checker.getContextualType(node.initializer));
    else if (ts.isShorthandPropertyAssignment(node)) noteType(checker.getContextualType(node.name));
    else if (ts.isCallExpression(node)) {
      noteType(checker.getTypeAtLocation(node));
      for (const argument of node.arguments) noteType(checker.getContextualType(argument));
    }
    ts.forEachChild(node, visit);
  }

  visit(file);
  return uses;
}

/**
 * Compiles the samples against the packages, whose files `packages` has already parsed.
 * @type {(samples: string[], packages: Program) => Uses[]}
 */
export function findUses(samples, packages) {
  const files = new Map(samples.map((code, i) => [`${ROOT}sample-${i}.mts`, code]));
  const paths = Object.fromEntries(ENTRIES.map((entry) => [entry.specifier, [sourceOf(entry)]]));
  const options = { ...packages.getCompilerOptions(), paths };
  const host = ts.createCompilerHost(options);
  const program = ts.createProgram([...files.keys()], options, {
    ...host,
    getSourceFile(name, target) {
      const code = files.get(name);
      if (code !== undefined) return ts.createSourceFile(name, code, target);
      return packages.getSourceFile(name) ?? host.getSourceFile(name, target);
    },
  });
  const checker = program.getTypeChecker();
  return [...files.keys()].map((name) => usesIn(/** @type {Node} */ (program.getSourceFile(name)), checker));
}

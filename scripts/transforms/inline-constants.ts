// Writes each numeric constant's value wherever it is read. V8 loads an imported constant at every use, and a
// bundler makes variables of the rest. Literals are faster in both cases, and smaller.
import ts from 'typescript';

const OPERATIONS = new Map<ts.SyntaxKind, (left: number, right: number) => number>([
  [ts.SyntaxKind.PlusToken, (left, right) => left + right],
  [ts.SyntaxKind.MinusToken, (left, right) => left - right],
  [ts.SyntaxKind.AsteriskToken, (left, right) => left * right],
  [ts.SyntaxKind.LessThanLessThanToken, (left, right) => left << right],
]);

/** The value of arithmetic on literals and on constants that are such arithmetic themselves. */
function valueOf(node: ts.Expression, checker: ts.TypeChecker): number | undefined {
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (ts.isParenthesizedExpression(node)) return valueOf(node.expression, checker);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) {
    const operand = valueOf(node.operand, checker);
    return operand ? -operand : undefined;
  }
  if (ts.isBinaryExpression(node)) {
    const [left, right] = [valueOf(node.left, checker), valueOf(node.right, checker)];
    if (left === undefined || right === undefined) return undefined;
    return OPERATIONS.get(node.operatorToken.kind)?.(left, right);
  }
  const initializer = ts.isIdentifier(node) ? initializerOf(node, checker) : undefined;
  return initializer && valueOf(initializer, checker);
}

/** What a name stands for, if it reads a `const` and does not declare it. */
function initializerOf(name: ts.Identifier, checker: ts.TypeChecker): ts.Expression | undefined {
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const declaration = symbol?.valueDeclaration;
  if (!declaration || !ts.isVariableDeclaration(declaration) || declaration.name === name) return undefined;
  return ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const ? declaration.initializer : undefined;
}

function literalFor(name: ts.Identifier, value: number): ts.Expression {
  const magnitude = ts.factory.createNumericLiteral(Math.abs(value));
  const literal = value < 0 ? ts.factory.createPrefixMinus(magnitude) : magnitude;
  ts.setSourceMapRange(literal, name);
  return ts.addSyntheticTrailingComment(literal, ts.SyntaxKind.MultiLineCommentTrivia, ` ${name.text} `);
}

export function inlineConstants(checker: ts.TypeChecker): ts.TransformerFactory<ts.SourceFile> {
  return (context) => {
    const visit = (node: ts.Node): ts.Node => {
      if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isTypeNode(node)) return node;
      if (!ts.isIdentifier(node)) return ts.visitEachChild(node, visit, context);
      if (!/^[A-Z\d_]+$/.test(node.text)) return node;
      const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
      const value = isMember ? undefined : valueOf(node, checker);
      return value === undefined ? node : literalFor(node, value);
    };
    return (file) => ts.visitEachChild(file, visit, context);
  };
}

// Gives private fields short names, which a user's minifier cannot do. Methods keep theirs, for stack traces.
import ts from 'typescript';

function isPrivateField(node: ts.Node | undefined): node is ts.PropertyDeclaration {
  return (
    !!node &&
    ts.isPropertyDeclaration(node) &&
    !!(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private)
  );
}

/** A field is named by its place in its class, and by how many classes that one extends, so none can clash. */
function shortName(field: ts.PropertyDeclaration, checker: ts.TypeChecker): string {
  let prefix = '$';
  let type: ts.Type | undefined = checker.getTypeAtLocation(field.parent);
  while (
    (type = type?.symbol.valueDeclaration && checker.getDeclaredTypeOfSymbol(type.symbol).getBaseTypes()?.[0])
  )
    prefix += '$';
  return prefix + field.parent.members.filter(isPrivateField).indexOf(field).toString(36);
}

export function shortenPrivateFields(checker: ts.TypeChecker): ts.TransformerFactory<ts.SourceFile> {
  /** The short name, as an identifier, if `name` is that of a private field of `owner`. */
  const rename = (owner: ts.Node, name: ts.Node): ts.Identifier | undefined => {
    const type = checker.getApparentType(checker.getTypeAtLocation(owner).getNonNullableType());
    const field = ts.isIdentifier(name) ? type.getProperty(name.text)?.valueDeclaration : undefined;
    return isPrivateField(field) ? ts.factory.createIdentifier(shortName(field, checker)) : undefined;
  };

  return (context) => {
    const visit = (node: ts.Node): ts.Node => {
      if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isTypeNode(node)) return node;
      const { parent } = node;
      if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
        const key = rename(parent, node.propertyName ?? node.name);
        if (key) return ts.factory.updateBindingElement(node, undefined, key, node.name, node.initializer);
      }
      if (ts.isPropertyAccessExpression(parent) && parent.name === node)
        return rename(parent.expression, node) ?? node;
      if (isPrivateField(parent) && parent.name === node) return rename(parent.parent, node) ?? node;
      return ts.visitEachChild(node, visit, context);
    };
    return (file) => ts.visitEachChild(file, visit, context);
  };
}

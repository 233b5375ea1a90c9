// Leaves out of the reference what users never write. Types that serve both dimensions take the number of axes as a
// parameter, `D`. A page is about one dimension, so it shows `Contact`, and links to the `Contact` of that dimension.
/** @import { ProjectReflection, Reflection, SomeType } from 'typedoc' */
import {
  DeclarationReflection,
  LiteralType,
  makeRecursiveVisitor,
  ReferenceType,
  ReflectionFlag,
  TypeParameterReflection,
} from 'typedoc';
import { dimensionOf, exportsOf, isInKit, twinOf } from './modules.js';

/** Whoever writes one of these states its `dimension`. Elsewhere, only Carom sets and reads that. */
const WRITTEN_BY_USERS = ['ConvexShape', 'HalfSpace', 'CompositeShape', 'BroadPhase'];

/** @type {(type: SomeType | undefined, name: string) => type is ReferenceType} */
const isNamed = (type, name) => type?.type === 'reference' && type.name === name;

/** @type {(type: SomeType) => boolean} */
const isDimension = (type) =>
  isNamed(type, 'D') || (type.type === 'literal' && typeof type.value === 'number');

/**
 * The type that a reader of this dimension would write at the top level.
 * @type {(type: SomeType, dimension: 2 | 3) => SomeType}
 */
function plainType(type, dimension) {
  if (type.type === 'conditional' && isDimension(type.checkType))
    return dimension === 3 ? type.trueType : type.falseType;
  if (type.type !== 'reference') return type;
  if (type.name === 'D') return new LiteralType(dimension);
  const [whole, omitted] = type.name === 'Omit' ? (type.typeArguments ?? []) : [];
  return omitted?.type === 'literal' && omitted.value === 'dimension' ? whole : type;
}

/** @type {(type: ReferenceType, dimension: 2 | 3, project: ProjectReflection) => void} */
function fixDimension(type, dimension, project) {
  const kept = type.typeArguments?.filter((each) => !isDimension(each) && !isNamed(each, 'ArrayBufferLike'));
  type.typeArguments = kept?.length ? kept : undefined;
  const twin = type.reflection && dimensionOf(type.reflection) !== dimension && twinOf(type.reflection);
  if (twin) Object.assign(type, ReferenceType.createResolvedReference(twin.name, twin, project));
}

/** @type {(reflection: Reflection) => void} */
function simplifyType(reflection) {
  if (!(reflection.isDeclaration() || reflection.isSignature() || reflection.isParameter())) return;
  if (!reflection.type) return;
  const dimension = dimensionOf(reflection);
  reflection.type = plainType(reflection.type, dimension);
  const reference = (/** @type {ReferenceType} */ type) => fixDimension(type, dimension, reflection.project);
  reflection.type.visit(makeRecursiveVisitor({ reference }));
}

/**
 * A default such as `NO_OPTIONS` says only that the argument may be left out.
 * @type {(reflection: Reflection) => void}
 */
function hidePrivateDefault(reflection) {
  if (!(reflection.isParameter() || reflection.isDeclaration())) return;
  if (!/^(\.\.\.|\{\}|[A-Z_]+)$/.test(reflection.defaultValue ?? '')) return;
  reflection.defaultValue = undefined;
  if (reflection.isParameter()) reflection.setFlag(ReflectionFlag.Optional);
}

/**
 * A built-in composite lists what it adds. What queries ask of it stays on the page of `CompositeShape`.
 * @type {(shape: DeclarationReflection) => DeclarationReflection[]}
 */
function compositeHooks(shape) {
  const base = shape.extendedTypes?.[0];
  if (base?.type !== 'reference' || shape.name === 'CompositeShape') return [];
  const isComposite = (/** @type {SomeType | undefined} */ type) => isNamed(type, 'CompositeShape');
  const parent = base.reflection instanceof DeclarationReflection ? base.reflection : undefined;
  if (!parent || !(isComposite(base) || parent.extendedTypes?.some(isComposite))) return [];
  shape.comment?.summary.push(
    { kind: 'text', text: '\n\nIt also has the members of a ' },
    { kind: 'inline-tag', tag: '@link', text: parent.name, target: parent },
    { kind: 'text', text: '.' },
  );
  return (shape.children ?? []).filter((member) => member.flags.isInherited);
}

/** @type {(project: ProjectReflection) => void} */
export function simplify(project) {
  for (const each of exportsOf(project)) {
    const dimension = each.getChildByName(['dimension']);
    if (dimension && !WRITTEN_BY_USERS.includes(each.name) && !isInKit(each))
      project.removeReflection(dimension);
    for (const member of compositeHooks(each)) project.removeReflection(member);
  }
  for (const reflection of Object.values(project.reflections)) {
    hidePrivateDefault(reflection);
    // On a record that users write, `readonly` is our promise not to, and no limit on them.
    if (/(Options|Definition|^__type)$/.test(reflection.parent?.name ?? ''))
      reflection.setFlag(ReflectionFlag.Readonly, false);
    // The kit serves code that is itself written once for both dimensions.
    if (isInKit(reflection)) continue;
    if (reflection instanceof TypeParameterReflection && reflection.name === 'D')
      project.removeReflection(reflection);
    else simplifyType(reflection);
  }
}

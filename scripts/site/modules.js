// Each module is named as it is imported, and knows its package and its dimension.
/** @import { DeclarationReflection, ProjectReflection, Reflection } from 'typedoc' */
import { CommentTag, ReflectionKind } from 'typedoc';
import { API } from './outline.js';

/**
 * `core/src/2d/kit` becomes `@carom/core/kit/2d`, in the group "2D".
 * @type {(project: ProjectReflection) => void}
 */
export function nameModules(project) {
  for (const module of project.children ?? []) {
    const [packageName, , dimension, file] = module.name.split('/');
    module.name = ['@carom', packageName, file, dimension].filter((part) => part && part !== '3d').join('/');
    module.comment?.blockTags.push(
      new CommentTag('@group', [{ kind: 'text', text: dimension.toUpperCase() }]),
    );
  }
}

/**
 * Lists the modules as the outline does, and apart from the guides, which have a menu of their own.
 * @type {(project: ProjectReflection) => void}
 */
export function orderModules(project) {
  const order = Object.keys(API);
  project.groups = project.groups?.filter(({ children }) => !children[0].isDocument());
  for (const { children } of project.groups ?? [])
    children.sort((a, b) => order.indexOf(entryOf(a)) - order.indexOf(entryOf(b)));
}

/** @type {(reflection: Reflection) => Reflection} */
export const moduleOf = (reflection) =>
  reflection.parent?.parent ? moduleOf(reflection.parent) : reflection;

/**
 * The entry that holds it, whatever the dimension, such as `world` or `core/kit`.
 * @type {(reflection: Reflection) => string}
 */
export const entryOf = (reflection) => moduleOf(reflection).name.replace(/^@carom\/|\/2d$/g, '');

/** @type {(reflection: Reflection) => 2 | 3} */
export const dimensionOf = (reflection) => (moduleOf(reflection).name.endsWith('/2d') ? 2 : 3);

/** The kit is for the authors of phases. All else is the main API. @type {(reflection: Reflection) => boolean} */
export const isInKit = (reflection) => entryOf(reflection) === 'core/kit';

/**
 * What has a page under a module: its exports, but not those that it passes on from another.
 * @type {(project: ProjectReflection) => DeclarationReflection[]}
 */
export const exportsOf = (project) =>
  (project.children ?? [])
    .flatMap((module) => module.children ?? [])
    .filter((child) => !child.kindOf(ReflectionKind.Reference));

/**
 * The module, export or member of the same name in the other dimension, if that has one of its own.
 * @type {(reflection: Reflection) => Reflection | undefined}
 */
export function twinOf(reflection) {
  const { name, parent } = reflection;
  const twin = parent?.isProject()
    ? parent.getChildByName([name.endsWith('/2d') ? name.slice(0, -3) : `${name}/2d`])
    : parent && twinOf(parent)?.getChildByName([name]);
  return twin?.kindOf(ReflectionKind.Reference) ? undefined : twin;
}

/** A function's comment lies on its signature. @type {(reflection: DeclarationReflection) => Reflection['comment']} */
export const commentOf = (reflection) =>
  reflection.signatures?.[0].comment ?? reflection.getSignature?.comment ?? reflection.comment;

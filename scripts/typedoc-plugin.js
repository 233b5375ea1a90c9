// Names each module as it is imported, keeps 2D and 3D apart, and puts the demo beside the manual.
import { cpSync } from 'node:fs';
import { CommentTag, Converter, JSX, ReflectionKind, Renderer } from 'typedoc';

/**
 * `core/src/2d/kit` becomes `@carom/core/kit/2d`.
 * @param {import('typedoc').Reflection} module
 * @returns {void}
 */
function nameAndGroup(module) {
  const [packageName, , dimension, file] = module.name.split('/');
  module.name = ['@carom', packageName, file, dimension].filter((part) => part && part !== '3d').join('/');
  module.comment?.blockTags.push(new CommentTag('@group', [{ kind: 'text', text: dimension.toUpperCase() }]));
}

/**
 * @param {import('typedoc').Application} app
 * @returns {void}
 */
export function load(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    project.getReflectionsByKind(ReflectionKind.Module).forEach(nameAndGroup);
  });
  app.renderer.hooks.on('sidebar.begin', (page) => {
    const link = JSX.createElement('a', { href: page.relativeURL('demo/index.html') }, 'Live demo');
    return JSX.createElement('nav', { class: 'tsd-navigation' }, link);
  });
  app.renderer.on(Renderer.EVENT_END, ({ outputDirectory }) => {
    cpSync('apps/demo/dist', `${outputDirectory}/demo`, { recursive: true });
  });
}

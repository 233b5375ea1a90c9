// Finds the section of a guide that each export links to. The links live in the outline, not in doc comments, where
// an editor's hover would show a path that leads nowhere.
/** @import { Logger, ProjectReflection, Reflection } from 'typedoc' */
/** @import { Guide, Section } from './guides.js' */
import { entryOf, exportsOf } from './modules.js';
import { API } from './outline.js';

/** @type {(project: ProjectReflection, guides: Guide[], logger: Logger) => Map<Reflection, Section>} */
export function linkToGuides(project, guides, logger) {
  const complain = (/** @type {string} */ fault) => logger.error(`scripts/site/outline.js: ${fault}.`);
  /** @type {Map<Reflection, Section>} */
  const links = new Map();

  for (const [entry, targets] of Object.entries(API)) {
    const modules = project.children?.filter((module) => entryOf(module) === entry) ?? [];
    for (const [target, names] of Object.entries(targets)) {
      const [file, anchor = ''] = target.split('#');
      const section = guides
        .find(({ name }) => name === file)
        ?.sections.find((each) => each.anchor === anchor);
      if (!section) complain(`no guide has the section ${target}`);
      for (const name of names.split(/\s+/)) {
        const found = modules.flatMap(
          (module) =>
            (name === '*' ? module.children : name === 'module' ? module : module.getChildByName(name)) ?? [],
        );
        if (found.length === 0) complain(`@carom/${entry} has no ${name}`);
        if (section) for (const reflection of found) links.set(reflection, section);
      }
    }
  }
  for (const each of exportsOf(project))
    if (!links.has(each)) complain(`${each.getFullName()} needs the section of a guide`);
  return links;
}

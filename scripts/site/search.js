// Writes the site's search: `apps/search`, bundled with an entry for each section of a guide and each name in the API.
/** @import { DeclarationReflection, ProjectReflection, Renderer, Router } from 'typedoc' */
/** @import { Entry } from '../../apps/search/src/entry.js' */
/** @import { Guide } from './guides.js' */
import { buildSync } from 'esbuild';
import { ReflectionKind } from 'typedoc';
import { ROOT } from '../entries.js';
import { parse, textOf } from './guides.js';
import { commentOf, dimensionOf, entryOf, exportsOf, moduleOf, twinOf } from './modules.js';

/** How much a match counts, by what it is. */
const WEIGHTS = { guide: 1.4, section: 1, callable: 1, method: 0.8, type: 0.6, field: 0.3 };

/** Entries that few readers import, and guides that mention everything. @type {Record<string, number>} */
const DISCOUNTS = {
  '@carom/core/kit': 0.3,
  '@carom/narrow-phase-sat': 0.6,
  '@carom/narrow-phase-gjk-epa': 0.6,
  '@carom/broad-phase': 0.8,
  'gjk-epa': 0.8,
  migrating: 0.8,
  performance: 0.6,
  contributing: 0.5,
};

/** @type {(guide: Guide, router: Router) => Entry[]} */
const guideEntries = ({ name, document, sections }, router) =>
  sections.map(({ heading, anchor, text, samples }) => ({
    title: heading,
    place: anchor ? document.name : 'Guide',
    text,
    keywords: [...new Set(samples.join(' ').match(/\w+/g))].join(' '),
    url: router.getFullUrl(document) + (anchor && `#${anchor}`),
    icon: ReflectionKind.Document,
    weight: (anchor ? WEIGHTS.section : WEIGHTS.guide) * (DISCOUNTS[name] ?? 1),
  }));

/** @type {(reflection: DeclarationReflection) => number} */
function weightOf({ kind, parent }) {
  if (parent?.kindOf(ReflectionKind.Class)) return WEIGHTS.method;
  if (parent?.kindOf(ReflectionKind.Interface)) return WEIGHTS.field;
  return kind & (ReflectionKind.Function | ReflectionKind.Class) ? WEIGHTS.callable : WEIGHTS.type;
}

/** @type {(reflection: DeclarationReflection) => string} */
const summaryOf = (reflection) => textOf(parse(commentOf(reflection)?.summary ?? []));

/** @type {(reflection: DeclarationReflection, router: Router) => Entry} */
function apiEntry(reflection, router) {
  const { name, kind, parent } = reflection;
  const twin = twinOf(reflection);
  return {
    title: name,
    owner: parent?.kindOf(ReflectionKind.Module | ReflectionKind.Project) ? undefined : parent?.name,
    place: kind === ReflectionKind.Module ? 'Module' : moduleOf(reflection).name,
    text: summaryOf(reflection),
    keywords: twin?.isDeclaration() ? summaryOf(twin) : '',
    url: router.getFullUrl(reflection),
    url2d: twin && router.getFullUrl(twin),
    icon: kind,
    weight: weightOf(reflection) * (DISCOUNTS[`@carom/${entryOf(reflection)}`] ?? 1),
  };
}

/** @type {(project: ProjectReflection, guides: Guide[], renderer: Renderer, outfile: string) => void} */
export function writeSearch(project, guides, { router }, outfile) {
  if (!router) throw new Error('The search is written while the pages are.');
  const names = exportsOf(project)
    .flatMap((each) => [each, ...(each.children ?? [])])
    .concat(project.children ?? [])
    .filter((each) => !each.kindOf(ReflectionKind.Constructor))
    // One result serves both dimensions.
    .filter((each) => dimensionOf(each) === 3 || !twinOf(each));
  const entries = [
    ...guides.flatMap((guide) => guideEntries(guide, router)),
    ...names.map((each) => apiEntry(each, router)),
  ];
  const contents = `import { attachSearch } from './dialog.js'; attachSearch(${JSON.stringify(entries)});`;
  buildSync({
    stdin: { contents, resolveDir: `${ROOT}apps/search/src` },
    bundle: true,
    minify: true,
    outfile,
  });
}

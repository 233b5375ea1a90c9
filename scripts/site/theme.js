// TypeDoc's own theme, with the guides in the sidebar, links between them and the API, and no word of inheritance.
/** @import { PageEvent, ProjectReflection, Reflection } from 'typedoc' */
/** @import { DefaultThemeRenderContext as Context } from 'typedoc' */
/** @import { Guide, Section } from './guides.js' */
import { DefaultTheme, JSX, ReflectionKind } from 'typedoc';
import { dimensionOf, isInKit, twinOf } from './modules.js';
import { GUIDES } from './outline.js';

/** @typedef {{ guides: Guide[], links: Map<Reflection, Section> }} Site */

const h = JSX.createElement;

/** @type {(context: Context, target: Reflection, text?: string) => JSX.Element} */
const linkTo = (context, target, text = target.name) =>
  h(
    'a',
    {
      href: context.urlTo(target),
      class: context.router.getFullUrl(target) === context.page.url ? 'current' : undefined,
    },
    text,
  );

/**
 * The links under a summary: to its guide, and to the same page in the other dimension.
 * @type {(context: Context, site: Site, documented: Reflection) => JSX.Element | undefined}
 */
function related(context, { links }, documented) {
  const reflection = documented.isSignature() ? documented.parent : documented;
  const section = links.get(reflection);
  const twin = reflection === context.model && twinOf(reflection);
  if (!section && !twin) return undefined;
  /** @type {(section: Section) => JSX.Element} */
  const guide = ({ document, anchor, heading }) => {
    const href = context.urlTo(document) + (anchor && `#${anchor}`);
    return h('a', { href }, `Guide: ${document.name}`, anchor && ` › ${heading}`);
  };
  return h(
    'p',
    { class: 'related' },
    section && guide(section),
    twin && linkTo(context, twin, `In ${dimensionOf(twin)}D`),
  );
}

/**
 * The way back, at the foot of a guide: the functions and classes that link to it.
 * @type {(context: Context, site: Site) => JSX.Element | undefined}
 */
function reference(context, { links }) {
  const listed = [...links.keys()].filter(
    (each) =>
      links.get(each)?.document === context.model &&
      each.kindOf(ReflectionKind.Function | ReflectionKind.Class) &&
      !isInKit(each),
  );
  const modules = [...new Set(listed.flatMap(({ parent }) => parent ?? []))];
  const rows = modules.map((module) => [
    h('dt', null, linkTo(context, module)),
    h(
      'dd',
      { class: 'related' },
      listed.filter(({ parent }) => parent === module).map((each) => linkTo(context, each)),
    ),
  ]);
  if (rows.length === 0) return undefined;
  return h('section', { class: 'reference' }, h('h2', null, 'API reference'), h('dl', null, rows));
}

/**
 * The guides are laid out in full, except beside an API page, whose own place in the sidebar should be in view.
 * @type {(context: Context, site: Site) => JSX.Element}
 */
function guideMenu(context, { guides }) {
  const groups = Object.keys(GUIDES).map((name) => [
    h('h4', null, name),
    guides.filter(({ group }) => group === name).map(({ document }) => linkTo(context, document)),
  ]);
  return h(
    'nav',
    { class: 'tsd-navigation guides' },
    h('a', { href: context.relativeURL('demo/index.html') }, 'Live demo'),
    linkTo(context, context.page.project, 'API reference'),
    h('details', { open: !context.model.isDeclaration() }, h('summary', null, 'Guides'), groups),
  );
}

/** @type {(site: Site) => typeof DefaultTheme} */
export const themeFor = (site) =>
  class extends DefaultTheme {
    /** @override @param {PageEvent<Reflection>} page */
    getRenderContext(page) {
      const context = super.getRenderContext(page);
      const { commentSummary, documentTemplate, reflectionPreview } = context;
      context.hierarchy = () => undefined;
      context.memberSources = () => h(JSX.Fragment, null);
      context.commentSummary = (each) =>
        h(JSX.Fragment, null, commentSummary(each), related(context, site, each));
      context.documentTemplate = (each) =>
        h(JSX.Fragment, null, documentTemplate(each), reference(context, site));
      // A record reads well at a glance. A page of method signatures only repeats what follows it.
      context.reflectionPreview = (each) =>
        each.isDeclaration() && each.children?.some(({ signatures }) => signatures)
          ? undefined
          : reflectionPreview(each);
      context.sidebar = () =>
        h(
          JSX.Fragment,
          null,
          guideMenu(context, site),
          h(
            'nav',
            { class: 'tsd-navigation' },
            h('ul', { class: 'tsd-small-nested-navigation', id: 'tsd-nav-container' }),
          ),
        );
      return context;
    }

    /** @override @param {ProjectReflection} project */
    buildNavigation(project) {
      // An export's icon tells its kind, so a module needs no folder for each.
      return super.buildNavigation(project).map(({ text, children: modules }) => ({
        text: `${text} API`,
        children: modules?.map((module) => ({
          ...module,
          children: module.children?.flatMap((folder) => folder.children ?? []),
        })),
      }));
    }
  };

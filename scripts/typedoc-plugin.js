// Makes the docs site out of what TypeDoc reads: the API as users write it, tied to the guides, and searchable with them.
/** @import { Application } from 'typedoc' */
import { cpSync } from 'node:fs';
import { Converter, IndexEvent, Renderer } from 'typedoc';
import { addExamples } from './site/examples.js';
import { linkToGuides } from './site/guide-links.js';
import { includeExampleFiles, readGuides } from './site/guides.js';
import { nameModules, orderModules } from './site/modules.js';
import { writeSearch } from './site/search.js';
import { simplify } from './site/simplify.js';
import { themeFor } from './site/theme.js';

/** After TypeDoc has resolved inheritance, and before it groups the members, at -100. */
const BEFORE_GROUPING = -50;

/** @type {(app: Application) => void} */
export function load(app) {
  /** @type {import('./site/theme.js').Site} */
  const site = { guides: [], links: new Map() };

  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => nameModules(project));
  app.converter.on(
    Converter.EVENT_RESOLVE_END,
    (context) => {
      simplify(context.project);
      includeExampleFiles(context.project);
      site.guides = readGuides(context.project, app);
      site.links = linkToGuides(context.project, site.guides, app.logger);
      addExamples(context, site.guides, app.logger);
    },
    BEFORE_GROUPING,
  );
  app.converter.on(Converter.EVENT_END, ({ project }) => orderModules(project));

  app.renderer.defineTheme('carom', themeFor(site));
  // Our index takes the place of TypeDoc's, which knows only names.
  app.renderer.on(IndexEvent.PREPARE_INDEX, (index) => (index.searchResults = []));
  app.renderer.on(Renderer.EVENT_END, ({ project, outputDirectory }) => {
    writeSearch(project, site.guides, app.renderer, `${outputDirectory}/assets/search.js`);
    cpSync('apps/demo/dist', `${outputDirectory}/demo`, { recursive: true });
  });
}

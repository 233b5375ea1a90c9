// Reads the guides into sections, which API pages link to and the search finds.
/** @import { Application, CommentDisplayPart, DocumentReflection, ProjectReflection } from 'typedoc' */
/** @import { Token } from 'markdown-it' */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import MarkdownIt from 'markdown-it';
import { Slugger } from 'typedoc';
import { GUIDES } from './outline.js';

/**
 * @typedef {object} Guide
 * @property {string} name Its file in `docs/`, with no extension.
 * @property {string} group
 * @property {DocumentReflection} document
 * @property {Section[]} sections The first lies under the guide's title.
 *
 * @typedef {object} Section
 * @property {DocumentReflection} document
 * @property {string} heading
 * @property {string} anchor Empty for the first.
 * @property {string} text
 * @property {string[]} samples Its blocks of TypeScript.
 */

const markdown = new MarkdownIt({ html: true });

/** @type {(parts: readonly CommentDisplayPart[]) => Token[]} */
export const parse = (parts) => markdown.parse(parts.map(({ text }) => text).join(''), {});

/** @type {(token: Token) => string} */
function plainText({ type, content, children }) {
  if (type === 'inline') return (children ?? []).map(plainText).join('');
  if (type === 'softbreak') return ' ';
  return type === 'text' || type === 'code_inline' ? content : '';
}

/** @type {(tokens: Token[]) => string} */
export const textOf = (tokens) => tokens.map(plainText).filter(Boolean).join(' ');

/** @type {(tokens: Token[]) => string[]} */
export const samplesAmong = (tokens) =>
  tokens.filter(({ type, info }) => type === 'fence' && info === 'ts').map(({ content }) => content);

/**
 * A paragraph that is only a link to a `.ts` file stays a link on GitHub, and here becomes that file's code.
 * @type {(project: ProjectReflection) => void}
 */
export function includeExampleFiles(project) {
  for (const { content } of project.documents ?? []) {
    for (let link = content.length - 1; link >= 0; link--) {
      const [part, next] = content.slice(link);
      if (part.kind !== 'relative-link' || !part.target || !part.text.endsWith('.ts')) continue;
      const start = content.findLast(
        ({ kind, text }, at) => at < link && kind === 'text' && text.includes('\n'),
      );
      if (!start || !/\n\n\[[^\]\n]*(\]\()?$/.test(start.text) || !/^\)(\n\n|\s*$)/.test(next.text)) continue;

      const code = readFileSync(project.files.resolvePath(part.target) ?? part.text, 'utf8');
      const from = content.indexOf(start) + 1;
      start.text = start.text.slice(0, start.text.lastIndexOf('['));
      next.text = next.text.slice(1);
      const text = `\`${part.text.replace(/^(\.\.\/)+/, '')}\`\n\n\`\`\`ts\n${code}\`\`\``;
      content.splice(from, link + 1 - from, { kind: 'code', text });
      link = from;
    }
  }
}

/** @type {(document: DocumentReflection, slugger: Slugger) => Section[]} */
function sectionsOf(document, slugger) {
  const tokens = parse(document.content);
  const starts = [...tokens.keys()].filter((at) => tokens[at].type === 'heading_open');
  return starts.map((start, i) => {
    const [title, ...body] = tokens.slice(start + 1, starts[i + 1]);
    const heading = plainText(title);
    const slug = slugger.slug(heading);
    return {
      document,
      heading,
      anchor: i === 0 ? '' : slug,
      text: textOf(body),
      samples: samplesAmong(body),
    };
  });
}

/** @type {(project: ProjectReflection, app: Application) => Guide[]} */
export function readGuides(project, { logger, options }) {
  const unlisted = new Map(
    project.documents?.map((each) => [basename(project.files.getReflectionPath(each) ?? '', '.md'), each]),
  );
  const guides = Object.entries(GUIDES).flatMap(([group, names]) =>
    names.map((name) => {
      const document = unlisted.get(name);
      if (!document) throw new Error(`scripts/site/outline.js lists docs/${name}.md, which does not exist.`);
      unlisted.delete(name);
      const sections = sectionsOf(document, new Slugger(options.getValue('sluggerConfiguration')));
      return { name, group, document, sections };
    }),
  );
  for (const name of unlisted.keys())
    logger.error(`Add docs/${name}.md to GUIDES in scripts/site/outline.js.`);
  return guides;
}

// An export with no `@example` of its own borrows the sample that shows the most of it in the fewest lines, from
// another comment or from a guide. So a use is written once, and `Hit` shows the one on `castRay`.
/** @import { Context, DeclarationReflection, Logger, Reflection } from 'typedoc' */
/** @import { Guide } from './guides.js' */
import { CommentTag, ReflectionKind } from 'typedoc';
import { parse, samplesAmong } from './guides.js';
import { commentOf, dimensionOf, entryOf, exportsOf, isInKit, twinOf } from './modules.js';
import { findUses, keyOf } from './uses.js';

/** @typedef {{ source: Reflection, code: string, uses: import('./uses.js').Uses }} Sample */

const MAX_LINES = 32;
const NEEDS_EXAMPLE = ReflectionKind.Function | ReflectionKind.Variable | ReflectionKind.ClassOrInterface;

/** @type {(code: string) => number} */
const linesOf = (code) => code.trim().split('\n').length;

/** @type {(reflection: DeclarationReflection) => string[]} */
const ownExamples = (reflection) =>
  commentOf(reflection)
    ?.getTags('@example')
    .flatMap(({ content }) => samplesAmong(parse(content))) ?? [];

/** @type {(context: Context, guides: Guide[]) => Sample[]} */
function gatherSamples({ project, programs }, guides) {
  const declarations = exportsOf(project).flatMap((each) => [each, ...(each.children ?? [])]);
  const sections = guides.flatMap((guide) => guide.sections);
  const found = [
    ...declarations.flatMap((source) => ownExamples(source).map((code) => ({ source, code }))),
    ...sections.flatMap(({ document, samples }) => samples.map((code) => ({ source: document, code }))),
  ].filter(({ code }) => linesOf(code) <= MAX_LINES);
  const codes = found.map(({ code }) => code);
  return findUses(codes, programs[0]).map((uses, i) => ({ ...found[i], uses }));
}

/**
 * How well a sample shows an export; 0 if it does not.
 * @type {(sample: Sample, reflection: DeclarationReflection, key: string) => number}
 */
function scoreOf({ source, code, uses }, reflection, key) {
  const members = uses.get(key);
  if (!members) return 0;
  const isSameDimension = /'@carom\/(tiled|.*\/2d)'/.test(code) === (dimensionOf(reflection) === 2);
  // A type that both dimensions share is listed under 3D, and may show a use in either.
  if (!isSameDimension && (dimensionOf(reflection) === 2 || twinOf(reflection))) return 0;
  const shown = reflection.children?.filter(({ name }) => members.has(name)).length ?? 0;
  if (shown === 0 && reflection.name.endsWith('Options')) return 0;
  const isPlain = !/@carom\/(narrow-phase|core\/kit)/.test(code);
  const isMaker = entryOf(source) === entryOf(reflection) && !source.kindOf(ReflectionKind.Interface);
  const merits = [isSameDimension, isPlain, isMaker].filter(Boolean).length;
  return ((0.1 + shown) * (1 + merits) ** 2) / linesOf(code);
}

/** @type {(context: Context, guides: Guide[], logger: Logger) => void} */
export function addExamples(context, guides, logger) {
  const samples = gatherSamples(context, guides);
  for (const reflection of exportsOf(context.project)) {
    const declaration = context.getSymbolFromReflection(reflection)?.declarations?.[0];
    if (!declaration || ownExamples(reflection).length > 0) continue;
    const key = keyOf(declaration);
    const scores = samples.map((sample) => scoreOf(sample, reflection, key));
    const best = Math.max(...scores);
    if (best > 0) {
      const { source, code } = samples[scores.indexOf(best)];
      commentOf(reflection)?.blockTags.push(
        new CommentTag('@example', [
          { kind: 'code', text: `\`\`\`ts\n${code}\`\`\`` },
          { kind: 'text', text: '\n\nFrom ' },
          { kind: 'inline-tag', tag: '@link', text: source.name, target: source },
          { kind: 'text', text: '.' },
        ]),
      );
    } else if (reflection.kindOf(NEEDS_EXAMPLE) && !isInKit(reflection)) {
      logger.error(`${reflection.getFullName()} needs an @example, since no short sample uses it.`);
    }
  }
}

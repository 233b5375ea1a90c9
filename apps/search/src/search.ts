import MiniSearch, { type SearchOptions } from 'minisearch';
import { stemmer } from 'stemmer';
import type { Entry } from './entry.js';
import { joinedPairs, keyOf, phrasingsOf, wordsOf } from './words.js';

const FIELD_BOOSTS = { title: 4, owner: 1, place: 1, text: 1, keywords: 0.3 };
const WHOLE_TITLE_BOOST = 3;
/** Stems alone cannot tell "Tiled" from "tile", nor `castRay` from `castRays`. */
const SAME_SPELLING_BOOST = 1.6;

const MAX_RESULTS = 12;
/** A name that many classes and packages share would otherwise fill the list. */
const MAX_NAMESAKES = 3;

const AS_TYPED: SearchOptions = { prefix: (_, i, words) => i === words.length - 1 };
const MISTYPED: SearchOptions = { fields: ['title'], fuzzy: (word) => word.length > 5 && 0.35 };

export interface Result {
  readonly entry: Entry;
  /** The stems that it matched. */
  readonly terms: string[];
  readonly score: number;
}

function titleBoost({ title, owner }: Entry, query: string): number {
  const isWhole = [title, `${owner ?? ''} ${title}`].map(keyOf).includes(keyOf(query));
  const isSpelledAlike = wordsOf(query).every((word) => wordsOf(title).includes(word));
  return (isWhole ? WHOLE_TITLE_BOOST : 1) * (isSpelledAlike ? SAME_SPELLING_BOOST : 1);
}

/** Takes the best, but none that only repeats a better one, as an inherited member does. */
function bestOf(results: Result[]): Result[] {
  const best: Result[] = [];
  for (const result of results.sort((a, b) => b.score - a.score)) {
    const { title, text } = result.entry;
    const namesakes = best.filter(({ entry }) => entry.title === title);
    if (namesakes.length < MAX_NAMESAKES && namesakes.every(({ entry }) => entry.text !== text))
      best.push(result);
    if (best.length === MAX_RESULTS) break;
  }
  return best;
}

function in2d(result: Result): Result {
  const { url2d, place } = result.entry;
  if (!url2d) return result;
  return { ...result, entry: { ...result.entry, url: url2d, url2d: undefined, place: `${place}/2d` } };
}

/** Ranks the entries that have every word of a query. Words count for more side by side, and most as a whole title. */
export class Search {
  private readonly entries: readonly Entry[];
  private readonly index = new MiniSearch<Entry & { id: number }>({
    fields: Object.keys(FIELD_BOOSTS),
    tokenize(text) {
      const words = wordsOf(text);
      return [...words, ...joinedPairs(words)];
    },
    processTerm: (word) => stemmer(word),
    searchOptions: { boost: FIELD_BOOSTS, tokenize: wordsOf, combineWith: 'AND' },
  });

  constructor(entries: readonly Entry[]) {
    this.entries = entries;
    this.index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  }

  find(query: string): Result[] {
    // "2D box" asks for a box, and for its page in 2D.
    const topic = query.replace(/\b[23]d\b/gi, '').trim() || query;
    const found = [...phrasingsOf(topic)].flatMap((phrasing) => this.score(phrasing, AS_TYPED));
    const best = bestOf(found.length > 0 ? found : this.score(topic, MISTYPED));
    return /\b2d\b/i.test(query) ? best.map(in2d) : best;
  }

  private score(query: string, options: SearchOptions): Result[] {
    const phrases = this.index.search(joinedPairs(wordsOf(query)).join(' '), { combineWith: 'OR' });
    const bonuses = new Map(phrases.map(({ id, score }) => [id, score]));
    return this.index.search(query, options).map(({ id, score, terms }) => {
      const entry = this.entries[id];
      return {
        entry,
        terms,
        score: (score + (bonuses.get(id) ?? 0)) * entry.weight * titleBoost(entry, query),
      };
    });
  }
}

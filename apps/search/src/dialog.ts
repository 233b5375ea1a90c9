// Fills TypeDoc's search dialog. TypeDoc still opens and closes it, and moves among the results by key.
import type { Entry } from './entry.js';
import { type Result, Search } from './search.js';

const WORDS_BEFORE_MATCH = 4;
const EXCERPT_LENGTH = 160;

function element(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function iconOf({ icon }: Entry): Node {
  const holder = element('span', {
    innerHTML: `<svg class="tsd-kind-icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-${icon}"/></svg>`,
  });
  return holder.children[0];
}

/** The text from just before its first match. */
function excerptOf({ entry, terms }: Result): string {
  const words = entry.text.split(' ');
  const match = words.findIndex((word) => terms.some((term) => word.toLowerCase().includes(term)));
  const start = match > 2 * WORDS_BEFORE_MATCH ? match - WORDS_BEFORE_MATCH : 0;
  return (start > 0 ? '… ' : '') + words.slice(start).join(' ').slice(0, EXCERPT_LENGTH);
}

function rowOf(result: Result, rank: number): HTMLElement {
  const { title, owner, place, url, url2d } = result.entry;
  const link = (path: string, ...children: (Node | string)[]): HTMLElement =>
    element('a', { href: document.documentElement.dataset.base + path, tabIndex: -1 }, ...children);
  const text = element(
    'span',
    { className: 'text' },
    element('b', {}, owner ? `${owner}.${title}` : title),
    ' ',
    element('span', { className: 'parent' }, place),
    element('small', {}, excerptOf(result)),
  );
  const row = element('li', { id: `result-${rank}` }, link(url, iconOf(result.entry), text));
  row.setAttribute('role', 'option');
  row.setAttribute('aria-selected', String(rank === 0));
  if (url2d) row.append(link(url2d, 'In 2D'));
  return row;
}

function attach(entries: readonly Entry[]): void {
  const [dialog, input, list, status] = ['', '-input', '-results', '-status'].map((part) =>
    document.getElementById(`tsd-search${part}`),
  );
  if (!(dialog instanceof HTMLDialogElement && input instanceof HTMLInputElement && list && status))
    throw new Error("TypeDoc's search dialog has changed.");

  // Most visits never search, so the index waits until the dialog opens.
  let built: Search | undefined;
  const search = (): Search => (built ??= new Search(entries));
  const show = (): void => {
    const query = input.value.trim();
    const rows = query ? search().find(query).map(rowOf) : [];
    list.replaceChildren(...rows);
    status.replaceChildren(query && rows.length === 0 ? `Nothing found for “${query}”.` : '');
    input.setAttribute('aria-activedescendant', rows[0]?.id ?? '');
  };
  input.addEventListener('focus', () => setTimeout(search));
  input.addEventListener('input', show);
  // A result on the page that is open loads nothing, and would stay hidden behind the dialog.
  list.addEventListener('click', () => dialog.dispatchEvent(new Event('cancel')));
  show();
}

export function attachSearch(entries: readonly Entry[]): void {
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', () => attach(entries));
  else attach(entries);
}

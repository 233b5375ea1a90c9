// An ordered sequence that is cut and joined in O(log n): a treap (Seidel and Aragon 1996). It holds the edges that a
// sweep line meets, whose order has no fixed key.

/** Undefined is the empty sequence. Cutting or joining one uses it up. */
export type Sequence<T> = Node<T> | undefined;

interface Node<T> {
  readonly item: T;
  readonly priority: number;
  before: Sequence<T>;
  after: Sequence<T>;
}

let seed = 1;

/** A sequence of one item. The priorities shape the tree, and have no effect on any result. */
export function single<T>(item: T): Sequence<T> {
  seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
  return { item, priority: seed >>> 2, before: undefined, after: undefined };
}

export function join<T>(first: Sequence<T>, second: Sequence<T>): Sequence<T> {
  if (first === undefined || second === undefined) return first ?? second;
  if (first.priority > second.priority) {
    first.after = join(first.after, second);
    return first;
  }
  second.before = join(first, second.before);
  return second;
}

/** Cuts a sequence into the items that pass a test, which must come first, and the rest. */
export function cut<T>(node: Sequence<T>, isEarly: (item: T) => boolean): [Sequence<T>, Sequence<T>] {
  if (node === undefined) return [undefined, undefined];
  const staysEarly = isEarly(node.item);
  const halves = cut(staysEarly ? node.after : node.before, isEarly);
  if (staysEarly) node.after = halves[0];
  else node.before = halves[1];
  halves[staysEarly ? 0 : 1] = node;
  return halves;
}

export function firstOf<T>(node: Sequence<T>): T | undefined {
  return node?.before ? firstOf(node.before) : node?.item;
}

export function lastOf<T>(node: Sequence<T>): T | undefined {
  return node?.after ? lastOf(node.after) : node?.item;
}

export function itemsOf<T>(node: Sequence<T>, items: T[] = []): T[] {
  if (node === undefined) return items;
  itemsOf(node.before, items).push(node.item);
  return itemsOf(node.after, items);
}

/** What the search can find: a section of a guide, or a name in the API. */
export interface Entry {
  readonly title: string;
  /** The class or interface of a member. */
  readonly owner?: string | undefined;
  /** Its guide or module. */
  readonly place: string;
  readonly text: string;
  /** More words that find it: those of its samples, or of its page in 2D. */
  readonly keywords: string;
  /** From the root of the site. */
  readonly url: string;
  /** The page of the same name in 2D. */
  readonly url2d?: string | undefined;
  /** One of TypeDoc's. */
  readonly icon: number;
  /** How much a match counts, about 1 at most. */
  readonly weight: number;
}

/** A post as one row of the page shows it. */
export interface Reading {
  id: string;
  text: string;
  /** The handle, where the site has such. */
  author?: string;
  /** The name that the feed shows beside the handle. */
  authorName?: string;
  /** Link cards, quotes, polls and image descriptions. */
  context: string[];
  /** The addresses that it shares, in its text or as cards. */
  links: string[];
  url?: string;
  createdAt?: string;
  /** The page draws a thread line to the post above, or below. */
  repliesToAbove?: boolean;
  repliedToBelow?: boolean;
}

/** A row that the site has not filled in. It may turn out to be anything, a private message too. */
export const PLACEHOLDER = "placeholder";

/** The place that the open sidebar takes from the page, in pixels. */
export interface Dock {
  side: "left" | "right";
  width: number;
  /** What is left for the site. */
  room: number;
}

export interface Look {
  accent: { light: string; dark: string };
  /** Matches when the site is dark. Used if the page has no background colour to go by. */
  dark: string;
  /** The height of a bar across the top of the window, which the sidebar stays under. */
  topBar?: number;
  /** The width of a fixed rail on the left, which the sidebar stays beside. */
  leftRail?: number;
  /** Style rules of its own. A row that we hide matches [data-m3=hidden]. */
  styles?: string;
  /** Style rules that fit the site into the room beside the sidebar. */
  makeRoom?(dock: Dock): string;
}

export interface Site {
  name: string;
  /** Where it always runs. */
  hosts: string[];
  /** Identifies the site's software on any other host. */
  signature: string;
  /** Pages of private messages, where nothing is read. */
  privatePaths: RegExp;

  /** Matches each row of a feed, or something in it from which `rowOf` finds the row. */
  rows: string;
  rowOf?(match: HTMLElement): HTMLElement | null;
  /** Undefined for a row that is no public post: an advert, a suggestion, a direct message. */
  read(row: HTMLElement): Reading | typeof PLACEHOLDER | undefined;
  /** Identifies a row even while it is a placeholder. */
  rowKey?(row: HTMLElement): string | undefined;
  /** What to hide, where that is not the row itself. */
  body?(row: HTMLElement): HTMLElement;

  /** Matches each list of posts, where a page may hold several. */
  columns?: string;
  /**
   * Tells feeds apart, from visit to visit and in any layout: the address, a space, and more.
   * Undefined means "the same as before".
   */
  feedKey?(column: Element, address: string): string | undefined;
  /** Only the rows near the viewport are in the page. */
  recycles?: boolean;
  /** The site's own button for the next batch. */
  moreButton?: string;
  /** What the site's own j and k keys give the focus to, in each row. */
  focusable?: string;

  look: Look;
}

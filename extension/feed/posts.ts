import type { Post } from "../backend/contract";
import type { Column, PageRow } from "../content/scanner";
import { PLACEHOLDER, type Reading } from "../sites/site";
import type { ReadingHistory } from "./history";

/** A feed forgets its earliest posts beyond this, which bounds memory and each request. */
const MAX_POSTS = 2000;
const MAX_PARENT_TEXT = 1500;
const MAX_AUTHOR = 200;
const FEWEST_WITHOUT_TEXT = 4;

// The backend's limits.
export const MAX_TEXT = 100_000;
const MAX_LINKS = 20;
const MAX_LINK = 2000;
/** At three bytes each, these leave room in a body of 16 MB. */
const MAX_REQUEST_CHARACTERS = 4_000_000;

/** A post that was gathered. It lives in this tab's memory, and nowhere else. */
export interface Entry {
  reading: Reading;
  /** Stands for the post in storage. */
  fingerprint: string;
  /** Rises in the order of gathering. */
  number: number;
  parentId?: string;
  /** The first post of the conversation that this one is shown and hidden with. */
  rootId?: string;
  /** Rises whenever what the backend would be told of it changes. */
  edition: number;
  isRead: boolean;
  /** Read, and not just now: a post must not vanish from under the user's eyes. */
  isDone: boolean;
}

/** Works something out once for each state of a post. */
export function perReading<T>(compute: (reading: Reading) => T): (entry: Entry) => T {
  const known = new WeakMap<Reading, T>();
  return ({ reading }) => {
    const value = known.get(reading) ?? compute(reading);
    known.set(reading, value);
    return value;
  };
}

const cut = (text: string, length: number) => text.slice(0, length).toWellFormed();

export function toPost({ reading, parentId }: Entry, parentText?: string): Post {
  const links = [...new Set(reading.links)].slice(0, MAX_LINKS);
  return {
    id: reading.id,
    text: reading.text,
    author: cut(reading.author ?? "", MAX_AUTHOR) || undefined,
    context: [...reading.context, parentText].filter(Boolean).join("\n") || undefined,
    links: links.length ? links.map((link) => cut(link, MAX_LINK)) : undefined,
    reply_to: parentId,
  };
}

/** Texts go whole if one request can hold them. Otherwise the longest are cut. */
function withinLimits(posts: Post[]): Post[] {
  const lengths = posts.flatMap(({ text, context = "" }) => [text.length, context.length]);
  const sizeAt = (most: number) => lengths.reduce((sum, one) => sum + Math.min(one, most), 0);
  let most = MAX_TEXT;
  while (sizeAt(most) > MAX_REQUEST_CHARACTERS) most /= 2;
  return posts.map((post) => ({
    ...post,
    text: cut(post.text, most),
    context: post.context && cut(post.context, most),
  }));
}

/** The posts of one feed, including those that the site has since removed from the page. */
export class Posts {
  readonly byId = new Map<string, Entry>();
  /** As the feed has them: the site also adds posts at the top. */
  inOrder: Entry[] = [];
  /** How many were ever gathered. */
  total = 0;
  /** Rises whenever what the backend would be told changes. */
  revision = 0;
  /** The post that a thread page is about. */
  openedId?: string;
  /** The post furthest down the feed that has been in the page. */
  furthestId?: string;
  private taken = new WeakMap<Reading, Entry>();
  /** What placeholders held when they were last filled in: a post's id, or null for no post. */
  private idsByRowKey = new Map<string, string | null>();

  constructor(private history: Pick<ReadingHistory, "fingerprint" | "hasRead">) {}

  /** A run of posts with no text at all means that the site has moved its text. */
  get areReadable(): boolean {
    const entries = [...this.byId.values()];
    const hasWords = ({ reading }: Entry) => reading.text || reading.context.some(Boolean);
    return entries.length > 0 && (entries.length < FEWEST_WITHOUT_TEXT || entries.some(hasWords));
  }

  entryOf({ reading, key }: PageRow): Entry | undefined {
    const id = reading === PLACEHOLDER ? key && this.idsByRowKey.get(key) : reading?.id;
    return id ? this.byId.get(id) : undefined;
  }

  /** The post in a row that the site has kept for longer than the feed has. */
  forgottenIn(row: PageRow): Entry | undefined {
    const { reading } = row;
    return typeof reading === "object" && !this.entryOf(row) ? this.taken.get(reading) : undefined;
  }

  entriesOf(ids: string[]): Entry[] {
    return ids.flatMap((id) => this.byId.get(id) ?? []);
  }

  /** Whether the site has yet to show what the row holds. */
  isUnfilled({ reading, key }: PageRow): boolean {
    return reading === PLACEHOLDER && !(key && this.idsByRowKey.has(key));
  }

  /** Returns the posts that it did not have. */
  take({ rows, key: feedKey }: Column): Entry[] {
    const [feedPath] = feedKey.split(/[? ]/);
    const totalBefore = this.total;
    for (const { reading, key } of rows) {
      if (reading === PLACEHOLDER) continue;
      if (key && (reading || !this.idsByRowKey.has(key)))
        this.idsByRowKey.set(key, reading?.id ?? null);
      if (!reading || this.taken.has(reading)) continue;
      this.taken.set(reading, this.add(reading));
      if (URL.parse(reading.url ?? "")?.pathname === feedPath) this.openedId = reading.id;
    }
    const entries = rows.flatMap((row) => this.entryOf(row) ?? []);
    this.linkReplies(entries);
    const last = entries.at(-1);
    if (last && last.number >= totalBefore) this.furthestId = last.reading.id;
    forgetEarliest(this.byId, MAX_POSTS);
    forgetEarliest(this.idsByRowKey, 2 * MAX_POSTS);
    const added = new Set(entries.filter(({ number }) => number >= totalBefore));
    if (added.size) this.putInOrder(entries, added);
    return [...added];
  }

  /** A reply goes with its parent's words, which help to find its topic. */
  toOrganize(): Post[] {
    const posts = [...this.byId.values()].map((entry) => {
      const parent = entry.parentId ? this.byId.get(entry.parentId) : undefined;
      return toPost(entry, parent?.reading.text.slice(0, MAX_PARENT_TEXT));
    });
    return withinLimits(posts);
  }

  /** A post is matched on its own words alone. */
  toMatch(entries: Iterable<Entry> = this.byId.values()): Post[] {
    return withinLimits([...entries].map((entry) => toPost(entry)));
  }

  private add(reading: Reading): Entry {
    const known = this.byId.get(reading.id);
    if (!known) {
      const fingerprint = this.history.fingerprint(reading.id);
      const isRead = this.history.hasRead(fingerprint);
      const entry = {
        reading,
        fingerprint,
        number: this.total++,
        edition: 0,
        isRead,
        isDone: isRead,
      };
      this.byId.set(reading.id, entry);
      this.revision++;
      return entry;
    }
    if (JSON.stringify(known.reading) !== JSON.stringify(reading)) {
      // A warning was opened or closed, a long post unfolded, or a card arrived.
      known.reading = reading;
      this.touch(known);
    }
    return known;
  }

  /** Each new post goes after the one above it in the page. */
  private putInOrder(inPage: Entry[], added: Set<Entry>): void {
    const firstKnown = inPage.find((entry) => !added.has(entry));
    let at = firstKnown ? Math.max(this.inOrder.indexOf(firstKnown), 0) : 0;
    let above: Entry | undefined;
    for (const entry of new Set(inPage)) {
      if (added.has(entry)) {
        if (above && !added.has(above)) at = this.inOrder.indexOf(above) + 1;
        this.inOrder.splice(at++, 0, entry);
      }
      above = entry;
    }
    this.inOrder = this.inOrder.filter((entry) => this.byId.get(entry.reading.id) === entry);
  }

  private linkReplies(entries: Entry[]): void {
    const opened = this.openedId ? this.byId.get(this.openedId) : undefined;
    let above: Entry | undefined;
    for (const entry of entries) {
      let parent: Entry | undefined;
      if (above && (entry.reading.repliesToAbove || above.reading.repliedToBelow)) {
        parent = above;
        entry.rootId = above.rootId ?? above.reading.id;
      } else if (opened && entry.number > opened.number) {
        // Not bound to it, or a thread could be filtered only as a whole.
        parent = opened;
      }
      if (parent && parent !== entry && !entry.parentId) {
        entry.parentId = parent.reading.id;
        this.touch(entry);
      }
      above = entry;
    }
  }

  private touch(entry: Entry): void {
    entry.edition++;
    this.revision++;
  }
}

export function forgetEarliest(map: Map<string, unknown>, limit: number): void {
  for (const key of map.keys()) {
    if (map.size <= limit) return;
    map.delete(key);
  }
}

import type { Topic } from "../backend/contract";
import type { Column } from "../content/scanner";
import { Feed, type Wishes } from "../feed/feed";
import { Matcher } from "../feed/matcher";
import { Posts } from "../feed/posts";
import type { Reading } from "../sites/site";
import type { Amendment } from "../storage/corrections";

export const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => `${first + index}`);

export function column(posts: (string | Partial<Reading>)[]): Column {
  const rows = posts.map((post) => ({
    reading: {
      text: "Words",
      context: [],
      links: [],
      ...(typeof post === "string" ? { id: post } : post),
    },
  }));
  return { key: "/home", rows } as unknown as Column;
}

export function topic(label: string, post_ids: string[], more: Partial<Topic> = {}): Topic {
  const blank = { wikipedia: null, headline: "", subtopics: [], reasons: {} };
  return { id: `id of ${label}`, label, post_ids, kind: "subject", ...blank, ...more };
}

/** A feed whose posts' fingerprints are their ids. */
export class SampleFeed extends Feed {
  constructor(
    posts: (string | Partial<Reading>)[],
    readonly asked: Wishes = {
      mutes: new Matcher(),
      follows: new Matcher(),
      corrections: [],
      hidesRead: false,
    },
  ) {
    super(new Posts({ fingerprint: (id) => id, hasRead: () => false }), asked);
    this.posts.take(column(posts));
  }

  answer(...topics: Topic[]): this {
    const grouped = new Set(topics.flatMap(({ post_ids }) => post_ids));
    const ungrouped = [...this.posts.byId.keys()].filter((id) => !grouped.has(id));
    this.posts.revision++;
    this.nextRequest(() => ({ method: "auto", knowledge: 0 }))?.accept({
      topics,
      ungrouped,
      copies: [],
      notices: [],
    });
    this.rearrange();
    return this;
  }

  correct(...amendments: Amendment[]): this {
    this.asked.corrections.push(...amendments.map((one) => ({ ...one, id: "", made: Date.now() })));
    this.rearrange();
    return this;
  }

  select(id: string): this {
    this.selection = new Set([id]);
    this.rearrange();
    return this;
  }

  /** Such as "Sport 5 (Chess 2)". */
  get outline(): string[] {
    return this.arrangement.topics.map(({ label, entries, stories }) =>
      [
        `${label} ${entries.length}`,
        ...stories.map((one) => `(${one.label} ${one.entries.length})`),
      ].join(" "),
    );
  }

  get chosenIds(): string[] {
    return [...(this.chosen ?? [])].map(({ reading }) => reading.id);
  }
}

/** Rows for where posts come from: the most shared links, and the loudest authors. */

import { type Entry, perReading } from "./posts";
import { makeTopic, type ShownTopic } from "./shown-topic";

type Origin = Pick<ShownTopic, "id" | "kind" | "label">;

const MOST_ROWS = { link: 5, author: 3 };
const FEWEST_SHARES = 2;
const LOUD_FROM_POSTS = 5;
const LOUD_FROM_SHARE = 0.1;
const MAX_EXCERPT = 140;
const TRACKING = /^(utm_.*|fbclid|gclid|igshid|si|smid|ref|ref_src|cmp|mc_[ce]id)$/i;

/** The same for every form of an address. A bare domain, all that X's cards give, is no page. */
export function pageOf(link: string): string | undefined {
  const url = URL.parse(link);
  if (!url) return undefined;
  const query = new URLSearchParams([...url.searchParams].filter(([key]) => !TRACKING.test(key)));
  const page = url.pathname.replace(/\/+$/, "") + (query.size ? `?${query}` : "");
  return page ? url.host.replace(/^www\./, "") + page : undefined;
}

const makeOrigin = (kind: Origin["kind"], label: string) => ({
  id: `${kind} ${label}`,
  kind,
  label,
});

export const originsOf = perReading(({ author, links }): Origin[] => {
  const pages = new Set(links.flatMap((link) => pageOf(link) ?? []));
  return [
    ...(author ? [makeOrigin("author", author)] : []),
    ...[...pages].map((page) => makeOrigin("link", page)),
  ];
});

/** A row that is selected stays, whatever overtakes it. */
export function originRows(entries: Entry[], selection: ReadonlySet<string>): ShownTopic[] {
  const rows = new Map<string, ShownTopic>();
  for (const entry of entries) {
    for (const origin of originsOf(entry)) {
      const row = rows.get(origin.id) ?? makeTopic(origin);
      rows.set(row.id, row);
      row.entries.push(entry);
    }
  }
  const loud = Math.max(LOUD_FROM_POSTS, LOUD_FROM_SHARE * entries.length);
  const isNotable = ({ kind, entries: { length } }: ShownTopic) =>
    kind === "link" ? length >= FEWEST_SHARES : length >= loud && length < entries.length;
  const largestFirst = [...rows.values()].sort((a, b) => b.entries.length - a.entries.length);
  return (["link", "author"] as const).flatMap((kind) =>
    largestFirst
      .filter((row) => row.kind === kind && (isNotable(row) || selection.has(row.id)))
      .filter((row, rank) => rank < MOST_ROWS[kind] || selection.has(row.id))
      .map((row) => ({ ...row, headline: captionOf(row) })),
  );
}

function captionOf({ kind, entries: [first] }: ShownTopic): string {
  const { authorName = "", text = "", context = [] } = first?.reading ?? {};
  if (kind === "author") return authorName;
  const words = text.replace(/https?:\/\/\S+/g, "").trim() || context.join(" ");
  return words.slice(0, MAX_EXCERPT).toWellFormed();
}

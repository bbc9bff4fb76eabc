import { type Entry, perReading } from "./posts";
import type { ShownTopic } from "./shown-topic";

/** Letters that Unicode does not split into a plain one and an accent. */
const PLAIN: Record<string, string> = {
  ß: "ss",
  ς: "σ",
  ı: "i",
  ø: "o",
  ł: "l",
  đ: "d",
  æ: "ae",
  œ: "oe",
};

export const simplify = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\p{Diacritic}'’]/gu, "")
    .toLowerCase()
    .replace(/\P{ASCII}/gu, (letter) => PLAIN[letter] ?? letter);

const searchable = perReading(({ text, author, authorName, context, links }) =>
  simplify([text, author, authorName, ...context, ...links].join(" ")),
);

/** The posts that hold every word of the query, in themselves or in the name of one of their rows. */
export function search(entries: Entry[], rows: Iterable<ShownTopic>, query: string): Set<Entry> {
  const named = [...rows].filter(({ kind }) => kind !== "rest");
  let found = entries;
  for (const word of simplify(query.trim()).split(/\s+/)) {
    const byName = new Set(
      named.flatMap(({ label, entries }) => (simplify(label).includes(word) ? entries : [])),
    );
    found = found.filter((entry) => byName.has(entry) || searchable(entry).includes(word));
  }
  return new Set(found);
}

import type { Arrangement } from "./arrangement";

const simplify = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/\p{Diacritic}/gu, "")
    .toLowerCase();

/** The topics and posts that hold every word of the query. */
export function search({ topics, topicOf }: Arrangement, query: string) {
  const words = simplify(query.trim()).split(/\s+/);
  const matches = (...parts: (string | undefined)[]) => {
    const text = simplify(parts.join(" "));
    return words.every((word) => text.includes(word));
  };
  const entries = new Set(
    [...topicOf.keys()].filter(({ reading }) =>
      matches(reading.text, reading.author, ...reading.context),
    ),
  );
  const fitting = topics.filter(
    ({ label, sources, entries: own }) =>
      matches(label, ...sources.flatMap((source) => source.other_labels)) ||
      own.some((entry) => entries.has(entry)),
  );
  return { entries, topics: new Set(fitting) };
}

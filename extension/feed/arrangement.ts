import type { Overview, Topic } from "../backend/contract";
import type { Corrected } from "./correcting";
import { type Entry, perReading, type Posts } from "./posts";
import { makeTopic, type ShownTopic, withSubtopics } from "./shown-topic";
import { simplify } from "./search";

const EVERYTHING_ELSE = "everything else";
const HEADLINE_OPENING = 24;

export interface Arrangement {
  /** Largest first, with copies counting once. "Everything else" comes last, if there are topics for it to differ from. */
  topics: ShownTopic[];
  /** Each row, also under the ids of the topics that were merged into it. */
  rows: Map<string, ShownTopic>;
  /** For each post that is listed: its topic, and then its story if it has one. */
  topicsOf: Map<Entry, ShownTopic[]>;
}

interface Exclusions {
  isMuted: (entry: Entry) => boolean;
  isPutAway: (entry: Entry) => boolean;
}

export function arrange(
  posts: Posts,
  overview: Overview,
  corrected: Corrected,
  { isMuted, isPutAway }: Exclusions,
): Arrangement {
  const rest = makeTopic({ id: EVERYTHING_ELSE, kind: "rest", label: "Everything else" });
  const { rows, pathOf } = outline(overview.topics, corrected);
  const placed = new Map(overview.ungrouped.map((id) => [id, [rest]]));
  for (const { id, post_ids } of overview.topics.flatMap((topic) => [topic, ...topic.subtopics])) {
    const path = pathOf(id);
    for (const postId of post_ids) placed.set(postId, path);
  }

  // A conversation stays together, in the topic of its earliest post that has one.
  const conversations = new Map<string, ShownTopic[] | undefined>();
  for (const [id, { rootId }] of posts.byId) {
    if (!rootId) continue;
    const known = conversations.get(rootId) ?? placed.get(rootId);
    conversations.set(rootId, known && known[0] !== rest ? known : (placed.get(id) ?? known));
  }

  const isRemoved = (entry?: Entry) => entry && corrected.removed.has(entry.fingerprint);
  const topicsOf = new Map<Entry, ShownTopic[]>();
  for (const [id, entry] of posts.byId) {
    const root = entry.rootId ?? id;
    const isOut = isRemoved(entry) || isRemoved(posts.byId.get(root));
    const path = isOut ? [rest] : (conversations.get(root) ?? placed.get(id));
    if (!path) continue;
    const isHidden = isMuted(entry) || isPutAway(entry);
    for (const topic of path) topic[isHidden ? "hidden" : "entries"].push(entry);
    if (!isHidden) topicsOf.set(entry, path);
  }

  const copiesOf = copySets(overview);
  const largestFirst = (topics: Iterable<ShownTopic | undefined>) =>
    [...new Set(topics)]
      .flatMap((topic) => (topic ? { topic, size: new Set(topic.entries.map(copiesOf)).size } : []))
      .sort((a, b) => b.size - a.size)
      .map(({ topic }) => topic);
  const filled = [...rows.keys()].map(pathOf).filter((path) => path.at(-1)?.entries.length);
  const topics = largestFirst(filled.map(([topic]) => topic));
  for (const [topic, paths] of Map.groupBy(filled, ([first]) => first))
    if (topic) topic.stories = largestFirst(paths.map(([, story]) => story));

  const isWithheld = (entry: Entry) => isMuted(entry) || Boolean(isRemoved(entry));
  for (const [id, row] of rows) {
    if (!row.entries.length) rows.delete(id);
    row.headline = row.sources.find((one) => mayQuote(one, posts, isWithheld))?.headline ?? "";
  }
  if (topics.length && rest.entries.length) {
    topics.push(rest);
    rows.set(rest.id, rest);
  }
  return { topics, rows, topicsOf };
}

/** The rows, still without posts. A merge may put a topic into a story, or a story into a topic. */
function outline(topics: Topic[], { names, hostOf }: Corrected) {
  const rows = new Map<string, ShownTopic>();
  for (const source of withSubtopics(topics)) {
    const { id, label } = hostOf(source);
    const row = rows.get(id) ?? makeTopic({ id, label, kind: "topic" });
    row.label = names.get(id) ?? label;
    row.sources[id === source.id ? "unshift" : "push"](source);
    rows.set(id, row).set(source.id, row);
  }
  const parents = new Map(
    topics.flatMap((topic) => topic.subtopics.map(({ id }) => [id, rows.get(topic.id)])),
  );
  function pathOf(id: string): ShownTopic[] {
    const upwards = new Set<ShownTopic>();
    let row = rows.get(id);
    for (; row && !upwards.has(row); row = parents.get(row.id)) upwards.add(row);
    const [own, ...above] = upwards;
    // Merges that make a row its own ancestor leave it at the top.
    const top = row ?? above.at(-1);
    return [...new Set([top, own])].filter((step) => step !== undefined);
  }
  return { rows, pathOf };
}

const letters = (text: string) => simplify(text).replace(/[^\p{L}\p{N}]/gu, "");
const lettersIn = perReading(({ text, context }) => letters([text, ...context].join("")));

/** A headline is one post's words, so it must not be those of a post that the user put aside. */
function mayQuote(topic: Topic, posts: Posts, isWithheld: (entry: Entry) => boolean): boolean {
  if (!topic.headline) return false;
  const entries = posts.entriesOf(topic.post_ids);
  if (!entries.some(isWithheld)) return true;
  const opening = letters(topic.headline).slice(0, HEADLINE_OPENING);
  const quoted = entries.filter((entry) => lettersIn(entry).includes(opening));
  return quoted.length > 0 && !quoted.some(isWithheld);
}

/** Gives one and the same object for all the posts that are copies of each other. */
export function copySets({ copies }: Overview): (entry: Entry) => object {
  const sets = new Map(copies.flatMap((ids) => ids.map((id) => [id, ids] as const)));
  return (entry) => sets.get(entry.reading.id) ?? entry;
}

import type { Overview, Topic } from "../backend/contract";
import type { Corrections } from "./corrections";
import type { Entry, Posts } from "./posts";

export const EVERYTHING_ELSE = "everything else";

/** A row of the sidebar: a topic as the user sees it, after corrections and mutes. */
export interface ShownTopic {
  id: string;
  label: string;
  entries: Entry[];
  /** The backend's topics that it stands for, its own first. */
  sources: Topic[];
}

export interface Arrangement {
  /** Largest first, with copies counting once. "Everything else" comes last, if there are topics for it to differ from. */
  topics: ShownTopic[];
  topicOf: Map<Entry, ShownTopic>;
}

export function arrange(
  posts: Posts,
  overview: Overview,
  { names, merges, removed }: Corrections,
  isMuted: (entry: Entry) => boolean,
): Arrangement {
  const rest: ShownTopic = {
    id: EVERYTHING_ELSE,
    label: "Everything else",
    entries: [],
    sources: [],
  };
  const topics = new Map<string, ShownTopic>();
  for (const { id, label } of overview.topics) {
    if (!merges.has(id))
      topics.set(id, { id, label: names.get(id) ?? label, entries: [], sources: [] });
  }

  const placed = new Map(overview.ungrouped.map((id) => [id, rest]));
  const ownFirst = overview.topics.toSorted((a, b) => +merges.has(a.id) - +merges.has(b.id));
  for (const source of ownFirst) {
    const topic = topics.get(merges.get(source.id) ?? source.id) ?? rest;
    topic.sources.push(source);
    for (const id of source.post_ids) placed.set(id, topic);
  }

  // A conversation stays together, in the topic of its earliest post that has one.
  const conversations = new Map<string, ShownTopic | undefined>();
  for (const [id, { rootId }] of posts.byId) {
    if (!rootId) continue;
    const known = conversations.get(rootId) ?? placed.get(rootId);
    conversations.set(rootId, known && known !== rest ? known : (placed.get(id) ?? known));
  }

  const topicOf = new Map<Entry, ShownTopic>();
  for (const [id, entry] of posts.byId) {
    const root = entry.rootId ?? id;
    const topic =
      removed.has(id) || removed.has(root) ? rest : (conversations.get(root) ?? placed.get(id));
    if (!topic || isMuted(entry)) continue;
    topic.entries.push(entry);
    topicOf.set(entry, topic);
  }

  const copiesOf = copySets(overview);

  const filled = [...topics.values()]
    .map((topic) => ({ topic, size: new Set(topic.entries.map(copiesOf)).size }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .map(({ topic }) => topic);
  return { topics: filled.length && rest.entries.length ? [...filled, rest] : filled, topicOf };
}

/** Gives one and the same object for all the posts that are copies of each other. */
export function copySets({ copies }: Overview): (entry: Entry) => object {
  const sets = new Map(copies.flatMap((ids) => ids.map((id) => [id, ids] as const)));
  return (entry) => sets.get(entry.reading.id) ?? entry;
}

export function reasonsFor(topic: ShownTopic, { reading }: Entry): string[] {
  return topic.sources.flatMap(
    ({ reasons }) => (Object.hasOwn(reasons, reading.id) && reasons[reading.id]) || [],
  );
}

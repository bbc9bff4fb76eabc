/** Finds, in each new answer, the topics that the user corrected. */

import type { Topic } from "../backend/contract";
import type { Correction, TopicTrace } from "../storage/corrections";
import { heirOf } from "./heirs";
import type { Entry, Posts } from "./posts";
import { labelKey, type ShownTopic, withSubtopics } from "./shown-topic";

const MAX_TRACED_POSTS = 100;
// A topic that has grown more than this under another label is a wider one.
const MOST_GROWTH = 4;

type Host = Pick<Topic, "id" | "label">;

export interface Corrected {
  /** By a topic's id. */
  names: Map<string, string>;
  /** What a topic was merged into, or else itself. That may be absent from this answer. */
  hostOf: (topic: Host) => Host;
  /** Fingerprints of the posts that were taken out of their topics. */
  removed: Set<string>;
}

export function traceOf({ id, givenLabel, sources }: ShownTopic, posts: Posts): TopicTrace {
  const own = sources.find((source) => source.id === id);
  const earliest = posts.entriesOf(own?.post_ids ?? []).sort((a, b) => a.number - b.number);
  return {
    label: givenLabel,
    posts: earliest.slice(0, MAX_TRACED_POSTS).map(({ fingerprint }) => fingerprint),
  };
}

export function applyCorrections(list: Correction[], topics: Topic[], posts: Posts): Corrected {
  const find = finder(withSubtopics(topics), posts);
  const names = new Map<string, string>();
  const namedByLabel = new Set<string>();
  const merges = new Map<string, Host>();
  const removed = new Set<string>();
  const hostOf = (topic: Host): Host => {
    const into = merges.get(topic.id);
    return into ? hostOf(into) : topic;
  };
  for (const correction of list) {
    if (correction.kind === "remove") {
      for (const post of correction.topic.posts) removed.add(post);
    } else if (correction.kind === "merge") {
      const [from, into] = [hostOf(find(correction.topic)), hostOf(find(correction.into))];
      if (from.id !== into.id) merges.set(from.id, into);
    } else {
      const { id, label } = find(correction.topic);
      const isByLabel = labelKey(label) === labelKey(correction.topic.label);
      if (isByLabel || !namedByLabel.has(id)) names.set(id, correction.name);
      if (isByLabel) namedByLabel.add(id);
    }
  }
  return { names, hostOf, removed };
}

function finder(topics: Topic[], posts: Posts): (trace: TopicTrace) => Host {
  let byFingerprint: Map<string, Entry> | undefined;
  return ({ label, posts: traced }) => {
    byFingerprint ??= new Map([...posts.byId.values()].map((entry) => [entry.fingerprint, entry]));
    const entries = traced.flatMap((post) => byFingerprint?.get(post) ?? []);
    const mayGrow = ({ post_ids }: Topic, shared: number) =>
      entries.length >= MAX_TRACED_POSTS || post_ids.length <= MOST_GROWTH * shared;
    const heir = heirOf({ label, entries, mayGrow }, topics, posts);
    return heir ?? { id: `absent ${labelKey(label)}`, label };
  };
}

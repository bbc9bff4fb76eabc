import type { Topic } from "../backend/contract";
import { isHandle, makeSubject, type SavedSubject } from "../storage/subjects";
import type { Entry } from "./posts";

/** A row of the sidebar, as the user sees it after corrections and mutes. */
export interface ShownTopic {
  id: string;
  /** A story is a topic within another. A follow is a followed subject that is no topic here. */
  kind: "topic" | "rest" | "follow" | "link" | "author";
  label: string;
  /** Its label before any renaming. */
  givenLabel: string;
  headline: string;
  entries: Entry[];
  /** The posts that it would also list, were they not muted or put away. */
  hidden: Entry[];
  /** The backend's topics that it stands for, its own first. */
  sources: Topic[];
  stories: ShownTopic[];
  followId?: string;
}

export function makeTopic(parts: Pick<ShownTopic, "id" | "kind" | "label">): ShownTopic {
  const lists = { entries: [], hidden: [], sources: [], stories: [] };
  return { ...parts, ...lists, givenLabel: parts.label, headline: "" };
}

export function withSubtopics(topics: Topic[]): Topic[] {
  return [...topics, ...topics.flatMap(({ subtopics }) => subtopics)];
}

export const labelKey = (label: string) => label.toLowerCase();

/** Whether it can be muted and followed. */
export const isSubject = ({ kind, label }: Pick<ShownTopic, "kind" | "label">) =>
  kind === "topic" || (kind === "author" && isHandle(label));

/** The article of a story, or of a name within the label, is only background and is far wider. */
function namesOf({ kind, label, wikipedia }: Topic): string[] {
  const title = wikipedia?.title ?? label;
  return kind === "story" || labelKey(label).includes(labelKey(title)) ? [label] : [label, title];
}

/** It is matched by the backend's names, whatever the user calls it. */
export function subjectOf(topic: ShownTopic): SavedSubject {
  const { kind, label, givenLabel, sources, entries, hidden } = topic;
  // An author's later posts are found by the handle, so none of today's need be stored.
  if (kind === "author") return makeSubject({ name: label, hints: [] });
  return makeSubject({
    name: givenLabel,
    alias: label,
    hints: sources.flatMap(namesOf).filter((name) => name !== givenLabel),
    members: [...entries, ...hidden].map(({ fingerprint }) => fingerprint),
  });
}

export function reasonsFor(topic: ShownTopic, { reading }: Entry): string[] {
  const reasons = topic.sources.flatMap(
    ({ reasons }) => (Object.hasOwn(reasons, reading.id) && reasons[reading.id]) || [],
  );
  return [...new Set(reasons)];
}

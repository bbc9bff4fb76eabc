import { titleOf } from "../storage/subjects";
import type { Arrangement } from "./arrangement";
import type { Matcher } from "./matcher";
import { labelKey, makeTopic, type ShownTopic } from "./shown-topic";

/** Begins the id of a followed subject's row. */
export const FOLLOW_PREFIX = "follow ";

/** Puts a row first for each followed subject: the topic of that name, or else one of its own. */
export function pinFollowed(arrangement: Arrangement, follows: Matcher): void {
  if (!follows.isInUse) return;
  const { topics, rows, topicsOf } = arrangement;
  const catches = [...topicsOf.keys()].flatMap((entry) =>
    follows.catches(entry).map(({ subject }) => ({ subject, entry })),
  );
  const caught = Map.groupBy(catches, ({ subject }) => subject);
  const pinned: ShownTopic[] = [];
  for (const subject of follows.subjects.values()) {
    const id = FOLLOW_PREFIX + subject.id;
    const row =
      topics.find(
        ({ kind, givenLabel, followId }) =>
          kind === "topic" && !followId && labelKey(givenLabel) === labelKey(subject.name),
      ) ?? makeTopic({ id, kind: "follow", label: titleOf(subject) });
    const entries = new Set([
      ...row.entries,
      ...(caught.get(subject) ?? []).map((one) => one.entry),
    ]);
    row.entries = [...entries].sort((a, b) => a.number - b.number);
    row.followId = subject.id;
    rows.set(id, row);
    pinned.push(row);
  }
  arrangement.topics = [...new Set([...pinned, ...topics])];
}

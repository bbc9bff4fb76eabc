import { DAY_MS, stored } from "./stored";
import { KEPT_DAYS } from "./visits";

/** A topic as it is known again on another day: by the backend's label, or else by its posts. */
export interface TopicTrace {
  label: string;
  /** Fingerprints. */
  posts: string[];
}

export type Amendment =
  | { kind: "rename"; topic: TopicTrace; name: string }
  | { kind: "merge"; topic: TopicTrace; into: TopicTrace }
  /** Here the trace has just the posts that were taken out. */
  | { kind: "remove"; topic: TopicTrace };

/** What the user put right. Those made at one stroke share an id. */
export type Correction = Amendment & { id: string; made: number };

export const MAX_CORRECTIONS = 500;

export const corrections = stored<{ corrections: Correction[] }>("corrections", {
  corrections: [],
});

/** Names and merges last. What is known of single posts goes when their read marks do. */
export function unexpired(list: Correction[]): Correction[] {
  const bare = ({ label }: TopicTrace) => ({ label, posts: [] });
  return list
    .flatMap((one) => {
      if (Date.now() - one.made < KEPT_DAYS * DAY_MS) return one;
      if (one.kind === "remove") return [];
      return { ...one, topic: bare(one.topic), ...("into" in one && { into: bare(one.into) }) };
    })
    .slice(-MAX_CORRECTIONS);
}

export function addCorrections(added: Correction[], isKept: boolean): Promise<void> {
  return corrections.update(
    (saved) => ({ corrections: unexpired([...saved.corrections, ...added]) }),
    isKept,
  );
}

export function takeBack(id: string, isKept = true): Promise<void> {
  return corrections.update(
    (saved) => ({ corrections: saved.corrections.filter((one) => one.id !== id) }),
    isKept,
  );
}

import type { Topic } from "../backend/contract";
import type { Entry, Posts } from "./posts";
import { labelKey } from "./shown-topic";

/** A topic that the user selected or corrected, in an earlier answer. */
interface Forerunner {
  label: string;
  entries: Entry[];
  /** Whether its heir may have grown by posts that were gathered after these. */
  mayGrow?: (heir: Topic, shared: number) => boolean;
}

const FEWEST_SHARED = 2;
const LEAST_LIKENESS = 2 / 3;

/**
 * The topic that carries on an earlier one: that with its label, or else that which is mostly its
 * posts. An id is no guide, for a wider topic may have taken it.
 */
export function heirOf(earlier: Forerunner, topics: Topic[], posts: Posts): Topic | undefined {
  const key = labelKey(earlier.label);
  const namesakes = topics.filter(({ label }) => labelKey(label) === key);
  if (namesakes.length === 1 || earlier.entries.length < FEWEST_SHARED) return namesakes[0];
  const own = new Set(earlier.entries);
  const latest = Math.max(...earlier.entries.map(({ number }) => number));
  const candidates = namesakes.length ? namesakes : topics;
  const likenesses = candidates.map((topic) => {
    const all = posts.entriesOf(topic.post_ids);
    const shared = all.filter((entry) => own.has(entry)).length;
    const counted = earlier.mayGrow?.(topic, shared)
      ? all.filter(({ number }) => number <= latest)
      : all;
    return shared / (counted.length + own.size - shared);
  });
  const best = Math.max(...likenesses);
  if (!namesakes.length && best < LEAST_LIKENESS) return undefined;
  return candidates[likenesses.indexOf(best)];
}

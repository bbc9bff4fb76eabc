import type { Topic } from "../backend/contract";

/** What the user put right. It is applied to every answer, so it holds as posts arrive. */
export interface Corrections {
  names: ReadonlyMap<string, string>;
  /** From a topic's id to the id of the topic that it was merged into. */
  merges: ReadonlyMap<string, string>;
  /** Posts that were taken out of their topic. */
  removed: ReadonlySet<string>;
}

export const NO_CORRECTIONS: Corrections = {
  names: new Map(),
  merges: new Map(),
  removed: new Set(),
};

export function rename(old: Corrections, topicId: string, name: string): Corrections {
  return { ...old, names: new Map(old.names).set(topicId, name) };
}

export function merge(old: Corrections, topicId: string, intoId: string): Corrections {
  const merges = [...old.merges].map(([from, to]) => [from, to === topicId ? intoId : to] as const);
  return { ...old, merges: new Map(merges).set(topicId, intoId) };
}

export function remove(old: Corrections, postIds: string[]): Corrections {
  return { ...old, removed: new Set([...old.removed, ...postIds]) };
}

export function correctedTopicIds({ names, merges }: Corrections): string[] {
  return [...names.keys(), ...merges.keys(), ...merges.values()];
}

/** The new topic that carries on an old one: itself, or whichever took most of its posts. */
export function heirOf(old: Topic, topics: Topic[], idsLast: boolean): Topic | undefined {
  const same = idsLast && topics.find((topic) => topic.id === old.id);
  if (same) return same;
  const posts = new Set(old.post_ids);
  const shares = topics.map((topic) => topic.post_ids.filter((id) => posts.has(id)).length);
  const most = Math.max(...shares);
  return most >= posts.size / 2 ? topics[shares.indexOf(most)] : undefined;
}

/** Moves the corrections from old topics to their heirs. */
export function inherit(old: Corrections, heirs: Map<string, string>): Corrections {
  const names = new Map<string, string>();
  for (const [id, name] of old.names) {
    const heir = heirs.get(id);
    if (heir && (heir === id || !names.has(heir))) names.set(heir, name);
  }
  let inherited: Corrections = { names, merges: new Map(), removed: old.removed };
  for (const pair of old.merges) {
    const [from, into] = pair.map((id) => {
      const heir = heirs.get(id);
      return heir && (inherited.merges.get(heir) ?? heir);
    });
    if (from && into && from !== into) inherited = merge(inherited, from, into);
  }
  return inherited;
}

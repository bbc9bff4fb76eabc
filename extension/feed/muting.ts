import type { Match, Subject } from "../backend/contract";
import { type Duration, endAfter, inForce, makeMute, type Mute } from "../storage/mutes";
import type { ShownTopic } from "./arrangement";
import type { Entry, Posts } from "./posts";

export interface Verdict {
  mute: Mute;
  reason: string;
}

const MAX_EXAMPLES = 20;

/** It is matched by the backend's names for the topic, whatever the user calls it. */
export function topicMute({ label, sources, entries }: ShownTopic, duration: Duration): Mute {
  const [name = label, ...merged] = sources.map((source) => source.label);
  return makeMute({
    name,
    alias: label,
    hints: [...merged, ...sources.flatMap(({ wikipedia }) => wikipedia?.title ?? [])],
    until: endAfter(duration),
    members: entries.map(({ fingerprint }) => fingerprint),
  });
}

/** Which posts the user's mutes catch, in every feed of this tab. Topics have no say in it. */
export class Muting {
  private mutes = new Map<string, Mute>();
  /** From a post's fingerprint to the mute of the topic that it was in. */
  private members = new Map<string, Mute>();
  /** Stands for the current subjects. A post that was checked against others is checked again. */
  private subjectsKey = "";

  get isInUse(): boolean {
    return this.mutes.size > 0;
  }

  use(saved: Mute[]): void {
    const mutes = inForce(saved);
    this.mutes = new Map(mutes.map((mute) => [mute.id, mute]));
    this.members = new Map(
      mutes.flatMap((mute) =>
        (mute.members ?? []).filter((post) => !isSpared(post, mute)).map((post) => [post, mute]),
      ),
    );
    this.subjectsKey = JSON.stringify(
      mutes.map(({ name, hints, members }) => [name, hints, members?.length]),
    );
  }

  /** Returns whether there were any. */
  dropExpired(): boolean {
    const before = this.mutes.size;
    this.use([...this.mutes.values()]);
    return this.mutes.size < before;
  }

  needsCheck(entry: Entry): boolean {
    return this.isInUse && entry.checkedFor !== this.subjectsKey;
  }

  nextRequest(posts: Posts) {
    const known = [...posts.byId.values()];
    const entries = known.filter((entry) => this.needsCheck(entry));
    if (!entries.length) return undefined;
    const { subjectsKey } = this;
    const membersOf = Map.groupBy(known, (entry) => this.members.get(entry.fingerprint));
    const sent = new Set(entries);
    const subjects = [...this.mutes.values()].map((mute): Subject => {
      const examples = membersOf.get(mute)?.slice(0, MAX_EXAMPLES);
      for (const example of examples ?? []) sent.add(example);
      const { id, name, hints } = mute;
      return { id, name, hints, examples: examples?.map(({ reading }) => reading.id) };
    });
    const readings = entries.map((entry) => entry.reading);
    const accept = ({ matches }: { matches: Match[] }) => {
      const byPost = Map.groupBy(matches, (match) => match.post_id);
      entries.forEach((entry, index) => {
        entry.matches = byPost.get(entry.reading.id) ?? [];
        if (entry.reading === readings[index]) entry.checkedFor = subjectsKey;
      });
    };
    const body = { subjects, posts: [...sent].map((entry) => posts.toPost(entry)) };
    return { body, accept, isCurrent: () => subjectsKey === this.subjectsKey };
  }

  verdicts(posts: Posts): Map<Entry, Verdict> {
    const verdicts = new Map<Entry, Verdict>();
    if (!this.isInUse) return verdicts;
    const judge = (entry: Entry, mute: Mute | undefined, reason: string) => {
      // The user asked for the post that a thread page is about.
      if (!mute || verdicts.has(entry) || entry.reading.id === posts.openedId) return;
      if (!isSpared(entry.fingerprint, mute)) verdicts.set(entry, { mute, reason });
    };
    for (const entry of posts.byId.values()) {
      for (const { subject_id, reason } of entry.matches)
        judge(entry, this.mutes.get(subject_id), reason);
      judge(entry, this.members.get(entry.fingerprint), "in that topic");
    }
    for (const entry of posts.byId.values()) {
      const parent = entry.rootId && entry.parentId ? posts.byId.get(entry.parentId) : undefined;
      if (parent) judge(entry, verdicts.get(parent)?.mute, "replies to a muted post");
    }
    return verdicts;
  }
}

function isSpared(fingerprint: string, { spared }: Mute): boolean {
  return spared?.includes(fingerprint) ?? false;
}

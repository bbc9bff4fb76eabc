import type { Match } from "../backend/contract";
import { inForce, type Mute } from "../storage/mutes";
import type { Feed } from "./feed";
import type { Entry } from "./posts";

export interface Verdict {
  mute: Mute;
  reason: string;
}

/** Which posts the user's mutes catch, in every feed of this tab. */
export class Muting {
  private mutes = new Map<string, Mute>();
  /** Stands for the current subjects. A post that was checked against others is checked again. */
  private subjectsKey = "";
  /** For each post id, the mutes of which the user said "not this subject". */
  private spared = new Map<string, string[]>();

  /** Returns whether the subjects changed. */
  use(mutes: Mute[]): boolean {
    const before = this.subjectsKey;
    this.mutes = new Map(inForce(mutes).map((mute) => [mute.id, mute]));
    this.subjectsKey = JSON.stringify(this.subjects());
    return this.subjectsKey !== before;
  }

  dropExpired(): boolean {
    return this.use([...this.mutes.values()]);
  }

  needsCheck(entry: Entry): boolean {
    return this.mutes.size > 0 && entry.checkedFor !== this.subjectsKey;
  }

  nextRequest({ posts }: Feed) {
    const entries = [...posts.byId.values()].filter((entry) => this.needsCheck(entry));
    if (!entries.length) return undefined;
    const { subjectsKey } = this;
    const readings = entries.map((entry) => entry.reading);
    const accept = ({ matches }: { matches: Match[] }) => {
      const byPost = Map.groupBy(matches, (match) => match.post_id);
      entries.forEach((entry, index) => {
        entry.matches = byPost.get(entry.reading.id) ?? [];
        if (entry.reading === readings[index]) entry.checkedFor = subjectsKey;
      });
    };
    const body = { subjects: this.subjects(), posts: entries.map((entry) => posts.toPost(entry)) };
    return { body, accept };
  }

  spare(postId: string, muteId: string): void {
    this.spared.set(postId, [...(this.spared.get(postId) ?? []), muteId]);
  }

  verdicts({ posts, overview, mutedTopics, corrections }: Feed): Map<Entry, Verdict> {
    const verdicts = new Map<Entry, Verdict>();
    if (!this.mutes.size) return verdicts;
    const judge = (postId: string, muteId: string | undefined, reason: string) => {
      const entry = posts.byId.get(postId);
      const mute = muteId === undefined ? undefined : this.mutes.get(muteId);
      // The user asked for the post that a thread page is about.
      if (!entry || !mute || verdicts.has(entry) || postId === posts.openedId) return;
      if (!this.spared.get(postId)?.includes(mute.id)) verdicts.set(entry, { mute, reason });
    };
    for (const [id, { matches }] of posts.byId) {
      for (const match of matches) judge(id, match.subject_id, match.reason);
    }
    for (const topic of overview.topics) {
      // A topic that bears a muted name goes as a whole, on a later day too.
      const muteId = mutedTopics.get(topic.id) ?? topic.label.toLowerCase();
      for (const id of this.mutes.has(muteId) ? topic.post_ids : []) {
        if (!corrections.removed.has(id)) judge(id, muteId, "in that topic");
      }
    }
    for (const [id, { rootId, parentId }] of posts.byId) {
      const parent = rootId && parentId ? posts.byId.get(parentId) : undefined;
      if (parent) judge(id, verdicts.get(parent)?.mute.id, "replies to a muted post");
    }
    return verdicts;
  }

  private subjects() {
    return [...this.mutes.values()].map(({ id, name, hints }) => ({ id, name, hints }));
  }
}

import type { Match } from "../backend/contract";
import type { SavedSubject } from "../storage/subjects";
import type { Entry, Posts } from "./posts";

export interface Catch {
  subject: SavedSubject;
  reason: string;
}

/** Which posts are on a list of subjects, in every feed of this tab. Topics have no say in it. */
export class Matcher {
  subjects = new Map<string, SavedSubject>();
  /** From a post's fingerprint to the subjects whose topics it was in. */
  private members = new Map<string, SavedSubject[]>();
  /** Stands for the current subjects. A post that was checked against others is checked again. */
  private subjectsKey = "";
  private checks = new WeakMap<Entry, { subjectsKey: string; edition: number; matches: Match[] }>();

  get isInUse(): boolean {
    return this.subjects.size > 0;
  }

  use(subjects: SavedSubject[]): void {
    this.subjects = new Map(subjects.map((subject) => [subject.id, subject]));
    this.subjectsKey = JSON.stringify(subjects.map(({ name, hints }) => [name, hints]));
    this.members = new Map();
    for (const subject of subjects) {
      for (const post of subject.members ?? [])
        this.members.set(post, [...(this.members.get(post) ?? []), subject]);
    }
  }

  needsCheck(entry: Entry): boolean {
    const check = this.checks.get(entry);
    return (
      this.isInUse && (check?.subjectsKey !== this.subjectsKey || check.edition !== entry.edition)
    );
  }

  nextRequest(posts: Posts) {
    const entries = [...posts.byId.values()].filter((entry) => this.needsCheck(entry));
    if (!entries.length) return undefined;
    const { subjectsKey } = this;
    const editions = new Map(entries.map((entry) => [entry, entry.edition]));
    const body = {
      subjects: [...this.subjects.values()].map(({ id, name, hints }) => ({ id, name, hints })),
      posts: entries.map((entry) => posts.toPost(entry)),
    };
    const accept = ({ matches }: { matches: Match[] }) => {
      const byPost = Map.groupBy(matches, (match) => match.post_id);
      for (const [entry, edition] of editions)
        this.checks.set(entry, {
          subjectsKey,
          edition,
          matches: byPost.get(entry.reading.id) ?? [],
        });
    };
    return { body, accept, isCurrent: () => subjectsKey === this.subjectsKey };
  }

  catches(entry: Entry): Catch[] {
    const matched = (this.checks.get(entry)?.matches ?? []).flatMap(({ subject_id, reason }) => {
      const subject = this.subjects.get(subject_id);
      return subject ? { subject, reason } : [];
    });
    const joined = this.members.get(entry.fingerprint) ?? [];
    return [...matched, ...joined.map((subject) => ({ subject, reason: "in that topic" }))].filter(
      ({ subject }) => !isSpared(entry, subject),
    );
  }
}

export function isSpared({ fingerprint }: Entry, { spared }: SavedSubject): boolean {
  return spared?.includes(fingerprint) ?? false;
}

import type { Match } from "../backend/contract";
import type { SavedSubject } from "../storage/subjects";
import type { Entry, Posts } from "./posts";

export interface Catch {
  subject: SavedSubject;
  reason: string;
}

/** The backend judges a post against the others in its request, so the latest ones go along. */
const JUDGED_AMONG = 60;
const MAX_EXAMPLES = 8;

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
    this.subjectsKey = JSON.stringify(subjects.map(({ id, name, hints }) => [id, name, hints]));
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
    const known = [...posts.byId.values()];
    const entries = known.filter((entry) => this.needsCheck(entry));
    if (!entries.length) return undefined;
    const { subjectsKey } = this;
    const editions = new Map(entries.map((entry) => [entry, entry.edition]));
    const sent = new Set([...entries, ...known.slice(-JUDGED_AMONG)]);
    const joined = known.filter((entry) => this.members.has(entry.fingerprint));
    const subjects = [...this.subjects.values()].map((subject) => {
      const examples = joined
        .filter(({ fingerprint }) => this.members.get(fingerprint)?.includes(subject))
        .slice(0, MAX_EXAMPLES);
      for (const example of examples) sent.add(example);
      const { id, name, hints } = subject;
      return { id, name, hints, examples: examples.map(({ reading }) => reading.id) };
    });
    const body = { subjects, posts: posts.toMatch(sent) };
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

import type { SavedSubject } from "../storage/subjects";
import { type Catch, isSpared, type Matcher } from "./matcher";
import type { Entry, Posts } from "./posts";
import { originsOf } from "./origins";

export interface Verdict extends Catch {
  /** True if its author or link is only folded for this visit. */
  isPassing?: boolean;
}

/** The posts to fold, and why. `folded` has the links and authors, by their rows' ids. */
export function verdictsOn(
  posts: Posts,
  mutes: Matcher,
  folded: Map<string, SavedSubject>,
  forgotten: Entry[] = [],
): Map<Entry, Verdict> {
  const verdicts = new Map<Entry, Verdict>();
  if (!mutes.isInUse && !folded.size) return verdicts;
  const byId = new Map<string | undefined, Verdict>();
  for (const entry of [...forgotten, ...posts.byId.values()]) {
    // The user asked for the post that a thread page is about.
    if (entry.reading.id === posts.openedId) continue;
    const verdict =
      mutes.catches(entry)[0] ??
      passing(entry, folded) ??
      inherited(entry, entry.rootId ? byId.get(entry.parentId) : undefined);
    if (!verdict) continue;
    verdicts.set(entry, verdict);
    byId.set(entry.reading.id, verdict);
  }
  return verdicts;
}

function passing(entry: Entry, folded: Map<string, SavedSubject>): Verdict | undefined {
  const subject = originsOf(entry)
    .map(({ id }) => folded.get(id))
    .find(Boolean);
  return subject && { subject, reason: "", isPassing: true };
}

function inherited(reply: Entry, parents: Verdict | undefined): Verdict | undefined {
  if (!parents || isSpared(reply, parents.subject)) return undefined;
  return { ...parents, reason: "replies to a muted post" };
}

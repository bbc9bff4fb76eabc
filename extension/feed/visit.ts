import { randomId } from "../storage/memory";
import { saveVisit } from "../storage/visits";
import type { ReadingHistory } from "./history";
import type { Entry } from "./posts";

export interface News {
  size: number;
  /** When the last visit ended. */
  since: number;
  /** Whether the feed has been gathered as far back as that. */
  isComplete: boolean;
}

// Fewer could be reposts.
const KNOWN_IN_A_ROW = 5;
export const BREAK_MS = 30 * 60_000;
const MAX_PER_VISIT = 5000;

/** One visit to one feed: what is new in it, and what to remember of it. */
export class Visit {
  private id = randomId();
  private began = Date.now();
  private ended = this.began;
  private since?: number;
  private metBefore = new Set<string>();
  private met = new Set<string>();
  private read = new Set<string>();

  /** `feed` is a fingerprint. */
  constructor(
    private history: ReadingHistory,
    private feed: string,
  ) {
    for (const { ended, met } of history.visitsTo(feed)) {
      this.since = Math.max(this.since ?? 0, ended);
      for (const fingerprint of met) this.metBefore.add(fingerprint);
    }
  }

  /** Stores the posts that were just gathered or read. Returns the visit that they belong to. */
  note(met: Entry[], read: Entry[]): Visit {
    const isForgotten = this.history.forgottenAt >= this.began;
    if (!met.length && !read.length && !isForgotten) return this;
    // A tab that stays open all day sees several visits.
    const isOver = isForgotten || Date.now() - this.ended > BREAK_MS;
    const visit = isOver ? new Visit(this.history, this.feed) : this;
    if (this.history.isOn) visit.store(met, read);
    return visit;
  }

  /** `entries` are in the feed's order. Undefined on a first visit. */
  news(entries: Entry[]): News | undefined {
    const { since, metBefore } = this;
    if (since === undefined || !this.history.isOn) return undefined;
    const enough = Math.min(KNOWN_IN_A_ROW, metBefore.size);
    let size = 0;
    let known = 0;
    for (const { fingerprint } of entries) {
      known = metBefore.has(fingerprint) ? known + 1 : 0;
      if (!known) size++;
      else if (known >= enough) return { size, since, isComplete: true };
    }
    return { size, since, isComplete: false };
  }

  private store(met: Entry[], read: Entry[]): void {
    const before = this.met.size + this.read.size;
    for (const { fingerprint } of met)
      if (!this.metBefore.has(fingerprint)) this.met.add(fingerprint);
    for (const { fingerprint } of read) this.read.add(fingerprint);
    this.ended = Date.now();
    if (this.met.size + this.read.size === before) return;
    void saveVisit(this.id, {
      feed: this.feed,
      ended: this.ended,
      // The head of a feed is where the next visit will meet this one.
      met: [...this.met].slice(0, MAX_PER_VISIT),
      read: [...this.read].slice(-MAX_PER_VISIT),
    });
  }
}

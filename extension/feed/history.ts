import { fingerprintOf } from "../sites/fingerprint";
import { eraseExpiredCorrections, memory, ownSalt } from "../storage/memory";
import { loadVisits, type SavedVisit, watchVisits } from "../storage/visits";

/** The user's earlier visits and read marks, as this tab knows them. */
export class ReadingHistory {
  /** While false, nothing earlier is used and nothing new is stored. */
  isOn = true;
  /** When all was last forgotten. */
  forgottenAt = 0;
  private visits = new Map<string, SavedVisit>();
  private read = new Set<string>();

  private constructor(private salt: string) {}

  /** `site` keeps apart the posts of sites that number them alike. */
  static async open(site: string, signal: AbortSignal): Promise<ReadingHistory> {
    const history = new ReadingHistory(`${await ownSalt()} ${site}`);
    history.forgottenAt = (await memory.read()).forgottenAt;
    for (const [key, visit] of await loadVisits()) history.learn(key, visit);
    watchVisits((key, visit) => history.learn(key, visit), signal);
    memory.watch(({ forgottenAt }) => history.forget(forgottenAt), signal);
    void eraseExpiredCorrections();
    return history;
  }

  /** Stands for a post or a feed in storage. It is made of an id, never of a text. */
  fingerprint(id: string): string {
    return fingerprintOf(`${this.salt} ${id}`);
  }

  hasRead(fingerprint: string): boolean {
    return this.isOn && this.read.has(fingerprint);
  }

  visitsTo(feed: string): SavedVisit[] {
    return this.isOn ? [...this.visits.values()].filter((visit) => visit.feed === feed) : [];
  }

  private learn(key: string, visit: SavedVisit): void {
    this.visits.set(key, visit);
    for (const fingerprint of visit.read) this.read.add(fingerprint);
  }

  private forget(forgottenAt: number): void {
    if (forgottenAt === this.forgottenAt) return;
    this.forgottenAt = forgottenAt;
    this.visits.clear();
    this.read.clear();
  }
}

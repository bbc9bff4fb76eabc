import { pause } from "../feed/pause";
import { type Listing, scrollerOfRows } from "./place";
import { offsetOf, scrollBy } from "./scrolling";

export const CATCH_UP_POSTS = 200;

// The pace of a person skimming: a site should see nothing that a reader would not do.
const MS_PER_POST = 110;
const SHORTEST_PAUSE_MS = 350;
const SAY_WAITING_AFTER_MS = 2000;
export const SITE_PATIENCE_MS = 12_000;

/** Scrolls down to the first row that is still to be filled in, or else past the last one. */
export function advance({ rows, posts }: Listing): boolean {
  const scroller = scrollerOfRows(rows);
  const offset = (element: Element) => offsetOf(element, scroller);
  const unfilled = rows.find(
    (row) => posts.isUnfilled(row) && offset(row.element) > scroller.clientHeight,
  );
  const target = unfilled ?? rows.findLast((row) => row.element.checkVisibility());
  return scrollBy(
    scroller,
    Math.max(target ? offset(target.element) : 0, scroller.clientHeight / 2),
  );
}

/** Scrolls until it has enough posts or is where it should be, the feed ends, or it is stopped. */
export class CatchUpRun {
  private stopper = new AbortController();
  private from: number;
  private idleFor = 0;

  constructor(
    private listing: Listing,
    private isThere: () => boolean,
    private refresh: () => void,
  ) {
    const { total } = listing.posts;
    // The posts at hand count, unless they are most of a catch-up already.
    this.from = total < 0.75 * CATCH_UP_POSTS ? 0 : total;
  }

  get gathered(): number {
    return Math.min(this.listing.posts.total - this.from, CATCH_UP_POSTS);
  }

  get isWaiting(): boolean {
    return this.idleFor >= SAY_WAITING_AFTER_MS;
  }

  stop(): void {
    this.stopper.abort();
  }

  async gather(): Promise<"done" | "exhausted"> {
    const { signal } = this.stopper;
    const isDone = () => signal.aborted || this.gathered >= CATCH_UP_POSTS || this.isThere();
    let counted = this.gathered;
    this.refresh();
    while (!isDone()) {
      if (this.idleFor >= SITE_PATIENCE_MS) return "exhausted";
      const wasWaiting = this.isWaiting;
      const moved = advance(this.listing);
      await pause(SHORTEST_PAUSE_MS, signal);
      const gained = this.gathered - counted;
      counted += gained;
      this.idleFor = gained ? 0 : this.idleFor + SHORTEST_PAUSE_MS / (moved ? 3 : 1);
      if (this.isWaiting !== wasWaiting) this.refresh();
      if (!isDone()) await pause(Math.max(0, gained * MS_PER_POST - SHORTEST_PAUSE_MS), signal);
    }
    return "done";
  }
}

import { pause } from "../feed/pause";
import { type Listing, scrollerOfRows } from "./place";
import { offsetOf, scrollBy } from "./scrolling";

export const CATCH_UP_POSTS = 200;

// The pace of a person skimming: a site should see nothing that a reader would not do.
const MS_PER_POST = 110;
const SHORTEST_PAUSE_MS = 350;
const GIVE_UP_AFTER_MS = 6000;

/** Scrolls down to the first row that is still to be read, or else past the last one. */
export function advance({ rows, posts }: Listing): boolean {
  const scroller = scrollerOfRows(rows);
  const offset = (element: Element) => offsetOf(element, scroller);
  const unread = rows.find(
    (row) => posts.isUnread(row) && offset(row.element) > scroller.clientHeight,
  );
  const target = unread ?? rows.findLast((row) => row.element.checkVisibility());
  return scrollBy(
    scroller,
    Math.max(target ? offset(target.element) : 0, scroller.clientHeight / 2),
  );
}

/** Scrolls until `goal` posts have been gathered in all, the feed ends, or it is stopped. */
export async function gather(listing: Listing, goal: number, signal: AbortSignal): Promise<void> {
  const { posts } = listing;
  let counted = posts.total;
  let idleFor = 0;
  while (!signal.aborted && posts.total < goal && idleFor < GIVE_UP_AFTER_MS) {
    const moved = advance(listing);
    await pause(SHORTEST_PAUSE_MS, signal);
    const gained = posts.total - counted;
    counted = posts.total;
    idleFor = gained ? 0 : idleFor + SHORTEST_PAUSE_MS / (moved ? 4 : 1);
    if (counted < goal) await pause(Math.max(0, gained * MS_PER_POST - SHORTEST_PAUSE_MS), signal);
  }
}

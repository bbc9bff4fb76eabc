import type { Entry, Posts } from "../feed/posts";
import type { PageRow } from "./scanner";
import { offsetOf, rowsInView, scrollBy, scrollerOf, settle } from "./scrolling";

/** Where the user is in a feed. Pixels alone would not do: rows change height and get recycled. */
export interface Place {
  scrollTop: number;
  entry?: Entry;
  offset: number;
}

/** A feed's rows as they are now. */
export interface Listing {
  readonly rows: PageRow[];
  readonly posts: Posts;
}

export function scrollerOfRows([first]: PageRow[]): Element {
  return scrollerOf(first?.element ?? document.body);
}

export function placeIn({ rows, posts }: Listing): Place {
  const scroller = scrollerOfRows(rows);
  const row = rowsInView(rows).find((candidate) => posts.entryOf(candidate));
  return {
    scrollTop: scroller.scrollTop,
    entry: row && posts.entryOf(row),
    offset: row ? offsetOf(row.body, scroller) : 0,
  };
}

export function returnTo(place: Place, listing: Listing): void {
  let hasJumped = false;
  settle(() => {
    const { rows, posts } = listing;
    if (!rows.length) return true;
    const scroller = scrollerOfRows(rows);
    const { entry } = place;
    if (!entry || place.scrollTop === 0)
      return scrollBy(scroller, place.scrollTop - scroller.scrollTop);
    const row = rows.find((candidate) => posts.entryOf(candidate) === entry);
    if (row?.body.checkVisibility()) {
      // A row that was emptied while hidden has no height until it has been in view.
      const offset = row.body.offsetHeight > 1 ? place.offset : Math.max(place.offset, 1);
      return scrollBy(scroller, offsetOf(row.body, scroller) - offset);
    }
    if (!hasJumped) {
      hasJumped = true;
      return scrollBy(scroller, place.scrollTop - scroller.scrollTop);
    }
    // The site has recycled the row. Go its way until it is back.
    const here = rows.map((other) => posts.entryOf(other)).find(Boolean);
    if (row || !here) return false;
    return scrollBy(scroller, Math.sign(entry.number - here.number) * scroller.clientHeight);
  });
}

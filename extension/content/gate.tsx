import { LOADING_NOTES } from "../sidebar/words";
import { Inset } from "./inset";
import type { Loading } from "./loader";
import { offsetOf, scrollBy, scrollerOf } from "./scrolling";

// Further than any site looks ahead when it decides to fetch.
const RUNWAY = "500vh";

/**
 * Ends a feed whose rows we hide. Sites fetch when their end is near, and hiding rows brings it near for good.
 * So a long blank follows the last row, and scrolling stops where the blank fills the window.
 */
export class Gate {
  private inset = new Inset("m3-end");

  constructor(private loadMore: () => void) {
    // Or the browser would keep the card still as new posts arrive, and push them out of sight.
    this.inset.host.style.overflowAnchor = "none";
  }

  placeAfter(element: Element, loading: Loading, isOpen: boolean): void {
    this.inset.host.style.height = isOpen ? "auto" : RUNWAY;
    this.inset.show(
      <div class="end">
        <p>{LOADING_NOTES[loading]}</p>
        <button onClick={this.loadMore}>Load more</button>
      </div>,
      loading,
    );
    this.inset.putAfter(element);
  }

  remove(): void {
    this.inset.remove();
  }

  /** Keeps the user out of the blank. What is on screen looks the same before and after. */
  hold(): void {
    const { host } = this.inset;
    if (!host.checkVisibility()) return;
    const scroller = scrollerOf(host);
    scrollBy(scroller, Math.min(offsetOf(host, scroller), 0));
  }
}

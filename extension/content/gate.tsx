import { LOADING_NOTES } from "../sidebar/words";
import { Inset } from "./inset";
import { offsetOf, scrollBy, scrollerOf } from "./scrolling";

// Further than any site looks ahead when it decides to fetch.
const RUNWAY = "500vh";
const CARD_HEIGHT = 140;

export type Loading = "idle" | "loading" | "exhausted";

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
    this.scrollBackTo(() => 0);
  }

  /** Fills the window with posts, as the end of a page would. Returns whether it had to scroll. */
  fillWindow(): boolean {
    return this.scrollBackTo((scroller) => scroller.clientHeight - CARD_HEIGHT);
  }

  private scrollBackTo(highest: (scroller: Element) => number): boolean {
    const { host } = this.inset;
    if (!host.checkVisibility()) return false;
    const scroller = scrollerOf(host);
    const excess = offsetOf(host, scroller) - highest(scroller);
    return excess < 0 && scrollBy(scroller, excess);
  }
}

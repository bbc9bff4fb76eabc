import { Feed } from "../feed/feed";
import type { Muting, Verdict } from "../feed/muting";
import { pause } from "../feed/pause";
import type { Entry, Posts } from "../feed/posts";
import type { Site } from "../sites/site";
import { advance, CATCH_UP_POSTS, gather } from "./catch-up";
import { Filter, type FilterOptions } from "./filter";
import { Gate, type Loading } from "./gate";

import { type Listing, type Place, placeIn, returnTo, scrollerOfRows } from "./place";
import type { Column, Row } from "./scanner";
import { offsetOf, rowsInView, scrollBy, settle, stopSettling } from "./scrolling";

const BELOW_HEADER = 110;
// Briefly at first: a site that still sees its end as a batch arrives asks for the next one too.
const GATE_OPENINGS_MS = [50, 300, 1000, 2000];
const ARRIVAL_MS = 1200;
const LOAD_STEP_MS = 50;
// A site that recycles its rows reveals a batch bit by bit, and does not say where it ends.
const RECYCLED_BATCH = 10;
// Muted posts take no room, so a feed of nothing else, such as a muted author's, would load for ever.
const MUTED_BEFORE_GATE = 30;

/** A feed as it stands in the page: which of its rows show, and where the user is among them. */
export class Timeline implements Listing {
  readonly feed = new Feed();
  /** Undefined while the user is elsewhere on the site. */
  column?: Column;
  verdicts = new Map<Entry, Verdict>();
  catchingUp?: { from: number; goal: number; stop: () => void };
  loading: Loading = "idle";
  private hasLoaded?: () => boolean;
  private isGateOpen = false;
  private filter: Filter;
  private gate = new Gate(() => void this.loadMore());
  private beforeFilter?: Place;
  private beforeLeaving?: Place;

  constructor(
    private site: Site,
    private muting: Muting,
    private refresh: () => void,
  ) {
    this.filter = new Filter(this.feed, muting, refresh);
  }

  get rows(): Row[] {
    return this.column?.rows ?? [];
  }

  get posts(): Posts {
    return this.feed.posts;
  }

  get isFiltered(): boolean {
    return this.feed.selection.size > 0;
  }

  private get isGated(): boolean {
    if (this.isFiltered || this.verdicts.size < MUTED_BEFORE_GATE) return this.isFiltered;
    const latest = [...this.posts.byId.values()].slice(-MUTED_BEFORE_GATE);
    return latest.every((entry) => this.verdicts.has(entry));
  }

  /** Brings the page into line with the feed's topics, selection and mutes. */
  update(options: FilterOptions): void {
    this.verdicts = this.muting.verdicts(this.posts);
    this.feed.rearrange((entry) => this.verdicts.has(entry));
    if (this.loading === "loading" && this.hasLoaded?.()) this.loading = "idle";
    this.filter.apply(this.rows, this.verdicts, options);
    this.placeGate();
    if (!this.isFiltered && this.beforeFilter) {
      returnTo(this.beforeFilter, this);
      this.beforeFilter = undefined;
      this.loading = "idle";
    }
  }

  select(topicIds: Iterable<string>): void {
    const place = (this.catchingUp && this.beforeLeaving) ?? placeIn(this);
    this.beforeFilter ??= place;
    this.feed.selection = new Set(topicIds);
    this.catchingUp?.stop();
    this.refresh();
    if (!this.isFiltered) return;
    // Go on from the same point of the feed, as far as the topic's posts allow.
    const scroller = scrollerOfRows(this.rows);
    const next = this.rows.find((row) => {
      const entry = this.posts.entryOf(row);
      return this.feed.isSelected(entry) && (entry?.number ?? 0) >= (place.entry?.number ?? 0);
    });
    if (!place.scrollTop) scrollBy(scroller, -scroller.scrollTop);
    else if (next && !this.site.recycles) {
      const offset = this.posts.entryOf(next) === place.entry ? place.offset : BELOW_HEADER;
      scrollBy(scroller, offsetOf(next.body, scroller) - offset);
    }
    settle(() => this.gate.fillWindow());
  }

  async catchUp(): Promise<void> {
    if (this.catchingUp || this.isFiltered) return;
    stopSettling();
    const stopper = new AbortController();
    const place = (this.beforeLeaving = placeIn(this));
    // The posts at hand count, unless they are most of a catch-up already.
    const from = this.posts.total < 0.75 * CATCH_UP_POSTS ? 0 : this.posts.total;
    this.catchingUp = { from, goal: from + CATCH_UP_POSTS, stop: () => stopper.abort() };
    this.refresh();
    await gather(this, this.catchingUp.goal, stopper.signal);
    this.catchingUp = undefined;
    if (this.column && !this.isFiltered) returnTo(place, this);
    this.refresh();
  }

  /** Lets the site reach its end once. The gate closes again in the frame that a batch arrives. */
  async loadMore(): Promise<void> {
    if (this.loading === "loading") return;
    const place = placeIn(this);
    const before = this.posts.total;
    const last = this.rows.at(-1);
    this.hasLoaded = this.site.recycles
      ? () => this.posts.total >= before + RECYCLED_BATCH
      : () => this.rows.at(-1) !== last;
    this.loading = "loading";
    this.refresh();
    const { moreButton } = this.site;
    const button = moreButton && this.column?.element.querySelector<HTMLElement>(moreButton);
    if (button) button.click();
    for (const opening of GATE_OPENINGS_MS) {
      if (!button) await this.openGate(opening);
      await this.whileLoading(ARRIVAL_MS);
    }
    if (this.loading === "loading") this.loading = this.posts.total > before ? "idle" : "exhausted";
    this.refresh();
    if (!button && this.column && this.isGated) returnTo(place, this);
  }

  onScroll(): void {
    if (!this.isGateOpen) this.gate.hold();
  }

  /** Returns whether any post in the window was unread. */
  markSeen(): boolean {
    const inView = this.catchingUp ? [] : rowsInView(this.rows).filter(isMostlyInView);
    const unseen = inView
      .flatMap((row) => this.posts.entryOf(row) ?? [])
      .filter((entry) => !entry.seen);
    for (const entry of unseen) entry.seen = true;
    return unseen.length > 0;
  }

  /** Called on a click or a key, either of which may lead to another page. */
  rememberPlace(): void {
    if (!this.catchingUp) {
      this.beforeLeaving = this.isFiltered || this.verdicts.size ? placeIn(this) : undefined;
    }
  }

  /** The site restores a scroll position that knows nothing of the rows that we hide. */
  comeBack(wentBack: boolean): void {
    // A link to the feed starts it from the top, as the user expects.
    const isResumed = wentBack || scrollerOfRows(this.rows).scrollTop > 0;
    if (this.beforeLeaving && isResumed) returnTo(this.beforeLeaving, this);
  }

  leave(): void {
    this.column = undefined;
    this.catchingUp?.stop();
    this.filter.clear();
    this.gate.remove();
  }

  /** Lets the site see its end for about this long, once we have scrolled there. */
  private async openGate(milliseconds: number): Promise<void> {
    this.isGateOpen = true;
    this.placeGate();
    await this.whileLoading(milliseconds, () => {
      if (advance(this)) return true;
      // A page too short to scroll sends no scroll event, which is what some sites wait for.
      document.dispatchEvent(new Event("scroll", { bubbles: true }));
      return false;
    });
    this.isGateOpen = false;
    this.placeGate();
  }

  /** A step that makes progress does not count against the time. */
  private async whileLoading(milliseconds: number, step?: () => boolean): Promise<void> {
    for (let left = milliseconds; left > 0 && this.loading === "loading" && this.column;) {
      if (!step?.()) left -= LOAD_STEP_MS;
      await pause(LOAD_STEP_MS);
    }
  }

  private placeGate(): void {
    const last = this.rows.at(-1);
    // Where rows are recycled, the last one in the page may have known posts after it.
    const isAtEnd =
      !this.site.recycles ||
      this.rows.some((row) => this.posts.entryOf(row)?.reading.id === this.posts.furthestId);
    if (last && isAtEnd && this.isGated)
      this.gate.placeAfter(last.body, this.loading, this.isGateOpen && this.loading === "loading");
    else this.gate.remove();
  }
}

function isMostlyInView({ body }: Row): boolean {
  const { top, bottom, height } = body.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(height, innerHeight) / 2;
}

import { Feed, type Wishes } from "../feed/feed";
import type { ReadingHistory } from "../feed/history";
import { type Entry, Posts } from "../feed/posts";
import { type News, Visit } from "../feed/visit";
import type { Site } from "../sites/site";
import { CatchUpRun } from "./catch-up";
import { Filter, type FilterOptions } from "./filter";
import { Gate } from "./gate";
import { Loader } from "./loader";
import { type Listing, type Place, placeIn, returnTo, scrollerOfRows } from "./place";
import type { Column, PageRow } from "./scanner";
import { rowsInView, scrollBy, settle, stopSettling } from "./scrolling";

// Hidden posts take no room, so a feed of nothing else, such as a muted author's, would load for ever.
const MUTED_BEFORE_GATE = 30;
const READ_BEFORE_GATE = 10;

interface Surroundings {
  site: Site;
  wishes: Wishes;
  history: ReadingHistory;
  refresh: () => void;
}

/** A feed as it stands in the page: which of its rows show, and where the user is among them. */
export class Timeline implements Listing {
  readonly posts: Posts;
  readonly feed: Feed;
  readonly loader: Loader;
  /** Undefined while the user is elsewhere on the site. */
  column?: Column;
  catchingUp?: CatchUpRun;
  private visit: Visit;
  private filter: Filter;
  private gate = new Gate(() => this.loadMore());
  private isNarrowedAnew = false;
  private beforeFilter?: Place;
  private beforeLeaving?: Place;
  /** The unread posts that were in the window at the last look. */
  private glimpsed = new Set<Entry>();

  constructor(
    key: string,
    private around: Surroundings,
  ) {
    const { site, wishes, history, refresh } = around;
    this.posts = new Posts(history);
    this.feed = new Feed(this.posts, wishes);
    this.visit = new Visit(history, history.fingerprint(`feed ${key}`));
    this.filter = new Filter(this.feed, wishes.mutes, refresh);
    this.loader = new Loader(site, this, refresh);
  }

  get rows(): PageRow[] {
    return this.column?.rows ?? [];
  }

  get news(): News | undefined {
    return this.visit.news(this.posts.inOrder);
  }

  private get isGated(): boolean {
    const { feed, posts } = this;
    if (feed.isFiltered || this.catchingUp) return feed.isFiltered;
    const endsHidden = (length: number, isHidden: (entry: Entry) => boolean) =>
      posts.inOrder.length >= length && posts.inOrder.slice(-length).every(isHidden);
    return (
      endsHidden(READ_BEFORE_GATE, feed.isPutAway) ||
      endsHidden(MUTED_BEFORE_GATE, (entry) => feed.verdicts.has(entry) || feed.isPutAway(entry))
    );
  }

  gather(column: Column): void {
    this.visit = this.visit.note(this.posts.take(column), []);
  }

  /** Brings the page into line with the feed's topics, selection and mutes. */
  update(options: FilterOptions): void {
    this.visit = this.visit.note([], []);
    this.feed.rearrange();
    this.loader.notice();
    this.filter.apply(this.rows, options, this.loader.opening);
    this.placeGate();
    if (this.isNarrowedAnew && this.feed.isFiltered) this.goToTop();
    this.isNarrowedAnew = false;
    if (!this.feed.isFiltered && this.beforeFilter) {
      this.loader.cancel();
      returnTo(this.beforeFilter, this);
      this.beforeFilter = undefined;
    }
  }

  /** Changes the selection or the search. The next update shows what they leave, from its top. */
  narrow({ selection, query }: { selection?: string[]; query?: string }): void {
    const { feed } = this;
    if (selection) feed.selection = new Set(selection);
    feed.query = query?.trim() ?? feed.query;
    if (feed.isFiltered) {
      this.beforeFilter ??= (this.catchingUp && this.beforeLeaving) ?? placeIn(this);
      this.catchingUp?.stop();
    }
    this.isNarrowedAnew = true;
  }

  async catchUp(): Promise<void> {
    if (this.catchingUp) return;
    const place = (this.beforeLeaving = this.beforeFilter ?? placeIn(this));
    this.narrow({ selection: [], query: "" });
    this.around.refresh();
    this.loader.cancel();
    stopSettling();
    const goesToLastVisit = this.news?.isComplete === false;
    const isThere = () => goesToLastVisit && this.news?.isComplete === true;
    const run = (this.catchingUp = new CatchUpRun(this, isThere, this.around.refresh));
    if ((await run.gather()) === "exhausted") this.loader.giveUp();
    this.catchingUp = undefined;
    this.around.refresh();
    if (this.column && !this.feed.isFiltered) returnTo(place, this);
  }

  loadMore(): void {
    const { moreButton } = this.around.site;
    const button = moreButton ? this.column?.element.querySelector<HTMLElement>(moreButton) : null;
    void this.loader.load(button);
  }

  /** Pages the feed, as the space bar does. */
  turnPage(direction: 1 | -1): void {
    const scroller = scrollerOfRows(this.rows);
    stopSettling();
    scrollBy(scroller, direction * 0.85 * scroller.clientHeight);
  }

  onScroll(): void {
    if (!this.loader.opening) this.gate.hold();
  }

  /** A post is read once it is in the window at two looks running. Returns whether to look again. */
  look(): boolean {
    const isOurs = this.catchingUp ?? this.loader.isTravelling;
    const unread = (isOurs ? [] : rowsInView(this.rows).filter(isMostlyInView))
      .flatMap((row) => this.posts.entryOf(row) ?? [])
      .filter((entry) => !entry.isRead);
    this.markRead(unread.filter((entry) => this.glimpsed.has(entry)));
    this.glimpsed = new Set(unread.filter((entry) => !entry.isRead));
    return unread.length > 0;
  }

  markRead(entries: Entry[]): void {
    const unread = entries.filter((entry) => !entry.isRead);
    for (const entry of unread) entry.isRead = true;
    this.visit = this.visit.note([], unread);
  }

  /** Called on a click or a key, either of which may lead to another page. */
  rememberPlace(): void {
    const { feed } = this;
    if (this.catchingUp) return;
    const hidesRows = feed.isFiltered || feed.verdicts.size || this.around.wishes.hidesRead;
    this.beforeLeaving = hidesRows ? placeIn(this) : undefined;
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
    this.loader.cancel();
    this.filter.clear();
    this.gate.remove();
  }

  private goToTop(): void {
    settle(() => {
      const scroller = scrollerOfRows(this.rows);
      return this.rows.length > 0 && scrollBy(scroller, -scroller.scrollTop);
    });
  }

  private placeGate(): void {
    const { loader, posts, rows } = this;
    const last = rows.at(-1);
    // Where rows are recycled, the last one in the page may have known posts after it.
    const isAtEnd =
      !this.around.site.recycles ||
      rows.some((row) => posts.entryOf(row)?.reading.id === posts.furthestId);
    if (last && isAtEnd && this.isGated)
      this.gate.placeAfter(last.body, loader.state, loader.opening !== undefined);
    else this.gate.remove();
  }
}

function isMostlyInView({ body }: PageRow): boolean {
  const { top, bottom, height } = body.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(height, innerHeight) / 2;
}

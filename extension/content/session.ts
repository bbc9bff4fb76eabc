import { typedPairing } from "../backend/pairing";
import { Connection } from "../feed/connection";
import { Muting } from "../feed/muting";
import { forgetEarliest } from "../feed/posts";
import type { Site } from "../sites/site";
import { mutes } from "../storage/mutes";
import type { Settings } from "../storage/settings";
import { type Column, Scanner } from "./scanner";
import { Timeline } from "./timeline";

const MAX_TIMELINES = 12;
const SEEN_AFTER_MS = 700;
const BACK_NAVIGATION_MS = 3000;
const EXPIRY_CHECK_MS = 60_000;

/** M3 at work in one tab: every feed that the user has visited there, and the one in front. */
export class Session {
  readonly muting = new Muting();
  readonly connection: Connection;
  /** Those in the page now: one, or one for each column. */
  present: Timeline[] = [];
  active?: Timeline;
  /** Whether the sidebar is open. Nothing is organised for a sidebar that nobody sees. */
  isWatched = true;
  private timelines = new Map<string, Timeline>();
  private wentBackAt = -Infinity;
  private seenTimer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly site: Site,
    public settings: Settings,
    private draw: () => void,
    private signal: AbortSignal,
  ) {
    const isWanted = (timeline: Timeline) =>
      timeline.isFiltered || (this.isWatched && timeline === this.active);
    this.connection = new Connection(
      {
        method: () => this.settings.method,
        isWatched: () => this.isWatched,
        toOrganize: () => this.present.filter(isWanted).map(({ feed }) => feed),
        toMute: () => this.present.map(({ feed }) => feed),
        onChange: this.refresh,
      },
      this.muting,
      signal,
    );
    new Scanner(site, (columns) => this.onScan(columns), signal);
    mutes.watch((saved) => {
      this.muting.use(saved.mutes);
      this.refresh();
    }, signal);
    typedPairing.watch(() => this.connection.retryNow(), signal);
    this.listen();
  }

  /** Call after any change: it updates the page and the sidebar, and asks the backend what is due. */
  readonly refresh = (): void => {
    if (this.signal.aborted) return;
    this.updatePage();
    this.draw();
    this.connection.wake();
  };

  /** Stops a catch-up, or else clears the filter. Returns whether there was either. */
  escape(): boolean {
    const timeline = [this.active, ...this.present].find(
      (one) => one?.catchingUp ?? one?.isFiltered,
    );
    if (timeline?.catchingUp) timeline.catchingUp.stop();
    else timeline?.select([]);
    return timeline !== undefined;
  }

  private updatePage(): void {
    const options = { canCheckMutes: !this.connection.problem, folds: this.settings.folds };
    for (const timeline of this.present) timeline.update(options);
    this.markSeenSoon();
  }

  private onScan(columns: Column[]): void {
    const before = this.present;
    this.present = [];
    for (const column of columns) {
      const timeline =
        this.timelines.get(column.key) ?? new Timeline(this.site, this.muting, this.refresh);
      // Two lists under one name are one feed.
      const rows = this.present.includes(timeline)
        ? [...timeline.rows, ...column.rows]
        : column.rows;
      timeline.column = { ...column, rows };
      timeline.posts.take(column);
      if (!this.present.includes(timeline)) this.present.push(timeline);
      this.timelines.delete(column.key);
      this.timelines.set(column.key, timeline);
    }
    for (const timeline of before) if (!this.present.includes(timeline)) timeline.leave();
    forgetEarliest(this.timelines, Math.max(MAX_TIMELINES, columns.length));
    if (!this.active?.column) this.active = this.present[0];
    this.updatePage();
    this.connection.wake();
    // The page must be right in this frame. The sidebar can wait for a task of its own.
    setTimeout(this.draw);
    const wentBack = performance.now() - this.wentBackAt < BACK_NAVIGATION_MS;
    this.present.find((timeline) => !before.includes(timeline))?.comeBack(wentBack);
  }

  private markSeenSoon(): void {
    this.seenTimer ??= setTimeout(() => {
      this.seenTimer = undefined;
      const marked = this.present.filter((timeline) => !document.hidden && timeline.markSeen());
      if (marked.length && !this.signal.aborted) this.draw();
    }, SEEN_AFTER_MS);
  }

  private listen(): void {
    const { signal } = this;
    // Capturing, so that we act before the site's own listeners do.
    const on = (types: string[], listener: (event: Event) => void) => {
      for (const type of types)
        addEventListener(type, listener, { capture: true, passive: true, signal });
    };
    on(["scroll"], () => {
      for (const timeline of this.present) timeline.onScroll();
      this.markSeenSoon();
    });
    on(["click", "keydown"], ({ target }) => {
      if (target instanceof Element && target.closest("input, textarea, [contenteditable]")) return;
      for (const timeline of this.present) timeline.rememberPlace();
    });
    on(["wheel", "touchmove"], () => this.active?.catchingUp?.stop());
    on(["popstate"], () => (this.wentBackAt = performance.now()));
    on(["visibilitychange"], this.refresh);
    const expiry = setInterval(() => this.muting.dropExpired() && this.refresh(), EXPIRY_CHECK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(expiry);
      for (const timeline of this.present) timeline.leave();
    });
  }
}

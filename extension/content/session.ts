import { typedPairing } from "../backend/pairing";
import { Connection } from "../feed/connection";
import type { Wishes } from "../feed/feed";
import type { ReadingHistory } from "../feed/history";
import { Matcher } from "../feed/matcher";
import { forgetEarliest } from "../feed/posts";
import type { Site } from "../sites/site";
import { corrections } from "../storage/corrections";
import { follows } from "../storage/follows";
import { inForce, type Mute, mutes } from "../storage/mutes";
import type { Settings } from "../storage/settings";
import { type Column, Scanner } from "./scanner";
import { Timeline } from "./timeline";

const MAX_TIMELINES = 12;
const LOOK_EVERY_MS = 400;
const BACK_NAVIGATION_MS = 3000;
const EXPIRY_CHECK_MS = 60_000;

/** M3 at work in one tab: every feed that the user has visited there, and the one in front. */
export class Session {
  readonly wishes: Wishes = {
    mutes: new Matcher(),
    follows: new Matcher(),
    corrections: [],
    hidesRead: false,
  };
  readonly connection: Connection;
  /** Those in the page now: one, or one for each column. */
  present: Timeline[] = [];
  active?: Timeline;
  /** Whether the sidebar is open. Nothing is organised for a sidebar that nobody sees. */
  isWatched = true;
  private timelines = new Map<string, Timeline>();
  private wentBackAt = -Infinity;
  private savedMutes: Mute[] = [];
  private lookTimer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly site: Site,
    public settings: Settings,
    private history: ReadingHistory,
    private draw: () => void,
    private signal: AbortSignal,
  ) {
    this.useSettings(settings);
    const isWanted = (timeline: Timeline) =>
      timeline.feed.isFiltered || (this.isWatched && timeline === this.active);
    this.connection = new Connection(
      {
        method: () => this.settings.method,
        isWatched: () => this.isWatched,
        toOrganize: () => this.present.filter(isWanted).map(({ feed }) => feed),
        toMute: () => this.present.map(({ feed }) => feed),
        onChange: this.refresh,
      },
      this.wishes,
      signal,
    );
    new Scanner(site, (columns) => this.onScan(columns), signal);
    mutes.watch((saved) => this.useMutes(saved.mutes), signal);
    follows.watch((saved) => {
      this.wishes.follows.use(saved.follows);
      this.refresh();
    }, signal);
    corrections.watch((saved) => {
      this.wishes.corrections = saved.corrections;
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
      (one) => one?.catchingUp ?? one?.feed.isFiltered,
    );
    if (timeline?.catchingUp) timeline.catchingUp.stop();
    else timeline?.narrow({ selection: [], query: "" });
    return timeline !== undefined;
  }

  useSettings(settings: Settings): void {
    const isHidingAnew = settings.hidesRead && !this.wishes.hidesRead;
    for (const { posts } of isHidingAnew ? this.timelines.values() : [])
      for (const entry of posts.byId.values()) entry.isDone = entry.isRead;
    this.settings = settings;
    this.wishes.hidesRead = settings.hidesRead;
    this.history.isOn = settings.remembers;
  }

  private useMutes(saved: Mute[]): void {
    this.savedMutes = inForce(saved);
    this.wishes.mutes.use(this.savedMutes);
    this.refresh();
  }

  private updatePage(): void {
    const options = { canCheckMutes: this.connection.canMute, folds: this.settings.folds };
    for (const timeline of this.present) timeline.update(options);
    this.lookSoon();
  }

  private onScan(columns: Column[]): void {
    const { site, wishes, history, refresh, present: before } = this;
    this.present = [];
    for (const column of columns) {
      const timeline =
        this.timelines.get(column.key) ??
        new Timeline(column.key, { site, wishes, history, refresh });
      // Two lists under one name are one feed.
      const rows = this.present.includes(timeline)
        ? [...timeline.rows, ...column.rows]
        : column.rows;
      timeline.column = { ...column, rows };
      timeline.gather(column);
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

  private lookSoon(): void {
    this.lookTimer ??= setTimeout(() => {
      this.lookTimer = undefined;
      if (document.hidden || this.signal.aborted) return;
      if (!this.present.filter((timeline) => timeline.look()).length) return;
      this.draw();
      this.lookSoon();
    }, LOOK_EVERY_MS);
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
      this.lookSoon();
    });
    on(["click", "keydown"], ({ target }) => {
      if (target instanceof Element && target.closest("input, textarea, [contenteditable]")) return;
      for (const timeline of this.present) timeline.rememberPlace();
    });
    on(["wheel", "touchmove"], () => {
      this.active?.catchingUp?.stop();
      this.active?.loader.giveWay();
    });
    on(["popstate"], () => (this.wentBackAt = performance.now()));
    on(["visibilitychange"], this.refresh);
    const expiry = setInterval(() => {
      if (inForce(this.savedMutes).length < this.savedMutes.length) this.useMutes(this.savedMutes);
    }, EXPIRY_CHECK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(expiry);
      for (const timeline of this.present) timeline.leave();
    });
  }
}

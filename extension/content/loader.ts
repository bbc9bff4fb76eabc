import { pause } from "../feed/pause";
import type { Site } from "../sites/site";
import { advance, SITE_PATIENCE_MS } from "./catch-up";
import { type Listing, placeIn, returnTo } from "./place";
import type { PageRow } from "./scanner";
import { rowsInView } from "./scrolling";

export type Loading = "idle" | "loading" | "exhausted";

// Briefly at first: a site that still sees its end as a batch arrives asks for the next one too.
const OPENINGS_MS = [50, 300, 1000];
const ARRIVAL_MS = 1200;
const STEP_MS = 50;
// Enough to pass all the posts that a feed keeps.
const MAX_STEPS = 400;
// A site that recycles its rows reveals a batch bit by bit, and does not say where it ends.
const RECYCLED_BATCH = 10;

/** Lets a site whose end we keep from it fetch one batch. */
export class Loader {
  state: Loading = "idle";
  /** While the site may see its end: the rows that hide to bring it near, all below the window. */
  opening?: Set<PageRow>;
  private hasArrived = () => false;
  private stepsLeft = 0;

  constructor(
    private site: Site,
    private listing: Listing,
    private refresh: () => void,
  ) {}

  /** Whether it is we who scroll, so that what passes through the window is not being read. */
  get isTravelling(): boolean {
    return this.state === "loading" && this.stepsLeft > 0;
  }

  /** Called before each drawing, so that the gate closes in the frame that a batch arrives. */
  notice(): void {
    if (this.state !== "idle" && this.hasArrived()) this.cancel();
  }

  cancel(): void {
    this.state = "idle";
    this.opening = undefined;
    this.stepsLeft = 0;
  }

  /** The user has taken over the scrolling. */
  giveWay(): void {
    this.stepsLeft = 0;
  }

  /** Says that the site has sent nothing, for as long as that is true. */
  giveUp(): void {
    const { posts } = this.listing;
    const { total } = posts;
    this.state = "exhausted";
    this.hasArrived = () => posts.total > total;
  }

  async load(button?: HTMLElement | null): Promise<void> {
    if (this.state === "loading") return;
    const { listing } = this;
    const { recycles } = this.site;
    const place = placeIn(listing);
    const before = listing.posts.total;
    const last = listing.rows.at(-1);
    const hasArrived = (this.hasArrived = recycles
      ? () => listing.posts.total >= before + RECYCLED_BATCH
      : () => listing.rows.at(-1)?.element !== last?.element);
    const isWaiting = () => this.state === "loading" && this.hasArrived === hasArrived;
    this.state = "loading";
    this.stepsLeft = recycles ? MAX_STEPS : 0;
    this.refresh();

    button?.click();
    for (const milliseconds of button ? [] : OPENINGS_MS) {
      if (isWaiting()) await this.open(milliseconds, isWaiting);
      await this.wait(ARRIVAL_MS, isWaiting);
    }
    if (recycles && (this.stepsLeft > 0 || hasArrived())) returnTo(place, listing);
    this.stepsLeft = 0;
    if (listing.posts.total === before) await this.wait(SITE_PATIENCE_MS, isWaiting);
    if (!isWaiting()) return;
    if (listing.posts.total > before) this.cancel();
    else this.giveUp();
    this.refresh();
  }

  /** Only where rows are recycled do we have to scroll to the end. Elsewhere it comes to us. */
  private async open(milliseconds: number, isWaiting: () => boolean): Promise<void> {
    const { rows } = this.listing;
    const lastInView = rowsInView(rows).at(-1);
    const isCut = lastInView && !this.site.recycles;
    this.opening = new Set(isCut ? rows.slice(rows.indexOf(lastInView) + 1) : []);
    this.refresh();
    await this.wait(milliseconds, isWaiting, () => {
      if (this.stepsLeft > 1 && advance(this.listing)) return this.stepsLeft-- > 0;
      // Some sites look for their end only on a scroll event.
      document.dispatchEvent(new Event("scroll", { bubbles: true }));
      return false;
    });
    this.opening = undefined;
    this.refresh();
  }

  /** A step that makes progress does not count against the time. */
  private async wait(milliseconds: number, isWaiting: () => boolean, step?: () => boolean) {
    for (let left = milliseconds; left > 0 && isWaiting();) {
      if (!step?.()) left -= STEP_MS;
      await pause(STEP_MS);
    }
  }
}

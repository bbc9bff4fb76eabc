import type { Feed } from "../feed/feed";
import type { Muting, Verdict } from "../feed/muting";
import type { Entry } from "../feed/posts";
import { Marks } from "./marks";
import type { Row } from "./scanner";

/** Decides for each row whether it shows, hides, or folds to a stub. */
export class Filter {
  private marks = new Marks();
  private unfolded = new WeakSet<Entry>();
  /** A post that has been shown is not blanked again for a later check of the mutes. */
  private shown = new WeakSet<Entry>();

  constructor(
    private feed: Feed,
    private muting: Muting,
    private refresh: () => void,
  ) {}

  apply(rows: Row[], verdicts: Map<Entry, Verdict>, canCheckMutes: boolean): void {
    const { feed, marks } = this;
    const bodies = new Set(rows.map((row) => row.body));
    marks.clear((body) => !bodies.has(body));
    for (const row of rows) {
      const entry = feed.posts.entryOf(row);
      const verdict = entry && verdicts.get(entry);
      // Replies are never shown without the post that their page is about.
      const isOpened = entry !== undefined && entry.reading.id === feed.posts.openedId;
      if (feed.selection.size && !feed.isSelected(entry) && !isOpened) {
        // A hidden placeholder would never be filled in, and so never be read.
        marks.set(row.body, feed.posts.isUnread(row) ? undefined : "hidden");
      } else if (verdict) {
        this.fold(row, entry, verdict);
      } else if (
        entry &&
        canCheckMutes &&
        this.muting.needsCheck(entry) &&
        !this.shown.has(entry)
      ) {
        marks.set(row.body, "unchecked");
      } else {
        if (entry) this.shown.add(entry);
        marks.set(row.body, undefined);
      }
    }
  }

  clear(): void {
    this.marks.clear();
  }

  private fold(row: Row, entry: Entry, verdict: Verdict): void {
    const isOpen = this.unfolded.has(entry);
    const toggle = () => {
      if (!this.unfolded.delete(entry)) this.unfolded.add(entry);
      this.refresh();
    };
    const spare = () => {
      this.muting.spare(entry.reading.id, verdict.mute.id);
      this.refresh();
    };
    const fold = { ...verdict, postId: entry.reading.id, isOpen, toggle, spare };
    this.marks.set(row.body, isOpen ? undefined : "hidden", fold);
  }
}

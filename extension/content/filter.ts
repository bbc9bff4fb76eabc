import type { Feed } from "../feed/feed";
import type { Matcher } from "../feed/matcher";
import { type Verdict, verdictsOn } from "../feed/muting";
import type { Entry } from "../feed/posts";
import { spare } from "../storage/mutes";
import type { Settings } from "../storage/settings";
import type { Fold } from "./fold-line";
import { Marks } from "./marks";
import type { PageRow } from "./scanner";

export interface FilterOptions extends Pick<Settings, "folds"> {
  canCheckMutes: boolean;
}

interface MutedRow {
  row: PageRow;
  entry: Entry;
  verdict: Verdict;
}

/** Decides for each row whether it shows, hides, or folds to a line. */
export class Filter {
  private marks = new Marks();
  private unfolded = new WeakSet<Entry>();
  /** A post that has been shown is not blanked again for a later check of the mutes. */
  private shown = new WeakSet<Entry>();

  constructor(
    private feed: Feed,
    private mutes: Matcher,
    private refresh: () => void,
  ) {}

  /** The rows in `cut` hide whatever they hold. */
  apply(rows: PageRow[], { canCheckMutes, folds }: FilterOptions, cut?: Set<PageRow>): void {
    const { feed, marks } = this;
    const bodies = new Set(rows.map((row) => row.body));
    marks.clear((body) => !bodies.has(body));
    const forgotten = rows.flatMap((row) => feed.posts.forgottenIn(row) ?? []);
    const verdicts = forgotten.length
      ? verdictsOn(feed.posts, this.mutes, feed.folded, forgotten)
      : feed.verdicts;
    // They will not be checked again, so there is nothing to blank them for.
    for (const entry of forgotten) this.shown.add(entry);
    const runs: MutedRow[][] = [];
    for (const [index, row] of rows.entries()) {
      const entry = feed.posts.entryOf(row) ?? feed.posts.forgottenIn(row);
      const verdict = entry && verdicts.get(entry);
      // Replies are never shown without the post that their page is about.
      const isOpened = entry !== undefined && entry.reading.id === feed.posts.openedId;
      if (cut?.has(row) || (entry && feed.isPutAway(entry))) {
        marks.set(row.body, "hidden");
      } else if (feed.chosen && !(entry && feed.chosen.has(entry)) && !isOpened) {
        // A hidden placeholder would never be filled in, and so never be gathered.
        marks.set(row.body, feed.posts.isUnfilled(row) ? undefined : "hidden");
      } else if (verdict && folds === "none") {
        marks.set(row.body, "hidden");
      } else if (verdict && this.unfolded.has(entry)) {
        marks.set(row.body, undefined, this.foldOf([{ row, entry, verdict }], true));
      } else if (verdict) {
        const run = runs.at(-1);
        if (run && run.at(-1)?.row === rows[index - 1]) run.push({ row, entry, verdict });
        else runs.push([{ row, entry, verdict }]);
      } else if (entry && canCheckMutes && this.mutes.needsCheck(entry) && !this.shown.has(entry)) {
        marks.set(row.body, "unchecked");
      } else {
        if (entry) this.shown.add(entry);
        marks.set(row.body, undefined);
      }
    }
    for (const run of runs) {
      for (const [index, { row }] of run.entries())
        marks.set(row.body, "hidden", index ? undefined : this.foldOf(run, false));
    }
  }

  clear(): void {
    this.marks.clear();
  }

  private foldOf(run: MutedRow[], isOpen: boolean): Fold {
    return {
      verdicts: run.map(({ verdict }) => verdict),
      isOpen,
      toggle: () => {
        for (const { entry } of run) this.unfolded[isOpen ? "delete" : "add"](entry);
        this.refresh();
      },
      spare: () => {
        for (const { entry, verdict } of run) void spare(verdict.subject.id, entry.fingerprint);
      },
    };
  }
}

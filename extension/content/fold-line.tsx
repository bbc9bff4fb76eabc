import type { Verdict } from "../feed/muting";
import { titleOf } from "../storage/subjects";

export interface Fold {
  /** One for each post that the line stands for. */
  verdicts: Verdict[];
  isOpen: boolean;
  toggle: () => void;
  spare: () => void;
}

// Firefox hands a page the nodes of a closed shadow root, in events and in the selection.
const IS_OUT_OF_REACH = !import.meta.env.FIREFOX;

export function wordsOf({ verdicts }: Fold): string {
  const [first, second] = verdicts;
  const arePassing = verdicts.every(({ isPassing }) => isPassing);
  const single = arePassing ? "Folded" : "Muted";
  const what = second ? `${verdicts.length} ${single.toLowerCase()} posts` : single;
  if (!IS_OUT_OF_REACH || !first) return what;
  // Between Unicode's isolates, so that each name keeps its own direction.
  const names = new Set(verdicts.map(({ subject }) => `\u2068${titleOf(subject)}\u2069`));
  const { reason, subject } = first;
  const addsNothing = second || !reason || reason.toLowerCase() === titleOf(subject).toLowerCase();
  return `${what}: ${[...names].join(", ")}${addsNothing ? "" : ` (\u2068${reason}\u2069)`}`;
}

export function FoldLine({ fold }: { fold: Fold }) {
  const words = wordsOf(fold);
  return (
    <div class="stub">
      <button
        aria-expanded={fold.isOpen}
        aria-labelledby="spoken action"
        onClick={() => fold.toggle()}
      >
        {/* window.find() looks into closed shadow roots, but not at what is inert or hidden. */}
        <span class="why" inert>
          {words}
        </span>
        <span id="spoken" hidden>
          {words}
        </span>
        <span id="action">{fold.isOpen ? "Hide" : "Show"}</span>
      </button>
      {IS_OUT_OF_REACH && fold.verdicts.length === 1 && !fold.verdicts[0]?.isPassing && (
        <button onClick={() => fold.spare()}>Not this subject</button>
      )}
    </div>
  );
}

import type { Verdict } from "../feed/muting";
import { Inset } from "./inset";

export type Mark = "hidden" | "unchecked";

const ATTRIBUTE = "data-m3";

export const MARK_STYLES = `
  [${ATTRIBUTE}=hidden] { display: none !important }
  /* Blank until the mutes have been checked, or for a moment if the backend is slow. */
  [${ATTRIBUTE}=unchecked] { animation: m3-unchecked 1.5s }
  @keyframes m3-unchecked { from, to { opacity: 0 } }`;

export interface Fold extends Verdict {
  postId: string;
  isOpen: boolean;
  toggle: () => void;
  spare: () => void;
}

function Stub({ mute, reason, isOpen, toggle, spare }: Fold) {
  const addsNothing = !reason || reason.toLowerCase() === mute.name.toLowerCase();
  return (
    <div class="stub">
      <button aria-expanded={isOpen} onClick={toggle}>
        <span class="why">
          Muted: <bdi>{mute.name}</bdi>
          {!addsNothing && <bdi> ({reason})</bdi>}
        </span>{" "}
        <span class="action">{isOpen ? "Hide" : "Show"}</span>
      </button>
      <button onClick={spare}>Not this subject</button>
    </div>
  );
}

/** All that we do to the site's rows. Doing it twice changes nothing, and all of it can be undone. */
export class Marks {
  private marked = new Set<HTMLElement>();
  private stubs = new Map<HTMLElement, Inset>();

  set(body: HTMLElement, mark: Mark | undefined, fold?: Fold): void {
    if ((body.getAttribute(ATTRIBUTE) ?? undefined) !== mark) {
      if (mark) body.setAttribute(ATTRIBUTE, mark);
      else body.removeAttribute(ATTRIBUTE);
    }
    if (mark) this.marked.add(body);
    else this.marked.delete(body);

    if (fold) {
      const stub = this.stubs.get(body) ?? new Inset("m3-stub");
      this.stubs.set(body, stub);
      stub.show(<Stub {...fold} />, [fold.postId, fold.mute.name, fold.reason, fold.isOpen].join());
      stub.putBefore(body);
    } else {
      this.stubs.get(body)?.remove();
      this.stubs.delete(body);
    }
  }

  clear(which: (body: HTMLElement) => boolean = () => true): void {
    for (const body of [...this.marked, ...this.stubs.keys()]) {
      if (which(body)) this.set(body, undefined);
    }
  }
}

import { h } from "preact";
import { type Fold, FoldLine, wordsOf } from "./fold-line";
import { Inset } from "./inset";

export type Mark = "hidden" | "unchecked";

const ATTRIBUTE = "data-m3";

export const MARK_STYLES = `
  [${ATTRIBUTE}=hidden] { display: none !important }
  /* Blank until the mutes have been checked, or for a moment if the backend is slow. */
  [${ATTRIBUTE}=unchecked] { animation: m3-unchecked 1.5s }
  @keyframes m3-unchecked { from, to { opacity: 0 } }`;

/** All that we do to the site's rows. Doing it twice changes nothing, and all of it can be undone. */
export class Marks {
  private marked = new Set<HTMLElement>();
  /** Kept while out of the page too: a filter takes out hundreds, and its end puts them back. */
  private stubs = new WeakMap<HTMLElement, { inset: Inset; fold: Fold }>();

  set(body: HTMLElement, mark: Mark | undefined, fold?: Fold): void {
    if ((body.getAttribute(ATTRIBUTE) ?? undefined) !== mark) {
      if (mark) body.setAttribute(ATTRIBUTE, mark);
      else body.removeAttribute(ATTRIBUTE);
    }
    if (mark ?? fold) this.marked.add(body);
    else this.marked.delete(body);

    if (fold) {
      const stub = this.stubs.get(body) ?? { inset: new Inset("m3-stub"), fold };
      this.stubs.set(body, stub);
      // In place, so that a line that is not drawn again acts on the posts that it has now.
      Object.assign(stub.fold, fold);
      stub.inset.show(h(FoldLine, { fold: stub.fold }), `${wordsOf(fold)} ${fold.isOpen}`);
      stub.inset.putBefore(body);
    } else {
      this.stubs.get(body)?.inset.remove();
    }
  }

  clear(which: (body: HTMLElement) => boolean = () => true): void {
    for (const body of this.marked) if (which(body)) this.set(body, undefined);
  }
}

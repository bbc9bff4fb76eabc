import { type ComponentChild, render } from "preact";
import styles from "./inset.css?inline";
import { styledShadow } from "./shadow";

/** Something of ours among the site's rows, in a closed shadow root. */
export class Inset {
  readonly host: HTMLElement;
  private root: HTMLElement;
  private version?: string;

  constructor(tag: "m3-stub" | "m3-end") {
    this.host = document.createElement(tag);
    this.host.style.cssText = "display: block; flex: none";
    // A site that defined our tag as its own element would be given a shadow root attached to it.
    const shadow = styledShadow(
      this.host.appendChild(document.createElement("div")),
      "closed",
      styles,
    );
    this.root = shadow.appendChild(document.createElement("div"));
    this.root.className = "content";
    shadow.addEventListener("click", (event) => event.isTrusted || event.stopPropagation(), true);
    // Sites open a post on any click in its row, and take single keys for shortcuts.
    this.host.addEventListener("click", (event) => event.stopPropagation());
    this.host.addEventListener("keydown", (event) => event.stopPropagation());
  }

  /** Draws only if `version` differs from last time: a long feed has hundreds of these. */
  show(content: ComponentChild, version: string): void {
    if (version !== this.version) render(content, this.root);
    this.version = version;
  }

  putBefore(element: Element): void {
    if (element.previousSibling !== this.host) element.before(this.host);
  }

  putAfter(element: Element): void {
    if (element.nextSibling !== this.host) element.after(this.host);
  }

  remove(): void {
    this.host.remove();
  }
}

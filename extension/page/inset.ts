import { type ComponentChild, h, render } from "preact";
import styles from "./inset.css?inline";

/** Something of ours among the site's rows, in a shadow root of its own. */
export class Inset {
  readonly host: HTMLElement;
  private root: ShadowRoot;

  constructor(tag: "m3-stub" | "m3-end") {
    this.host = document.createElement(tag);
    this.root = this.host.attachShadow({ mode: "open" });
    // Sites open a post on any click in its row, and take single keys for shortcuts.
    this.host.addEventListener("click", (event) => event.stopPropagation());
    this.host.addEventListener("keydown", (event) => event.stopPropagation());
  }

  show(content: ComponentChild): void {
    render([h("style", null, styles), content], this.root);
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

import { browser } from "wxt/browser";
import type { Commands, FromFrame, ToFrame } from "../sidebar/channel";
import { shapeOf, type View } from "../sidebar/view";
import { messageOf } from "../sidebar/words";
import styles from "./frame.css?inline";
import { makeGrip } from "./grip";
import { styledShadow } from "./shadow";

/**
 * The sidebar's frame, as the page's side sees it. It has the extension's origin, so the site can
 * neither read it nor hear what is typed there. A closed shadow root would stop neither.
 */
export class Frame {
  readonly host = document.createElement("m3-sidebar");
  private root = styledShadow(this.host, "open", styles);
  private iframe?: HTMLIFrameElement;
  private port?: MessagePort;
  private view?: View;
  private sent = "";

  constructor(
    private commands: () => Commands,
    private afterCommand: () => void,
  ) {
    const resize = (width: number, isFinal: boolean) => {
      commands().resize(width, isFinal);
      afterCommand();
    };
    this.root.append(makeGrip(() => this.view?.layout, resize));
  }

  show(view: View): void {
    const iframe = (this.host.isConnected && this.iframe) || this.open();
    const shape = shapeOf(view);
    if (iframe.className !== shape) iframe.className = shape;
    this.view = view;
    const message = JSON.stringify({ view } satisfies ToFrame);
    if (message !== this.sent) this.port?.postMessage(message);
    this.sent = message;
  }

  focus(): void {
    this.iframe?.focus();
    this.send({ focus: true });
  }

  remove(): void {
    this.port?.close();
    this.iframe?.remove();
    this.host.remove();
  }

  private open(): HTMLIFrameElement {
    this.remove();
    document.body.append(this.host);
    const iframe = (this.iframe = document.createElement("iframe"));
    iframe.title = "M3";
    this.root.append(iframe);
    const secret = crypto.getRandomValues(new Uint32Array(4)).join("-");
    // Not through `src`, where the site would read the secret, and Firefox's id for this install.
    iframe.contentWindow?.location.replace(browser.runtime.getURL(`/topics.html#${secret}`));
    // A frame that the site has moved is blank again. The next drawing replaces it.
    iframe.addEventListener("load", () =>
      iframe.contentDocument?.URL === "about:blank" ? this.remove() : this.connect(iframe, secret),
    );
    return iframe;
  }

  private connect(iframe: HTMLIFrameElement, secret: string): void {
    const { port1, port2 } = new MessageChannel();
    this.port?.close();
    this.port = port1;
    port1.onmessage = ({ data }) => void this.obey(JSON.parse(data as string) as FromFrame);
    // Naming the origin keeps the port from any page that the site has put in the frame instead.
    iframe.contentWindow?.postMessage(secret, browser.runtime.getURL("/"), [port2]);
    if (this.view) this.send({ view: this.view });
  }

  private async obey({ id, name, parameters }: FromFrame): Promise<void> {
    const command = this.commands()[name] as (...parameters: unknown[]) => unknown;
    try {
      const result = command(...parameters);
      this.afterCommand();
      this.send({ id, result: await result });
    } catch (error) {
      this.send({ id, failure: messageOf(error) });
    }
  }

  private send(message: ToFrame): void {
    this.port?.postMessage(JSON.stringify(message));
  }
}

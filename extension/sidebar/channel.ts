/**
 * The line between the sidebar's frame and the content script. The frame reads no storage and calls
 * no backend, so a site that embeds a copy of its own gets nothing from it.
 */

import type { FeedCommands } from "../content/feed-commands";
import type { View } from "./view";

export interface FrameCommands {
  toggle: () => void;
  escape: () => void;
  /** Selects one row and gets out of the way. */
  pick: (id: string) => void;
  resize: (width: number, isFinal: boolean) => void;
  activate: (column: number) => void;
}

type AllCommands = FrameCommands & FeedCommands;
export type Commands = FrameCommands & Partial<FeedCommands>;

export interface FromFrame {
  id: number;
  name: keyof AllCommands;
  parameters: unknown[];
}

interface Reply {
  id: number;
  result?: unknown;
  failure?: string;
}

export type ToFrame = { view: View } | { focus: true } | Reply;

let port: MessagePort | undefined;
let lastId = 0;
const waiting = new Map<number, (reply: Reply) => void>();

/** Has the content script do something. Resolves once it has, to what it returned. */
export function request<Name extends keyof AllCommands>(
  name: Name,
  ...parameters: Parameters<AllCommands[Name]>
): Promise<Awaited<ReturnType<AllCommands[Name]>>> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, ({ result, failure }) =>
      failure === undefined ? resolve(result as never) : reject(new Error(failure)),
    );
    port?.postMessage(JSON.stringify({ id: lastId, name, parameters } satisfies FromFrame));
  });
}

/** A request whose effect comes back in the next view. */
export function command<Name extends keyof AllCommands>(
  name: Name,
  ...parameters: Parameters<AllCommands[Name]>
): void {
  void request(name, ...parameters);
}

/** The site can post to this frame too, but only the content script knows its address. */
export function listen(draw: (view: View) => void, focus: () => void): void {
  addEventListener("message", ({ data, ports: [offered] }) => {
    if (port || !offered || data !== location.hash.slice(1)) return;
    port = offered;
    port.onmessage = (event) => {
      const message = JSON.parse(event.data as string) as ToFrame;
      if ("view" in message) draw(message.view);
      else if ("focus" in message) focus();
      else {
        waiting.get(message.id)?.(message);
        waiting.delete(message.id);
      }
    };
  });
}

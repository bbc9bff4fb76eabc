import { browser } from "wxt/browser";
import type { Endpoints, Result } from "./contract";

export type ToBackground =
  { type: "call"; endpoint: keyof Endpoints; body: unknown } | { type: "open-options" };

export type ToPage = { type: "toggle-sidebar" } | { type: "is-running" };

export async function ask<E extends keyof Endpoints>(
  endpoint: E,
  body: Endpoints[E]["body"],
): Promise<Result<Endpoints[E]["answer"]>> {
  const send = () =>
    browser.runtime.sendMessage<ToBackground, Result<Endpoints[E]["answer"]>>({
      type: "call",
      endpoint,
      body,
    });
  try {
    // The browser may stop the worker in mid-call. A second message starts it again.
    return await send().catch(send);
  } catch {
    return { problem: { kind: "offline" } };
  }
}

export function openOptions(): void {
  void browser.runtime.sendMessage<ToBackground>({ type: "open-options" });
}

/** Undefined when M3 is not running in that tab. */
export function tellPage(tabId: number, message: ToPage): Promise<boolean | undefined> {
  return browser.tabs.sendMessage<ToPage, boolean>(tabId, message).catch(() => undefined);
}

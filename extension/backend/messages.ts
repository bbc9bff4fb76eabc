import { browser } from "wxt/browser";
import type { Endpoints, Result } from "./contract";

export interface Call {
  endpoint: keyof Endpoints;
  body: unknown;
}

export type ToPage =
  { type: "toggle-sidebar" } | { type: "is-running" } | { type: "stop-on"; patterns: string[] };

/** An extension that was removed or reloaded has no browser left to tell that it has stopped. */
export function onAbort(signal: AbortSignal, stop: () => void): void {
  signal.addEventListener("abort", () => browser.runtime?.id && stop());
}

/** Each call has a port of its own. When that closes, as it does with its tab, the call ends. */
function send<Answer>(call: Call, signal?: AbortSignal): Promise<Result<Answer>> {
  const ended = new AbortController();
  return new Promise<Result<Answer>>((resolve, reject) => {
    signal?.throwIfAborted();
    const port = browser.runtime.connect();
    const fail = () => reject(new Error(browser.runtime?.lastError?.message));
    onAbort(ended.signal, () => port.disconnect());
    signal?.addEventListener("abort", fail, { signal: ended.signal });
    port.onDisconnect.addListener(fail);
    port.onMessage.addListener(resolve);
    port.postMessage(call);
  }).finally(() => ended.abort());
}

export function ask<E extends keyof Endpoints>(
  endpoint: E,
  body: Endpoints[E]["body"],
  signal?: AbortSignal,
): Promise<Result<Endpoints[E]["answer"]>> {
  const attempt = () => send<Endpoints[E]["answer"]>({ endpoint, body }, signal);
  // The browser may stop the worker in mid-call. A second attempt starts it again.
  return attempt()
    .catch(attempt)
    .catch(() => ({ problem: { kind: "offline" } }));
}

export function openOptions(): void {
  void browser.runtime.sendMessage("open-options");
}

/** Undefined when M3 is not running in that tab. */
export function tellPage(tabId: number, message: ToPage): Promise<boolean | undefined> {
  return browser.tabs.sendMessage<ToPage, boolean>(tabId, message).catch(() => undefined);
}

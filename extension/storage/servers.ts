/** The Mastodon servers that M3 runs on. The browser's own grants are the record of them. */

import { browser } from "wxt/browser";
import { BUILT_IN_MATCHES } from "../sites";

const SCRIPT = { id: "servers", file: "/content-scripts/timeline.js" } as const;

// Firefox accepts no port in a pattern. Without one, every port matches.
export const patternOf = (url: URL | Location) => `${url.protocol}//${url.hostname}/*`;

export async function serverPatterns(): Promise<string[]> {
  const { origins = [] } = await browser.permissions.getAll();
  return origins.filter((origin) => !BUILT_IN_MATCHES.includes(origin));
}

export function isServerAllowed(url: URL): Promise<boolean> {
  return browser.permissions.contains({ origins: [patternOf(url)] });
}

/** Must be called straight from a click. The background worker does the rest. */
export async function requestServer(url: URL): Promise<void> {
  const isGranted = await browser.permissions.request({ origins: [patternOf(url)] });
  if (!isGranted) throw new Error("M3 cannot read this server without your permission.");
}

export async function registerServers(): Promise<void> {
  const matches = await serverPatterns();
  const script = { id: SCRIPT.id, js: [SCRIPT.file], matches, runAt: "document_start" as const };
  const registered = await browser.scripting.getRegisteredContentScripts();
  if (!matches.length) await browser.scripting.unregisterContentScripts();
  else if (registered.length) await browser.scripting.updateContentScripts([script]);
  else await browser.scripting.registerContentScripts([script]);
}

/** Starts M3 in a tab that was open before its server was allowed. */
export async function startInTab(tabId: number): Promise<void> {
  await browser.scripting.executeScript({ target: { tabId }, files: [SCRIPT.file] });
}

import { browser } from "wxt/browser";
import { defineBackground } from "wxt/utils/define-background";
import { callBackend } from "../backend/client";
import { type Call, tellPage } from "../backend/messages";
import { currentPairing } from "../backend/pairing";
import { reloadIfReplaced } from "../backend/upgrade";
import { registerServers, serverPatterns, startInTab } from "../storage/servers";

async function startOnServers(): Promise<void> {
  await registerServers();
  const url = await serverPatterns();
  for (const { id } of url.length ? await browser.tabs.query({ url }) : []) {
    if (id === undefined || (await tellPage(id, { type: "is-running" }))) continue;
    // A tab that shows an error page or is asleep refuses, and starts at its next load.
    await startInTab(id).catch(() => undefined);
  }
}

async function settleIn({ reason }: { reason: string }): Promise<void> {
  // The backend's welcome page waits for a first call.
  if ((await currentPairing()).token) void callBackend("status", undefined, AbortSignal.any([]));
  else if (reason === "install") await browser.runtime.openOptionsPage();
}

/** A script outlives its permission. Without that, we cannot see which tabs are the server's. */
async function stopOnServers(patterns: string[] = []): Promise<void> {
  for (const { id } of await browser.tabs.query({})) {
    if (id !== undefined) void tellPage(id, { type: "stop-on", patterns });
  }
}

export default defineBackground(() => {
  browser.runtime.onConnect.addListener((port) => {
    void reloadIfReplaced();
    const unwanted = new AbortController();
    port.onDisconnect.addListener(() => unwanted.abort());
    port.onMessage.addListener(({ endpoint, body }: Call) => {
      void callBackend(endpoint, body, unwanted.signal).then(
        (result) => unwanted.signal.aborted || port.postMessage(result),
      );
    });
  });

  // The one message that comes without a port is `openOptions`.
  browser.runtime.onMessage.addListener((_message, _sender, respond) => {
    void browser.runtime.openOptionsPage().then(respond);
    return true;
  });

  browser.commands.onCommand.addListener((_command, tab) => {
    if (tab?.id !== undefined) void tellPage(tab.id, { type: "toggle-sidebar" });
  });

  // The permission prompt may close the popup that asked, so the grant is followed up here.
  const followGrants = () => void navigator.locks.request("servers", startOnServers);
  browser.permissions.onAdded.addListener(followGrants);
  browser.permissions.onRemoved.addListener(followGrants);
  browser.permissions.onRemoved.addListener(({ origins }) => void stopOnServers(origins));
  browser.runtime.onInstalled.addListener(followGrants);
  browser.runtime.onInstalled.addListener((details) => void settleIn(details));
  browser.runtime.onStartup.addListener(followGrants);
});

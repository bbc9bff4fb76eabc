import { browser } from "wxt/browser";
import { defineContentScript } from "wxt/utils/define-content-script";
import type { ToPage } from "../backend/messages";
import { pause } from "../feed/pause";
import { mountSidebar } from "../content/mount";
import { BUILT_IN_MATCHES, recognise, siteKey } from "../sites";
import type { Site } from "../sites/site";
import { patternOf } from "../storage/servers";
import { settings } from "../storage/settings";

// A site on an unknown host may take a moment to show what it is.
const RECOGNITION_DELAYS_MS = [100, 300, 600, 1000, 2000, 4000, 8000];

async function findSite(): Promise<Site | undefined> {
  if (document.readyState === "loading") {
    await new Promise((resolve) =>
      document.addEventListener("readystatechange", resolve, { once: true }),
    );
  }
  for (const delay of RECOGNITION_DELAYS_MS) {
    if (recognise()) break;
    await pause(delay);
  }
  return recognise();
}

export default defineContentScript({
  matches: BUILT_IN_MATCHES,
  runAt: "document_start",
  noScriptStartedPostMessage: true,
  async main(context) {
    const site = await findSite();
    if (!site || context.isInvalid) return;
    browser.runtime.onMessage.addListener((message: ToPage, _sender, respond) => {
      if (message.type === "stop-on" && message.patterns.includes(patternOf(location)))
        context.abort();
      if (context.isValid) respond(true);
    });

    let running: AbortController | undefined;
    settings.watch((saved) => {
      if (saved.switchedOff.includes(siteKey(location.hostname))) {
        running?.abort();
        running = undefined;
      } else if (!running) {
        running = new AbortController();
        void mountSidebar(site, saved, running.signal);
      }
    }, context.signal);
    context.onInvalidated(() => running?.abort());
    // No event tells that the extension was removed. The context finds out when it is used.
    context.setInterval(() => undefined, 2000);
  },
});

import { useEffect, useState } from "preact/hooks";
import { type Browser, browser } from "wxt/browser";
import { tellPage } from "../backend/messages";
import { siteAt, siteKey, SITES } from "../sites";
import { isServerAllowed, requestServer, startInTab } from "../storage/servers";
import { useOutcome } from "./hooks";
import { SiteSwitch } from "./sites-section";

type Standing = "running" | "recognised" | "foreign";

/** Opening the popup lends us the tab, for long enough to see whether it holds a timeline. */
async function standingOf(tabId: number, url: URL): Promise<Standing> {
  if (await tellPage(tabId, { type: "is-running" })) return "running";
  const [probe] = await browser.scripting.executeScript({
    target: { tabId },
    func: (selector: string) => document.querySelector(selector) !== null,
    args: [SITES.map((site) => site.signature).join()],
  });
  if (!probe?.result && !siteAt(url.hostname)) return "foreign";
  // The tab was open before M3 was installed.
  const isAllowed = siteAt(url.hostname) ?? (await isServerAllowed(url));
  if (isAllowed) await startInTab(tabId);
  return isAllowed ? "running" : "recognised";
}

export function ThisSite({ tab }: { tab?: Browser.tabs.Tab }) {
  const [standing, setStanding] = useState<Standing>();
  const [outcome, attempt] = useOutcome();
  const url = URL.parse(tab?.url ?? "");
  useEffect(() => {
    if (tab?.id === undefined || !url) return setStanding("foreign");
    // The browser's own pages refuse to be looked at.
    standingOf(tab.id, url).then(setStanding, () => setStanding("foreign"));
  }, []);

  if (!standing) return null;
  if (!url || standing === "foreign") {
    return (
      <p class="faint">
        M3 works on X, Bluesky, Facebook, Threads and Reddit. For Mastodon, open your server and
        click this button again.
      </p>
    );
  }
  const key = siteKey(url.hostname);
  if (standing === "running") return <SiteSwitch siteKey={key} label={`Show topics on ${key}`} />;
  const turnOn = async () => {
    await requestServer(url);
    setStanding("running");
    return "";
  };
  return (
    <>
      <button class="pill primary" onClick={() => attempt(turnOn)}>
        Turn on for {key}
      </button>
      <p class="faint" role="status">
        {outcome}
      </p>
    </>
  );
}

import { useEffect, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import { SITES } from "../sites";
import { parseAddress } from "../sites/address";
import { requestServer, serverPatterns } from "../storage/servers";
import { listSite, settings } from "../storage/settings";
import { useOutcome, useStored } from "./hooks";

export function SiteSwitch({ siteKey, label = siteKey }: { siteKey: string; label?: string }) {
  const saved = useStored(settings);
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={saved && !saved.switchedOff.includes(siteKey)}
        onChange={({ currentTarget }) =>
          void listSite("switchedOff", siteKey, !currentTarget.checked)
        }
      />
      {label}
    </label>
  );
}

const hostIn = (pattern: string) => pattern.split("/")[2] ?? pattern;

export function SitesSection() {
  const [patterns, setPatterns] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const [outcome, attempt] = useOutcome();
  const switchedOff = useStored(settings)?.switchedOff;
  const [others, setOthers] = useState<string[]>([]);
  const reload = () => void serverPatterns().then(setPatterns);
  useEffect(reload, []);
  // A row stays once it has been shown, so that it does not vanish as it is switched on.
  useEffect(() => setOthers((shown) => [...shown, ...(switchedOff ?? [])]), [switchedOff]);
  const builtIn = SITES.filter((site) => site.hosts.length).map((site) => site.name);
  const keys = new Set([...builtIn, ...patterns.map(hostIn), ...others]);

  async function add() {
    // An address of a page or of an account names its server too.
    const text = typed.trim().replace(/^@?[^@/]+@/, "");
    const url = parseAddress(text);
    if (!url || !/^https?:$/.test(url.protocol) || !/^[\w.-]+$/.test(url.hostname)) {
      return "Type a server's name, such as mastodon.social.";
    }
    await requestServer(url);
    setTyped("");
    reload();
    return `M3 now runs on ${url.hostname}.`;
  }

  return (
    <section aria-labelledby="sites">
      <h2 id="sites">Sites</h2>
      <ul class="rows">
        {[...keys].map((key) => {
          const origins = patterns.filter((pattern) => hostIn(pattern) === key);
          return (
            <li key={key}>
              <SiteSwitch siteKey={key} />
              {origins.length > 0 && (
                <button
                  class="link"
                  aria-label={`Forget ${key}`}
                  onClick={() => void browser.permissions.remove({ origins }).then(reload)}
                >
                  Forget
                </button>
              )}
            </li>
          );
        })}
      </ul>
      <form
        class="inline"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(add);
        }}
      >
        <input
          type="text"
          aria-label="Mastodon server"
          placeholder="A Mastodon server, such as mastodon.social"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button class="pill">Add server</button>
      </form>
      <p class="faint" role="status">
        {outcome}
      </p>
    </section>
  );
}

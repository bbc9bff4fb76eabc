import { bluesky } from "./bluesky";
import { facebook } from "./facebook";
import { mastodon } from "./mastodon";
import { reddit } from "./reddit";
import type { Site } from "./site";
import { threads } from "./threads";
import { x } from "./x";

export const SITES = [x, bluesky, mastodon, facebook, threads, reddit];

/** The demo, and servers on this computer. M3 may reach these anyway, for its backend. */
export const LOOPBACK_HOSTS = ["127.0.0.1", "localhost"];

export const BUILT_IN_MATCHES = [
  ...SITES.flatMap((site) => site.hosts.map((host) => `https://${host}/*`)),
  ...LOOPBACK_HOSTS.map((host) => `http://${host}/*`),
];

export function siteAt(hostname: string): Site | undefined {
  return SITES.find((site) => site.hosts.includes(hostname));
}

export function recognise(): Site | undefined {
  return siteAt(location.hostname) ?? SITES.find((site) => document.querySelector(site.signature));
}

/** What a site's settings are kept under: "X", or the host of a Mastodon server. */
export function siteKey(hostname: string): string {
  return siteAt(hostname)?.name ?? hostname;
}

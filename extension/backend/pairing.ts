import { browser } from "wxt/browser";
import { LOOPBACK_HOSTS } from "../sites";
import { parseAddress } from "../sites/address";
import { stored } from "../storage/stored";

export interface Pairing {
  url: string;
  token: string;
}

const DEFAULT_URL = "http://127.0.0.1:8733";

/** What the user typed on the options page. An empty field defers to `m3 serve`. */
export const typedPairing = stored<Pairing>("pairing", { url: "", token: "" });

/** A file in the extension's folder, as it is now. */
export async function readWritten<Content>(name: string): Promise<Content | undefined> {
  try {
    const response = await fetch(new URL(name, browser.runtime.getURL("/")));
    return (await response.json()) as Content;
  } catch {
    return undefined;
  }
}

/** `m3 serve` writes this file beside the extension, and rewrites it when the token is renewed. */
export async function writtenPairing(): Promise<Pairing> {
  return (await readWritten<Pairing>("pairing.json")) ?? { url: DEFAULT_URL, token: "" };
}

/** What `m3 token --code` prints, or a token alone. */
export function parseCode(pasted: string): Pairing | undefined {
  const [, token, url = ""] = /^([0-9a-f]{64})(?:@(\S+))?$/.exec(pasted.trim()) ?? [];
  return token ? { url, token } : undefined;
}

export async function currentPairing(): Promise<Pairing> {
  const [typed, written] = await Promise.all([typedPairing.read(), writtenPairing()]);
  return { url: typed.url || written.url, token: typed.token || written.token };
}

/** Posts go to this computer or nowhere. */
export function loopbackOrigin(typed: string): string {
  const url = parseAddress(typed, "http");
  if (url?.protocol !== "http:" || !LOOPBACK_HOSTS.includes(url.hostname)) {
    throw new Error(`The backend must be on this computer, at an address like ${DEFAULT_URL}.`);
  }
  return url.origin;
}

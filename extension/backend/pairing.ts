import { browser } from "wxt/browser";
import { LOOPBACK_HOSTS } from "../sites";
import { stored } from "../storage/stored";

export interface Pairing {
  url: string;
  token: string;
}

export const DEFAULT_URL = "http://127.0.0.1:8733";

/** What the user typed on the options page. An empty field defers to `m3 serve`. */
export const typedPairing = stored<Pairing>("pairing", { url: "", token: "" });

/** `m3 serve` writes this file beside the extension, and rewrites it when the token is renewed. */
export async function writtenPairing(): Promise<Pairing> {
  try {
    const response = await fetch(new URL("pairing.json", browser.runtime.getURL("/")));
    return (await response.json()) as Pairing;
  } catch {
    return { url: DEFAULT_URL, token: "" };
  }
}

export async function currentPairing(): Promise<Pairing> {
  const [typed, written] = await Promise.all([typedPairing.read(), writtenPairing()]);
  return { url: typed.url || written.url, token: typed.token || written.token };
}

/** Posts go to this computer or nowhere. */
export function loopbackOrigin(typed: string): string {
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (url?.protocol !== "http:" || !LOOPBACK_HOSTS.includes(url.hostname)) {
    throw new Error(`The backend must be on this computer, at an address like ${DEFAULT_URL}.`);
  }
  return url.origin;
}

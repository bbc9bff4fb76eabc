/** Each visit is a record of its own: it is small to write, and no two tabs write the same one. */

import { browser } from "wxt/browser";
import { DAY_MS, FORMAT_VERSION, isPrivateWindow, watchStorage } from "./stored";

/** All but the time are fingerprints. */
export interface SavedVisit {
  feed: string;
  ended: number;
  /** The posts that this feed had not held before. */
  met: string[];
  read: string[];
}

export const KEPT_DAYS = 30;
export const MAX_FINGERPRINTS = 40_000;
const MAX_VISITS = 1000;
const PREFIX = "visit ";

function visitsIn(records: [string, unknown][]): [string, SavedVisit][] {
  return records.filter(
    (record): record is [string, SavedVisit] =>
      record[0].startsWith(PREFIX) &&
      (record[1] as { version: number } | undefined)?.version === FORMAT_VERSION,
  );
}

/** Also erases the earliest, where they are too old or too many. */
export async function loadVisits(): Promise<Map<string, SavedVisit>> {
  const all = visitsIn(Object.entries(await browser.storage.local.get(null)));
  let size = 0;
  const isKept = ([, { ended, met, read }]: [string, SavedVisit], index: number) =>
    (size += met.length + read.length) <= MAX_FINGERPRINTS &&
    index < MAX_VISITS &&
    Date.now() - ended < KEPT_DAYS * DAY_MS;
  const kept = new Map(all.sort(([, a], [, b]) => b.ended - a.ended).filter(isKept));
  const expired = all.map(([key]) => key).filter((key) => !kept.has(key));
  if (expired.length) await browser.storage.local.remove(expired);
  return kept;
}

export function watchVisits(
  listener: (key: string, visit: SavedVisit) => void,
  signal: AbortSignal,
): void {
  watchStorage((changes) => {
    const saved = visitsIn(Object.entries(changes).map(([key, { newValue }]) => [key, newValue]));
    for (const [key, visit] of saved) listener(key, visit);
  }, signal);
}

export async function saveVisit(id: string, visit: SavedVisit): Promise<void> {
  if (isPrivateWindow()) return;
  await browser.storage.local.set({ [PREFIX + id]: { version: FORMAT_VERSION, ...visit } });
}

export async function eraseVisits(): Promise<void> {
  const keys = Object.keys(await browser.storage.local.get(null));
  await browser.storage.local.remove(keys.filter((key) => key.startsWith(PREFIX)));
}

/** Each visit is a record of its own: it is small to write, and no two tabs write the same one. */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import { onAbort } from "../backend/messages";
import { DAY_MS, FORMAT_VERSION, isPrivateWindow } from "./stored";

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

const erase = (keys: string[]) => storage.removeItems(keys.map((key) => `local:${key}` as const));

function visitsIn(records: [string, unknown][]): [string, SavedVisit][] {
  return records.filter(
    (record): record is [string, SavedVisit] =>
      record[0].startsWith(PREFIX) &&
      (record[1] as { version: number } | undefined)?.version === FORMAT_VERSION,
  );
}

/** Also erases the earliest, where they are too old or too many. */
export async function loadVisits(): Promise<Map<string, SavedVisit>> {
  const all = visitsIn(Object.entries(await storage.snapshot("local")));
  let size = 0;
  const isKept = ([, { ended, met, read }]: [string, SavedVisit], index: number) =>
    (size += met.length + read.length) <= MAX_FINGERPRINTS &&
    index < MAX_VISITS &&
    Date.now() - ended < KEPT_DAYS * DAY_MS;
  const kept = new Map(all.sort(([, a], [, b]) => b.ended - a.ended).filter(isKept));
  const expired = all.map(([key]) => key).filter((key) => !kept.has(key));
  await erase(expired);
  return kept;
}

export function watchVisits(
  listener: (key: string, visit: SavedVisit) => void,
  signal: AbortSignal,
): void {
  // WXT watches only keys that are known beforehand.
  const { onChanged } = browser.storage.local;
  const tell = (changes: Record<string, { newValue?: unknown }>) => {
    const saved = visitsIn(Object.entries(changes).map(([key, { newValue }]) => [key, newValue]));
    for (const [key, visit] of saved) listener(key, visit);
  };
  onChanged.addListener(tell);
  onAbort(signal, () => onChanged.removeListener(tell));
}

export async function saveVisit(id: string, visit: SavedVisit): Promise<void> {
  if (isPrivateWindow()) return;
  await storage.setItem(`local:${PREFIX}${id}`, { version: FORMAT_VERSION, ...visit });
}

export async function eraseVisits(): Promise<void> {
  const keys = Object.keys(await storage.snapshot("local"));
  await erase(keys.filter((key) => key.startsWith(PREFIX)));
}

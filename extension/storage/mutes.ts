import type { Subject } from "../backend/contract";
import { FORMAT_VERSION, refuseNewer, stored } from "./stored";

/** A subject, and never a post. */
export interface Mute extends Subject {
  /** When it ends, in ISO 8601, or null for never. */
  until: string | null;
}

export const DURATIONS = { "For a day": 1, "For a week": 7, "For good": null };
export type Duration = keyof typeof DURATIONS;

export const MAX_NAME_LENGTH = 200;
// The backend's limits.
const MAX_MUTES = 500;
const MAX_HINTS = 20;
const DAY_MS = 86_400_000;

export const mutes = stored<{ mutes: Mute[] }>("mutes", { mutes: [] });

export function inForce(list: Mute[]): Mute[] {
  return list.filter(({ until }) => until === null || Date.parse(until) > Date.now());
}

function makeMute(typed: string, hints: string[], until: string | null): Mute {
  const name = typed.trim().replace(/\s+/g, " ").slice(0, MAX_NAME_LENGTH).toWellFormed();
  return { id: name.toLowerCase(), name, hints, until };
}

export function newMute(name: string, duration: Duration, hints: string[] = []): Mute {
  const days = DURATIONS[duration];
  return makeMute(name, hints, days ? new Date(Date.now() + days * DAY_MS).toISOString() : null);
}

/** A subject that is muted already takes the new duration. */
export function addMutes(added: Mute[]): Promise<void> {
  return mutes.update((saved) => {
    const byId = new Map(inForce([...saved.mutes, ...added]).map((mute) => [mute.id, mute]));
    if (byId.size > MAX_MUTES) throw new Error(`At most ${MAX_MUTES} subjects can be muted.`);
    return { mutes: [...byId.values()] };
  });
}

export function removeMute(id: string): Promise<void> {
  return mutes.update((saved) => ({ mutes: saved.mutes.filter((mute) => mute.id !== id) }));
}

export function toMutesFile(list: Mute[]): string {
  const entries = list.map(({ name, hints, until }) => ({ name, hints, until }));
  return JSON.stringify({ version: FORMAT_VERSION, mutes: entries }, null, 2);
}

const isText = (value: unknown): value is string =>
  typeof value === "string" && value.trim() !== "" && value.length <= MAX_NAME_LENGTH;

export function fromMutesFile(text: string): Mute[] {
  if (text.includes("\uFFFD"))
    throw new Error("That file has unreadable letters. Save it as UTF-8.");
  let file: { version?: unknown; mutes?: unknown } | null;
  try {
    file = JSON.parse(text) as typeof file;
  } catch {
    throw new Error("That file is not JSON. Choose a file that M3 exported.");
  }
  if (typeof file?.version === "number") refuseNewer(file.version, "these mutes");
  if (!Array.isArray(file?.mutes)) throw new Error('That file has no list called "mutes".');
  return (file.mutes as (Record<string, unknown> | null)[]).map((entry, index) => {
    const { name, hints = [], until = null } = entry ?? {};
    const refuse = (fault: string) => new Error(`Mute ${index + 1} in that file ${fault}.`);
    if (!isText(name)) throw refuse(`needs a "name" of up to ${MAX_NAME_LENGTH} characters`);
    if (!Array.isArray(hints) || hints.length > MAX_HINTS || !hints.every(isText)) {
      throw refuse(`needs "hints" to be a list of up to ${MAX_HINTS} titles`);
    }
    if (until !== null && !(isText(until) && /^\d{4}-/.test(until) && Date.parse(until))) {
      throw refuse('needs "until" to be a date such as 2030-01-31, or null');
    }
    return makeMute(name, hints, until);
  });
}

/** The file that mutes are exported to and imported from. */

import type { Mute } from "./mutes";
import { FORMAT_VERSION, refuseNewer } from "./stored";
import { makeSubject, MAX_HINTS, MAX_NAME_LENGTH } from "./subjects";

/** Without fingerprints of posts, which mean nothing in another browser. */
export function toMutesFile(list: Mute[]): string {
  const entries = list.map(({ name, hints, until, alias }) => ({ name, hints, until, alias }));
  return JSON.stringify({ version: FORMAT_VERSION, mutes: entries }, null, 2);
}

const isText = (value: unknown): value is string =>
  typeof value === "string" && value.trim() !== "" && value.length <= MAX_NAME_LENGTH;

const areTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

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
    const { name, hints = [], until = null, alias } = entry ?? {};
    const refuse = (fault: string) => new Error(`Mute ${index + 1} in that file ${fault}.`);
    if (!isText(name)) throw refuse(`needs a "name" of up to ${MAX_NAME_LENGTH} characters`);
    if (!areTexts(hints) || hints.length > MAX_HINTS) {
      throw refuse(`needs "hints" to be a list of up to ${MAX_HINTS} names`);
    }
    if (until !== null && !(isText(until) && /^\d{4}-/.test(until) && Date.parse(until))) {
      throw refuse('needs "until" to be a date such as 2030-01-31, or null');
    }
    if (alias !== undefined && !isText(alias)) throw refuse('needs "alias" to be a name');
    return { ...makeSubject({ name, hints, alias }), until };
  });
}

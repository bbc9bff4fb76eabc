import { DAY_MS, stored } from "./stored";
import {
  joined,
  type SavedSubject,
  subjectsById,
  typedSubject,
  withLatestMembers,
} from "./subjects";

export interface Mute extends SavedSubject {
  /** When it ends, in ISO 8601, or null for never. */
  until: string | null;
}

export const DURATIONS = { "For a day": 1, "For a week": 7, "For good": null };
export type Duration = keyof typeof DURATIONS;

// The backend's limit.
const MAX_MUTES = 500;
// It keeps them well within the browser's storage.
const MAX_MEMBERS = 50_000;

export const mutes = stored<{ mutes: Mute[] }>("mutes", { mutes: [] });

const endOf = ({ until }: Mute) => (until === null ? Infinity : Date.parse(until));

export function inForce(list: Mute[]): Mute[] {
  return list.filter((mute) => endOf(mute) > Date.now());
}

export function muteOf(subject: SavedSubject, duration: Duration): Mute {
  const days = DURATIONS[duration];
  return { ...subject, until: days ? new Date(Date.now() + days * DAY_MS).toISOString() : null };
}

/** Adds to what is known of a subject that is muted already. Its mute ends as `ending` says. */
export function addMutes(added: Mute[], ending: "as added" | "whichever is later"): Promise<void> {
  return mutes.update((saved) => {
    const byId = subjectsById(inForce(saved.mutes));
    for (const mute of inForce(added)) {
      const old = byId.get(mute.id);
      const lasting = old && ending !== "as added" && endOf(old) > endOf(mute) ? old : mute;
      byId.set(mute.id, { ...joined(old, mute), until: lasting.until });
    }
    if (byId.size > MAX_MUTES) throw new Error(`At most ${MAX_MUTES} subjects can be muted.`);
    return { mutes: withLatestMembers([...byId.values()], MAX_MEMBERS) };
  });
}

export function muteTyped(typed: string, duration: Duration): Promise<void> {
  return addMutes([muteOf(typedSubject(typed), duration)], "as added");
}

export function spare(id: string, fingerprint: string): Promise<void> {
  const spared = (mute: Mute) => ({ ...mute, spared: [...(mute.spared ?? []), fingerprint] });
  return mutes.update((saved) => ({
    mutes: saved.mutes.map((mute) => (mute.id === id ? spared(mute) : mute)),
  }));
}

export function removeMute(id: string): Promise<void> {
  return mutes.update((saved) => ({ mutes: saved.mutes.filter((mute) => mute.id !== id) }));
}

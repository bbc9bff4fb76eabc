import type { Subject } from "../backend/contract";
import { stored } from "./stored";

/** A subject, and never a post's words. */
export interface Mute extends Subject {
  /** When it ends, in ISO 8601, or null for never. */
  until: string | null;
  /** What the user renamed its topic to. It is shown, and never matched. */
  alias?: string;
  /** Fingerprints of the posts that were in its topic, which fold whatever the backend says. */
  members?: string[];
  /** Fingerprints of the posts of which the user said "not this subject". */
  spared?: string[];
}

export const DURATIONS = { "For a day": 1, "For a week": 7, "For good": null };
export type Duration = keyof typeof DURATIONS;

export const MAX_NAME_LENGTH = 200;
// The backend's limits.
const MAX_MUTES = 500;
export const MAX_HINTS = 20;
// Of all mutes together. It keeps them well within the browser's storage.
const MAX_MEMBERS = 50_000;
const DAY_MS = 86_400_000;

export const mutes = stored<{ mutes: Mute[] }>("mutes", { mutes: [] });

export const titleOf = ({ alias, name }: Mute) => alias ?? name;

const endOf = ({ until }: Mute) => (until === null ? Infinity : Date.parse(until));

export function inForce(list: Mute[]): Mute[] {
  return list.filter((mute) => endOf(mute) > Date.now());
}

export function endAfter(duration: Duration): string | null {
  const days = DURATIONS[duration];
  return days ? new Date(Date.now() + days * DAY_MS).toISOString() : null;
}

const tidy = (text: string) =>
  text.trim().replace(/\s+/g, " ").slice(0, MAX_NAME_LENGTH).toWellFormed();

const distinct = (list: string[] = []) => (list.length ? [...new Set(list)] : undefined);

export function makeMute(parts: Omit<Mute, "id">): Mute {
  const name = tidy(parts.name);
  const alias = tidy(parts.alias ?? name);
  const hints = [...new Set(parts.hints.map(tidy))].slice(0, MAX_HINTS);
  return {
    id: name.toLowerCase(),
    name,
    hints,
    until: parts.until,
    alias: alias === name ? undefined : alias,
    members: distinct(parts.members),
    spared: distinct(parts.spared),
  };
}

/** A pasted address stands for its domain. */
export function typedMute(typed: string, duration: Duration): Mute {
  const isAddress = /^(https?:\/\/|www\.)\S+$/i.test(typed.trim());
  const name = (isAddress && domainOf(typed.trim())) || typed;
  return makeMute({ name, hints: [], until: endAfter(duration) });
}

export function domainOf(address: string): string | undefined {
  const url = URL.parse(address.includes("://") ? address : `https://${address}`);
  return url?.hostname.replace(/^www\./, "");
}

/** Adds to what is known of a subject that is muted already. Its mute ends as `ending` says. */
export function addMutes(added: Mute[], ending: "as added" | "whichever is later"): Promise<void> {
  return mutes.update((saved) => {
    const byId = new Map(inForce(saved.mutes).map((mute) => [mute.id, mute]));
    for (const mute of inForce(added)) {
      const old = byId.get(mute.id);
      const lasting = old && ending !== "as added" && endOf(old) > endOf(mute) ? old : mute;
      byId.set(mute.id, old ? joined(old, { ...mute, until: lasting.until }) : mute);
    }
    if (byId.size > MAX_MUTES) throw new Error(`At most ${MAX_MUTES} subjects can be muted.`);
    return { mutes: withLatestMembers([...byId.values()]) };
  });
}

function joined(old: Mute, added: Mute): Mute {
  const both = (key: "hints" | "members" | "spared") => [
    ...(old[key] ?? []),
    ...(added[key] ?? []),
  ];
  return makeMute({
    ...added,
    alias: added.alias ?? old.alias,
    hints: both("hints"),
    members: both("members"),
    spared: both("spared"),
  });
}

function withLatestMembers(list: Mute[]): Mute[] {
  let excess = list.reduce((sum, { members }) => sum + (members?.length ?? 0), -MAX_MEMBERS);
  return list.map((mute) => {
    const members = mute.members?.slice(Math.max(excess, 0));
    excess -= mute.members?.length ?? 0;
    return { ...mute, members };
  });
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

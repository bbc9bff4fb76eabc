import type { Subject } from "../backend/contract";
import { parseAddress } from "../sites/address";

/** Something that the user mutes or follows: its names, and never a post's words. */
export interface SavedSubject extends Subject {
  /** What the user renamed its topic to. It is shown, and never matched. */
  alias?: string;
  /** Fingerprints of the posts that were in its topic, which count whatever the backend says. */
  members?: string[];
  /** Fingerprints of the posts of which the user said "not this subject". */
  spared?: string[];
}

export const MAX_NAME_LENGTH = 200;
// The backend's limit.
export const MAX_HINTS = 20;

const ADDRESS = /^(https?:\/\/|www\.)\S+$/i;
// Its host is in lower case, unlike "Node.js/Deno".
const BARE_ADDRESS = /^([a-z\d-]+\.)+[a-z]{2,}(:\d+)?[/?]\S*$/;

export const titleOf = ({ alias, name }: SavedSubject) => alias ?? name;

/** Reddit's begin with "u/". Facebook gives only an author's name, which is none. */
export const isHandle = (author: string) => /^(@|u\/)/.test(author);

export const tidyName = (text: string) =>
  text.trim().replace(/\s+/g, " ").slice(0, MAX_NAME_LENGTH).toWellFormed();

const distinct = (list: string[] = []) => (list.length ? [...new Set(list)] : undefined);

/** Case counts only in short initials: the backend does not take "ICE" for "ice". */
const idOf = (name: string) => (/^\p{Lu}{2,4}$/u.test(name) ? name : name.toLowerCase());

/** Ids are worked out afresh, since a stored "ICE" may have the id "ice". */
export function subjectsById<S extends SavedSubject>(list: S[]): Map<string, S> {
  return new Map(list.map((one) => [idOf(one.name), { ...one, id: idOf(one.name) }]));
}

export function makeSubject(parts: Omit<SavedSubject, "id">): SavedSubject {
  const name = tidyName(parts.name);
  const alias = tidyName(parts.alias ?? name);
  return {
    id: idOf(name),
    name,
    hints: [...new Set(parts.hints.map(tidyName))].slice(0, MAX_HINTS),
    alias: alias === name ? undefined : alias,
    members: distinct(parts.members),
    spared: distinct(parts.spared),
  };
}

/** A pasted address stands for its domain. */
export function typedSubject(typed: string): SavedSubject {
  const text = typed.trim();
  const isAddress = ADDRESS.test(text) || BARE_ADDRESS.test(text);
  return makeSubject({ name: (isAddress && domainOf(text)) || text, hints: [] });
}

export function domainOf(address: string): string | undefined {
  return parseAddress(address)?.hostname.replace(/^www\./, "");
}

/** All that is known of a subject that was saved twice. */
export function joined(old: SavedSubject | undefined, added: SavedSubject): SavedSubject {
  const both = (key: "hints" | "members" | "spared") => [
    ...(old?.[key] ?? []),
    ...(added[key] ?? []),
  ];
  return makeSubject({
    name: added.name,
    alias: added.alias ?? old?.alias,
    hints: both("hints"),
    members: both("members"),
    spared: both("spared"),
  });
}

/** Drops the earliest members, so that all the subjects together have at most `limit`. */
export function withLatestMembers<S extends SavedSubject>(list: S[], limit: number): S[] {
  let excess = list.reduce((sum, { members }) => sum + (members?.length ?? 0), -limit);
  return list.map((subject) => {
    const members = subject.members?.slice(Math.max(excess, 0));
    excess -= subject.members?.length ?? 0;
    return { ...subject, members };
  });
}

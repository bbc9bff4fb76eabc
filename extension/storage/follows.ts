import { stored } from "./stored";
import {
  joined,
  type SavedSubject,
  subjectsById,
  typedSubject,
  withLatestMembers,
} from "./subjects";

const MAX_FOLLOWS = 50;
const MAX_MEMBERS = 5000;

export const follows = stored<{ follows: SavedSubject[] }>("follows", { follows: [] });

export function addFollows(added: SavedSubject[]): Promise<void> {
  return follows.update((saved) => {
    const byId = subjectsById(saved.follows);
    for (const follow of added) byId.set(follow.id, joined(byId.get(follow.id), follow));
    if (byId.size > MAX_FOLLOWS)
      throw new Error(`At most ${MAX_FOLLOWS} subjects can be followed.`);
    return { follows: withLatestMembers([...byId.values()], MAX_MEMBERS) };
  });
}

export const followTyped = (typed: string) => addFollows([typedSubject(typed)]);

export function removeFollow(id: string): Promise<void> {
  return follows.update((saved) => ({ follows: saved.follows.filter((one) => one.id !== id) }));
}

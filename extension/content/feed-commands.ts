/** What the sidebar can have done to the feed in front. Each is followed by a refresh. */

import type { Detail, ExportFormat, Result } from "../backend/contract";
import { ask } from "../backend/messages";
import { traceOf } from "../feed/correcting";
import { exportRequest } from "../feed/export";
import type { Entry } from "../feed/posts";
import { isSubject, subjectOf } from "../feed/shown-topic";
import type { PostView } from "../sidebar/view";
import { addCorrections, type Amendment, takeBack } from "../storage/corrections";
import { addFollows, followTyped, removeFollow } from "../storage/follows";
import { randomId } from "../storage/memory";
import { addMutes, type Duration, muteOf, muteTyped, removeMute, spare } from "../storage/mutes";
import { settings } from "../storage/settings";
import { tidyName, typedSubject } from "../storage/subjects";
import { type Browsing, postView } from "./feed-view";

export type FeedCommands = ReturnType<typeof feedCommands>;

export function feedCommands(browsing: Browsing, remembers: () => boolean) {
  const { timeline } = browsing;
  const { feed, posts } = timeline;
  let previewing: AbortController | undefined;

  function correct(what: string, amendments: Amendment[]): Promise<void> {
    const [id, made, isKept] = [randomId(), Date.now(), remembers()];
    browsing.undo = { what, run: () => takeBack(id, isKept) };
    return addCorrections(
      amendments.map((amendment) => ({ ...amendment, id, made })),
      isKept,
    );
  }

  function trace(id: string) {
    const topic = feed.arrangement.rows.get(id);
    if (!topic) throw new Error("That topic is no longer in this feed.");
    return traceOf(topic, posts);
  }

  function markRead(entries: Entry[]): void {
    timeline.markRead(entries);
    for (const entry of entries) entry.isDone = true;
  }

  const selectedSubjects = () => feed.selectedTopics.filter(isSubject).map(subjectOf);

  return {
    select: (selection: string[]) => timeline.narrow({ selection }),
    search: (query: string) => timeline.narrow({ query }),
    setDetail: (detail: Detail) => feed.setDetail(detail),
    catchUp: () => void timeline.catchUp(),
    stopCatchUp: () => timeline.catchingUp?.stop(),
    loadMore: () => timeline.loadMore(),
    turnPage: (direction: 1 | -1) => timeline.turnPage(direction),
    markRead: () => markRead([...(feed.chosen ?? [])]),
    markAllRead: () => markRead([...posts.byId.values()]),
    hideRead: (hidesRead: boolean) => settings.update(() => ({ hidesRead })),
    export: (format: ExportFormat) => ask("export", exportRequest(feed, format)),

    rename: (id: string, name: string) =>
      correct("Renamed.", [{ kind: "rename", topic: trace(id), name: tidyName(name) }]),
    merge: (ids: string[], intoId: string) =>
      correct(
        "Merged.",
        ids.map((id) => ({ kind: "merge", topic: trace(id), into: trace(intoId) })),
      ),
    takeOut(ids: string[]) {
      const entries = posts.entriesOf(ids);
      const label = (entries[0] && feed.arrangement.topicsOf.get(entries[0])?.[0]?.label) ?? "";
      const topic = { label, posts: entries.map(({ fingerprint }) => fingerprint) };
      return correct("Moved to Everything else.", [{ kind: "remove", topic }]);
    },
    undo() {
      const { undo } = browsing;
      browsing.undo = undefined;
      return undo?.run();
    },

    followSelection: () => addFollows(selectedSubjects()),
    follow: followTyped,
    unfollow: removeFollow,
    foldSelection() {
      for (const { id, kind, label } of feed.selectedTopics)
        if (kind === "link" || kind === "author")
          feed.folded.set(id, { id, name: label, hints: [] });
    },
    muteSelection: (duration: Duration) =>
      addMutes(
        selectedSubjects().map((subject) => muteOf(subject, duration)),
        "whichever is later",
      ),
    mute: muteTyped,
    unmute: (id: string) => (feed.folded.delete(id) ? undefined : removeMute(id)),
    review: (muteId: string) => void (browsing.reviewedMuteId = muteId),
    async spare(muteId: string, postId: string) {
      const entry = posts.byId.get(postId);
      if (entry) await spare(muteId, entry.fingerprint);
    },
    /** The posts of this feed that a subject would catch. */
    async preview(typed: string): Promise<Result<PostView[]>> {
      previewing?.abort();
      previewing = new AbortController();
      const { id, name, hints } = typedSubject(typed);
      const body = { subjects: [{ id, name, hints }], posts: posts.toMatch() };
      const { answer, problem } = await ask("match", body, previewing.signal);
      if (problem) return { problem };
      const caught = answer.matches.flatMap(({ post_id, reason }) => {
        const entry = posts.byId.get(post_id);
        return entry ? postView(entry, reason) : [];
      });
      return { answer: caught };
    },
  };
}

/** What the sidebar can have done to the feed in front. Each is followed by a refresh. */

import type { Detail, ExportFormat, Result } from "../backend/contract";
import { ask } from "../backend/messages";
import { type Corrections, merge, remove, rename } from "../feed/corrections";
import { exportRequest } from "../feed/export";
import { topicMute } from "../feed/muting";
import type { PostView } from "../sidebar/view";
import { addMutes, type Duration, removeMute, spare, typedMute } from "../storage/mutes";
import { type Browsing, postView } from "./feed-view";

export type FeedCommands = ReturnType<typeof feedCommands>;

export function feedCommands(browsing: Browsing) {
  const { timeline } = browsing;
  const { feed, posts } = timeline;
  let previewing: AbortController | undefined;

  function correct(what: string, corrections: Corrections): void {
    browsing.undo = { what, before: feed.corrections };
    feed.correct(corrections);
  }

  return {
    select(topicIds: string[]) {
      if (!timeline.isFiltered) browsing.undo = browsing.subtopicId = undefined;
      timeline.select(topicIds);
    },
    narrow: (subtopicId: string) => void (browsing.subtopicId = subtopicId),
    search: (query: string) => void (browsing.query = query),
    setDetail: (detail: Detail) => feed.setDetail(detail),
    catchUp: () => void timeline.catchUp(),
    stopCatchUp: () => timeline.catchingUp?.stop(),
    loadMore: () => void timeline.loadMore(),
    markRead() {
      for (const entry of feed.selectedTopics.flatMap(({ entries }) => entries)) entry.seen = true;
    },
    export: (format: ExportFormat) => ask("export", exportRequest(feed, format)),

    rename: (id: string, name: string) => correct("Renamed.", rename(feed.corrections, id, name)),
    merge(ids: string[], intoId: string) {
      const corrections = ids.reduce((all, id) => merge(all, id, intoId), feed.corrections);
      correct("Merged.", corrections);
    },
    takeOut: (ids: string[]) => correct("Moved to Everything else.", remove(feed.corrections, ids)),
    undo() {
      if (browsing.undo) feed.correct(browsing.undo.before);
      browsing.undo = undefined;
    },

    muteSelection(duration: Duration) {
      const named = feed.selectedTopics.filter(({ sources }) => sources.length);
      const added = named.map((topic) => topicMute(topic, duration));
      return addMutes(added, "whichever is later");
    },
    mute: (typed: string, duration: Duration) => addMutes([typedMute(typed, duration)], "as added"),
    unmute: removeMute,
    review: (muteId: string) => void (browsing.reviewedMuteId = muteId),
    async spare(muteId: string, postId: string) {
      const entry = posts.byId.get(postId);
      if (entry) await spare(muteId, entry.fingerprint);
    },
    /** The posts of this feed that a mute would catch. */
    async preview(typed: string): Promise<Result<PostView[]>> {
      previewing?.abort();
      previewing = new AbortController();
      const { id, name, hints } = typedMute(typed, "For good");
      const body = { subjects: [{ id, name, hints }], posts: posts.toPosts() };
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

import type { Endpoints, ExportFormat } from "../backend/contract";
import { EVERYTHING_ELSE } from "./arrangement";
import type { Feed } from "./feed";

/** The topics as the user sees them: corrected, and without muted posts. */
export function exportRequest(feed: Feed, format: ExportFormat): Endpoints["export"]["body"] {
  const { topics, topicOf } = feed.arrangement;
  return {
    format,
    posts: [...topicOf.keys()].map((entry) => ({
      ...feed.posts.toPost(entry),
      url: entry.reading.url,
      created_at: entry.reading.createdAt,
    })),
    topics: topics
      .filter(({ id }) => id !== EVERYTHING_ELSE)
      .map(({ id, label, entries }) => ({
        id,
        label,
        post_ids: entries.map(({ reading }) => reading.id),
      })),
  };
}

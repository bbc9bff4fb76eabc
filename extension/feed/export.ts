import type { Endpoints, ExportedTopic, ExportFormat, LeftOut } from "../backend/contract";
import type { Feed } from "./feed";
import { MAX_TEXT, toPost } from "./posts";
import type { ShownTopic } from "./shown-topic";

const CUT_MARK = ` [cut at ${MAX_TEXT.toLocaleString("en")} characters]`;

function whole(text: string): string {
  const kept = text.length > MAX_TEXT ? text.slice(0, MAX_TEXT - CUT_MARK.length) + CUT_MARK : text;
  return kept.toWellFormed();
}

export function leftOutOf({ posts, listed, verdicts }: Feed): LeftOut {
  return { muted: verdicts.size, read: posts.byId.size - listed.length - verdicts.size };
}

/** The topics as the user sees them: corrected, and without hidden posts. */
export function exportRequest(feed: Feed, format: ExportFormat): Endpoints["export"]["body"] {
  const { topics, topicsOf } = feed.arrangement;
  const exported = (topic: ShownTopic): ExportedTopic => ({
    id: topic.id,
    label: topic.label,
    headline: topic.headline,
    kind: topic.sources[0]?.kind ?? "subject",
    wikipedia: topic.sources[0]?.wikipedia ?? null,
    // A followed topic also lists posts of others.
    post_ids: topic.entries
      .filter((entry) => topicsOf.get(entry)?.includes(topic))
      .map(({ reading }) => reading.id),
  });
  return {
    format,
    copies: feed.overview.copies,
    left_out: leftOutOf(feed),
    posts: feed.listed.map((entry) => ({
      ...toPost(entry),
      text: whole(entry.reading.text),
      context: whole(entry.reading.context.filter(Boolean).join("\n")) || undefined,
      url: entry.reading.url,
      created_at: entry.reading.createdAt,
    })),
    topics: topics
      .filter(({ kind }) => kind === "topic")
      .map((topic) => ({ ...exported(topic), subtopics: topic.stories.map(exported) })),
  };
}

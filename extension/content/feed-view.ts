/** What the sidebar shows of one feed. */

import { copySets, reasonsFor, type ShownTopic } from "../feed/arrangement";
import type { Corrections } from "../feed/corrections";
import type { Feed } from "../feed/feed";
import type { Entry } from "../feed/posts";
import { search } from "../feed/search";
import type { Byline, FeedView, PostView, SelectionView } from "../sidebar/view";
import { domainOf, titleOf } from "../storage/mutes";
import type { Timeline } from "./timeline";

/** What the user has open in the sidebar. It ends when they turn to another feed. */
export interface Browsing {
  timeline: Timeline;
  query: string;
  subtopicId?: string;
  reviewedMuteId?: string;
  undo?: { what: string; before: Corrections };
}

export function feedView(browsing: Browsing): FeedView {
  const { timeline, query } = browsing;
  const { feed, posts, catchingUp: run } = timeline;
  const found = query.trim() ? search(feed.arrangement, query) : undefined;
  return {
    key: timeline.column?.key ?? "",
    size: posts.byId.size,
    isAnswered: feed.isAnswered,
    detail: feed.detail,
    notices: feed.overview.notices,
    caughtUp: run && Math.min(posts.total, run.goal) - run.from,
    topics: feed.arrangement.topics.map((topic) => ({
      id: topic.id,
      label: topic.label,
      size: topic.entries.length,
      unread: topic.entries.filter((entry) => !entry.seen).length,
      isNamed: topic.sources.length > 0,
      isSelected: feed.selection.has(topic.id),
      isFound: found?.topics.has(topic) ?? true,
    })),
    selection: timeline.isFiltered ? selectionView(browsing, found?.entries) : undefined,
    found: found && {
      query,
      size: found.entries.size,
      posts: timeline.isFiltered ? [] : topicPosts(feed, [...found.entries]),
    },
    mutes: mutesView(browsing),
  };
}

function selectionView({ timeline, subtopicId, undo }: Browsing, only?: Set<Entry>): SelectionView {
  const { feed } = timeline;
  const topics = feed.selectedTopics;
  const entries = [...feed.arrangement.topicOf.keys()].filter((entry) => feed.isSelected(entry));
  const onPage = new Set(timeline.rows.map((row) => feed.posts.entryOf(row)));
  const sources = topics.length === 1 ? (topics[0]?.sources ?? []) : [];
  const subtopics = sources.length > 1 ? sources : (sources[0]?.subtopics ?? []);
  const subtopic = subtopics.find(({ id }) => id === subtopicId);
  const narrowed = subtopic && new Set(subtopic.post_ids);
  const listed = entries.filter(
    (entry) => (only?.has(entry) ?? true) && (narrowed?.has(entry.reading.id) ?? true),
  );
  return {
    size: entries.length,
    present: entries.filter((entry) => onPage.has(entry)).length,
    loading: timeline.loading,
    article: sources[0]?.wikipedia,
    subtopics: subtopics.map(({ id, label, post_ids }) => ({ id, label, size: post_ids.length })),
    subtopicId: subtopic?.id,
    posts: topicPosts(feed, listed),
    corrected: undo?.what,
  };
}

function mutesView({ timeline: { verdicts }, reviewedMuteId }: Browsing): FeedView["mutes"] {
  return [...Map.groupBy(verdicts, ([, { mute }]) => mute)].map(([mute, caught]) => ({
    id: mute.id,
    label: titleOf(mute),
    size: caught.length,
    posts:
      mute.id === reviewedMuteId
        ? caught.map(([entry, { reason }]) => postView(entry, reason))
        : undefined,
  }));
}

/** Copies share one row. */
function topicPosts(feed: Feed, entries: Entry[]): PostView[] {
  return [...Map.groupBy(entries, copySets(feed.overview)).values()].flatMap(
    ([entry, ...copies]) =>
      entry ? postView(entry, whyIn(feed.arrangement.topicOf.get(entry), entry), copies) : [],
  );
}

function whyIn(topic: ShownTopic | undefined, entry: Entry): string | undefined {
  if (!topic?.sources.length) return undefined;
  const fallback = entry.rootId ? "part of the conversation" : "close in meaning";
  return reasonsFor(topic, entry).join(", ") || fallback;
}

export function postView(entry: Entry, why?: string, copies: Entry[] = []): PostView {
  const { text, context, author, links } = entry.reading;
  const domains = links.flatMap((link) => domainOf(link) ?? []);
  return {
    ...bylineOf(entry),
    text: text.replace(/\n+/g, "\n") || context.join(" · "),
    isSeen: entry.seen,
    why,
    copies: copies.map(bylineOf),
    origins: [...new Set(author?.startsWith("@") ? [author, ...domains] : domains)],
  };
}

function bylineOf({ reading: { id, author, url } }: Entry): Byline {
  return { id, author, url };
}

/** What the sidebar shows of one feed. */

import { copySets } from "../feed/arrangement";
import { leftOutOf } from "../feed/export";
import type { Feed } from "../feed/feed";
import type { Entry } from "../feed/posts";
import { reasonsFor, type ShownTopic } from "../feed/shown-topic";
import type { Byline, FeedView, PostView, SelectionView, TopicView } from "../sidebar/view";
import { domainOf, isHandle, titleOf } from "../storage/subjects";
import type { Timeline } from "./timeline";

/** What the user has open in the sidebar. It ends when they turn to another feed. */
export interface Browsing {
  timeline: Timeline;
  reviewedMuteId?: string;
  undo?: { what: string; run: () => Promise<void> };
}

// About as many as one screen has room for, beside their subjects.
const LEADING_STORIES = 6;

const unreadIn = (entries: Entry[]) => entries.filter((entry) => !entry.isRead).length;

export function feedView(browsing: Browsing): FeedView {
  const { timeline } = browsing;
  const { feed, posts, catchingUp: run } = timeline;
  const all = [...posts.byId.values()];
  const topicViews = topicViewer(feed);
  return {
    key: timeline.column?.key ?? "",
    size: all.length,
    unread: unreadIn(all.filter((entry) => !feed.verdicts.has(entry))),
    putAway: all.filter(feed.isPutAway).length,
    leftOut: leftOutOf(feed),
    news: timeline.news,
    isAnswered: feed.isAnswered,
    detail: feed.detail,
    notices: feed.overview.notices,
    loading: timeline.loader.state,
    catchUp: run && { gathered: run.gathered, isWaiting: run.isWaiting },
    topics: topicViews(feed.arrangement.topics),
    origins: topicViews(feed.origins),
    query: feed.query,
    selection: feed.chosen && selectionView(timeline, feed.chosen),
    corrected: browsing.undo?.what,
    mutes: mutesView(browsing),
  };
}

/** During a search, a row counts the posts that were found, and goes if it has none. */
function topicViewer({ arrangement, found, selectedTopics }: Feed) {
  const leading = arrangement.topics
    .flatMap(({ stories, followId }) => stories.map((story) => ({ story, followId })))
    .sort((a, b) => +!a.followId - +!b.followId || b.story.entries.length - a.story.entries.length)
    .slice(0, LEADING_STORIES)
    .map(({ story }) => story);
  const topicViews = (topics: ShownTopic[]): TopicView[] =>
    topics.flatMap((topic) => {
      const { id, kind, label, headline, followId } = topic;
      const entries = found ? topic.entries.filter((entry) => found.has(entry)) : topic.entries;
      const isSelected = selectedTopics.includes(topic);
      const stories = topicViews(topic.stories);
      if (found && !entries.length && !isSelected && !stories.length) return [];
      const isLeading = found !== undefined || leading.includes(topic);
      const [size, unread] = [entries.length, unreadIn(entries)];
      return { id, kind, label, headline, followId, size, unread, isSelected, isLeading, stories };
    });
  return topicViews;
}

function selectionView({ feed, posts, rows }: Timeline, chosen: Set<Entry>): SelectionView {
  const [topic, another] = feed.selectedTopics;
  const onPage = new Set(rows.map((row) => posts.entryOf(row)));
  const entries = posts.inOrder.filter((entry) => chosen.has(entry));
  return {
    size: entries.length,
    present: entries.filter((entry) => onPage.has(entry)).length,
    article: another ? undefined : topic?.sources[0]?.wikipedia,
    posts: topicPosts(feed, entries),
  };
}

function mutesView({ timeline: { feed }, reviewedMuteId }: Browsing): FeedView["mutes"] {
  return [...Map.groupBy(feed.verdicts, ([, { subject }]) => subject)].map(([subject, caught]) => ({
    id: subject.id,
    label: titleOf(subject),
    size: caught.length,
    isPassing: feed.folded.has(subject.id),
    posts:
      subject.id === reviewedMuteId
        ? caught.map(([entry, { reason }]) => postView(entry, reason))
        : undefined,
  }));
}

/** Copies share one row. */
function topicPosts(feed: Feed, entries: Entry[]): PostView[] {
  return [...Map.groupBy(entries, copySets(feed.overview)).values()].flatMap(
    ([entry, ...copies]) =>
      entry ? postView(entry, whyIn(feed.arrangement.topicsOf.get(entry)?.[0], entry), copies) : [],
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
    isRead: entry.isRead,
    why,
    copies: copies.map(bylineOf),
    origins: [...new Set(author && isHandle(author) ? [author, ...domains] : domains)],
  };
}

function bylineOf({ reading: { id, author, url } }: Entry): Byline {
  return { id, author, url };
}

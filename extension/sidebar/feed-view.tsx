import { useRef, useState } from "preact/hooks";
import type { ShownTopic } from "../feed/arrangement";
import type { Entry } from "../feed/posts";
import type { Session } from "../page/session";
import type { Timeline } from "../page/timeline";
import { CatchUp, DetailChoice } from "./controls";
import { NoTopics } from "./empty";
import { Icon } from "./icons";
import { MutedList } from "./muting";
import { PostList } from "./post-list";
import { Selection } from "./selection";
import { TopicList } from "./topic-list";
import { count } from "./words";

export interface FeedProps {
  session: Session;
  timeline: Timeline;
}

const LIST_SHARE_OF_WINDOW = 0.34;

const simplify = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/\p{Diacritic}/gu, "")
    .toLowerCase();

/** The topics and posts that hold every word of the query. */
function search(topics: ShownTopic[], entries: Entry[], query: string) {
  const words = simplify(query).split(/\s+/);
  const matches = (...parts: (string | undefined)[]) => {
    const text = simplify(parts.join(" "));
    return words.every((word) => text.includes(word));
  };
  const found = new Set(
    entries.filter(({ reading }) => matches(reading.text, reading.author, ...reading.context)),
  );
  return {
    entries: [...found],
    topics: topics.filter(
      ({ label, sources, entries: own }) =>
        matches(label, ...sources.flatMap((source) => source.other_labels)) ||
        own.some((entry) => found.has(entry)),
    ),
  };
}

export function FeedView({ session, timeline }: FeedProps) {
  const { feed, isFiltered } = timeline;
  const [query, setQuery] = useState("");
  const [isListShown, setListShown] = useState(true);
  const list = useRef<HTMLUListElement>(null);
  const listHeight = useRef<number | undefined>(undefined);
  const { topics, topicOf } = feed.arrangement;
  const found = query.trim() ? search(topics, [...topicOf.keys()], query.trim()) : undefined;

  function select(ids: string[], row: Element) {
    // The posts open below the list, which shrinks only as far as leaves the clicked row in place.
    const box = list.current?.getBoundingClientRect();
    if (box && !isFiltered) {
      const needed = row.getBoundingClientRect().bottom - box.top + 6;
      listHeight.current = Math.max(needed, innerHeight * LIST_SHARE_OF_WINDOW);
    }
    setListShown(true);
    timeline.select(ids);
  }

  function clearOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || !query) return;
    event.preventDefault();
    setQuery("");
  }

  const showsList = topics.length > 0 && (isListShown || !isFiltered);
  const sharedHeight = (isFiltered && listHeight.current) || innerHeight * LIST_SHARE_OF_WINDOW;
  return (
    <>
      {showsList && (
        <label class="search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search topics and posts"
            placeholder="Search topics and posts"
            autocomplete="off"
            dir="auto"
            value={query}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
            onKeyDown={clearOnEscape}
          />
        </label>
      )}
      {showsList && (
        <TopicList
          key={query}
          listRef={list}
          topics={found?.topics ?? topics}
          selection={feed.selection}
          maxHeight={isFiltered || found ? sharedHeight : undefined}
          select={select}
        />
      )}
      {!topics.length && (
        <div class="empty" role="status">
          {!session.connection.problem && <NoTopics feed={feed} />}
        </div>
      )}
      {isFiltered ? (
        <Selection
          {...{ session, timeline, isListShown, setListShown }}
          only={found && new Set(found.entries)}
        />
      ) : (
        <>
          {found && (
            <section class="pane" aria-label="Search results">
              <p class="faint found" role="status">
                {count(found.entries.length, "post")} found
              </p>
              <PostList key={query} feed={feed} entries={found.entries} />
            </section>
          )}
          {(topics.length > 0 || !session.connection.problem || timeline.catchingUp) && (
            <footer>
              <MutedList timeline={timeline} />
              {topics.length > 0 && <DetailChoice feed={feed} onChange={session.refresh} />}
              <CatchUp timeline={timeline} />
            </footer>
          )}
        </>
      )}
    </>
  );
}

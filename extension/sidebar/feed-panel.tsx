import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { command } from "./channel";
import { CatchUp, DetailChoice } from "./controls";
import { NoTopics } from "./empty";
import { Icon } from "./icons";
import { MutablePosts, MutedList } from "./muting";
import { Selection } from "./selection";
import { TopicList } from "./topic-list";
import type { FeedView } from "./view";
import { count } from "./words";

const LIST_SHARE_OF_WINDOW = 0.34;

export function FeedPanel({ feed, hasProblem }: { feed: FeedView; hasProblem: boolean }) {
  const { topics, selection, found } = feed;
  const isFiltered = selection !== undefined;
  const [query, setQuery] = useState("");
  const [isListShown, setListShown] = useState(true);
  const list = useRef<HTMLUListElement>(null);
  const listHeight = useRef<number | undefined>(undefined);
  useLayoutEffect(() => command("search", query), [query]);

  function select(ids: string[], row: Element) {
    // The posts open below the list, which shrinks only as far as leaves the clicked row in place.
    const box = list.current?.getBoundingClientRect();
    if (box && !isFiltered) {
      const needed = row.getBoundingClientRect().bottom - box.top + 6;
      listHeight.current = Math.max(needed, innerHeight * LIST_SHARE_OF_WINDOW);
    }
    setListShown(true);
    command("select", ids);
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
          key={found?.query}
          listRef={list}
          topics={topics.filter(({ isFound }) => isFound)}
          selection={topics.filter(({ isSelected }) => isSelected).map(({ id }) => id)}
          maxHeight={isFiltered || found ? sharedHeight : undefined}
          select={select}
        />
      )}
      {!topics.length && (
        <div class="empty" role="status">
          {!hasProblem && <NoTopics feed={feed} />}
        </div>
      )}
      {selection ? (
        <Selection {...{ topics, selection, isListShown, setListShown }} />
      ) : (
        <>
          {found && (
            <section class="pane" aria-label="Search results">
              <p class="faint found" role="status">
                {count(found.size, "post")} found
              </p>
              <MutablePosts key={found.query} posts={found.posts} />
            </section>
          )}
          {(topics.length + feed.mutes.length > 0 ||
            !hasProblem ||
            feed.caughtUp !== undefined) && (
            <footer>
              <MutedList mutes={feed.mutes} />
              {topics.length > 0 && <DetailChoice chosen={feed.detail} />}
              <CatchUp gathered={feed.caughtUp} />
            </footer>
          )}
        </>
      )}
    </>
  );
}

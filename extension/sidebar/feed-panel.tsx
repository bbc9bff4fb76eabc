import { useRef, useState } from "preact/hooks";
import { CatchUp, DetailChoice, ReadControls, Undo } from "./controls";
import { NoTopics } from "./empty";
import { SearchField } from "./search-field";
import { SelectionPanel } from "./selection";
import { MutedList, SubjectForms } from "./mutes-and-follows";
import { TopicList } from "./topic-list";
import type { FeedView, View } from "./view";

const LIST_SHARE_OF_WINDOW = 0.34;

export function FeedPanel({ feed, view }: { feed: FeedView; view: View }) {
  const { topics, origins, selection, query } = feed;
  const [isListShown, setListShown] = useState(true);
  const list = useRef<HTMLDivElement>(null);
  const listHeight = useRef(0);
  const rows = [...topics.flatMap((topic) => [topic, ...topic.stories]), ...origins];
  const selected = rows.filter(({ isSelected }) => isSelected);

  function makeRoomBelow(row: Element) {
    // The posts open below the list, which shrinks only as far as leaves the clicked row in place.
    const box = list.current?.getBoundingClientRect();
    if (box && !selected.length)
      listHeight.current = row.getBoundingClientRect().bottom - box.top + 6;
    setListShown(true);
  }

  const showsList = isListShown || !selection;
  const needed = selected.length ? listHeight.current : 0;
  return (
    <>
      {showsList && <CatchUp feed={feed} />}
      {showsList && (rows.length > 0 || query) && <SearchField query={query} />}
      {showsList && rows.length > 0 && (
        <TopicList
          key={query}
          listRef={list}
          topics={topics}
          origins={origins}
          selection={selected.map(({ id }) => id)}
          maxHeight={selection && Math.max(needed, innerHeight * LIST_SHARE_OF_WINDOW)}
          onChoose={makeRoomBelow}
        />
      )}
      {!selection && !topics.some(({ kind }) => kind === "topic") && (
        <div class="empty" role="status">
          {!view.problem && <NoTopics feed={feed} />}
        </div>
      )}
      {selection ? (
        <SelectionPanel {...{ feed, rows, selection, isListShown, setListShown }} />
      ) : (
        <footer>
          <MutedList mutes={feed.mutes} />
          <SubjectForms />
          <ReadControls hidesRead={view.hidesRead} putAway={feed.putAway} />
          {feed.isAnswered && <DetailChoice chosen={feed.detail} />}
        </footer>
      )}
      <Undo corrected={feed.corrected} />
    </>
  );
}

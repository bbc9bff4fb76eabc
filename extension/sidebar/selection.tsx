import { useState } from "preact/hooks";
import type { Topic } from "../backend/contract";
import { type Corrections, remove } from "../feed/corrections";
import type { Entry } from "../feed/posts";
import { LOADING_NOTES } from "../page/gate";
import { addressOf } from "../sites/text";
import type { FeedProps } from "./feed-view";
import { IconButton } from "./icons";
import { PostList } from "./post-list";
import { TopicActions } from "./topic-actions";
import { count } from "./words";

interface Props extends FeedProps {
  /** The posts that a search has found. */
  only?: Set<Entry>;
  isListShown: boolean;
  setListShown: (isShown: boolean) => void;
}

function Summary({ article }: { article: NonNullable<Topic["wikipedia"]> }) {
  return (
    <div class="summary">
      <p dir="auto">{article.summary}</p>
      <a href={addressOf(article.url)?.href} target="_blank" rel="noreferrer">
        Wikipedia: <bdi>{article.title}</bdi>
      </a>
    </div>
  );
}

interface SubtopicProps {
  subtopics: Topic[];
  chosen?: Topic;
  choose: (id?: string) => void;
}

function Subtopics({ subtopics, chosen, choose }: SubtopicProps) {
  return (
    <div class="chips" role="radiogroup" aria-label="Subtopics">
      {[undefined, ...subtopics].map((subtopic) => (
        <label key={subtopic?.id}>
          <input
            type="radio"
            name="subtopic"
            checked={subtopic === chosen}
            onChange={() => choose(subtopic?.id)}
          />
          <bdi>{subtopic?.label ?? "All"}</bdi>
          {subtopic && ` ${subtopic.post_ids.length}`}
        </label>
      ))}
    </div>
  );
}

/** The selected topics: all their posts, what they are about, and what can be done with them. */
export function Selection({ session, timeline, only, isListShown, setListShown }: Props) {
  const { feed } = timeline;
  const [subtopicId, setSubtopicId] = useState<string>();
  const [undo, setUndo] = useState<{ what: string; before: Corrections }>();
  const topics = feed.arrangement.topics.filter(({ id }) => feed.selection.has(id));
  const entries = [...feed.arrangement.topicOf.keys()].filter((entry) => feed.isSelected(entry));
  const onPage = new Set(timeline.rows.map((row) => feed.posts.entryOf(row)));
  const present = entries.filter((entry) => onPage.has(entry)).length;
  const sources = topics.length === 1 ? (topics[0]?.sources ?? []) : [];
  const article = sources[0]?.wikipedia;
  const subtopics = sources.length > 1 ? sources : (sources[0]?.subtopics ?? []);
  const subtopic = subtopics.find(({ id }) => id === subtopicId);
  const narrowed = subtopic && new Set(subtopic.post_ids);
  const listed = entries.filter(
    (entry) => (only?.has(entry) ?? true) && (narrowed?.has(entry.reading.id) ?? true),
  );

  function correct(what: string, corrections: Corrections) {
    setUndo({ what, before: feed.corrections });
    feed.corrections = corrections;
    session.refresh();
  }

  const takeOut = (taken: Entry[]) =>
    correct(
      "Moved to Everything else.",
      remove(
        feed.corrections,
        taken.map(({ reading }) => reading.id),
      ),
    );

  return (
    <section class="selection" aria-label="Selected posts">
      <div class="heading">
        <h3 dir="auto">{topics.map(({ label }) => label).join(" + ")}</h3>
        <IconButton
          icon={isListShown ? "up" : "down"}
          label={isListShown ? "More room for posts" : "Back to the list"}
          onClick={() => setListShown(!isListShown)}
        />
        <IconButton icon="close" label="Clear filter" onClick={() => timeline.select([])} />
      </div>
      <div class="reach">
        <span class="faint" role="status">
          {present < entries.length
            ? `${present} of ${entries.length} on this page`
            : count(entries.length, "post")}
          {timeline.loading !== "idle" && `. ${LOADING_NOTES[timeline.loading]}`}
        </span>
        <button class="link" onClick={() => void timeline.loadMore()}>
          Load more
        </button>
      </div>
      <div class="pane" key={[...feed.selection].join()}>
        <TopicActions {...{ session, timeline, topics, correct }} />
        {article && <Summary article={article} />}
        {subtopics.length > 0 && (
          <Subtopics subtopics={subtopics} chosen={subtopic} choose={setSubtopicId} />
        )}
        <PostList feed={feed} entries={listed} takeOut={takeOut} />
      </div>
      <div class="undo" role="status">
        {undo?.what}
        {undo && (
          <button
            class="link"
            onClick={() => {
              feed.corrections = undo.before;
              setUndo(undefined);
              session.refresh();
            }}
          >
            Undo
          </button>
        )}
      </div>
    </section>
  );
}

import type { Topic } from "../backend/contract";
import { addressOf } from "../sites/text";
import { command } from "./channel";
import { IconButton } from "./icons";
import { MutablePosts } from "./muting";
import { TopicActions } from "./topic-actions";
import type { PostView, SelectionView, TopicView } from "./view";
import { count, LOADING_NOTES } from "./words";

interface Props {
  topics: TopicView[];
  selection: SelectionView;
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

function Subtopics({ subtopics, subtopicId }: SelectionView) {
  return (
    <div class="chips" role="radiogroup" aria-label="Subtopics">
      {[undefined, ...subtopics].map((subtopic) => (
        <label key={subtopic?.id}>
          <input
            type="radio"
            name="subtopic"
            checked={subtopic?.id === subtopicId}
            onChange={() => command("narrow", subtopic?.id ?? "")}
          />
          <bdi>{subtopic?.label ?? "All"}</bdi>
          {subtopic && ` ${subtopic.size}`}
        </label>
      ))}
    </div>
  );
}

function TakeOut({ post }: { post: PostView }) {
  const ids = [post, ...post.copies].map(({ id }) => id);
  const takeOut = () => command("takeOut", ids);
  return post.why && <IconButton icon="remove" label="Remove from topic" onClick={takeOut} />;
}

/** The selected topics: all their posts, what they are about, and what can be done with them. */
export function Selection({ topics, selection, isListShown, setListShown }: Props) {
  const { size, present, loading, article, corrected } = selection;
  const selected = topics.filter(({ isSelected }) => isSelected);
  return (
    <section class="selection" aria-label="Selected posts">
      <div class="heading">
        <h3 dir="auto">{selected.map(({ label }) => label).join(" + ")}</h3>
        <IconButton
          icon={isListShown ? "up" : "down"}
          label={isListShown ? "More room for posts" : "Back to the list"}
          onClick={() => setListShown(!isListShown)}
        />
        <IconButton icon="close" label="Clear filter" onClick={() => command("select", [])} />
      </div>
      <div class="reach">
        <span class="faint" role="status">
          {present < size ? `${present} of ${size} on this page` : count(size, "post")}
          {loading !== "idle" && `. ${LOADING_NOTES[loading]}`}
        </span>
        <button class="link" onClick={() => command("loadMore")}>
          Load more
        </button>
      </div>
      <div class="pane" key={selected.map(({ id }) => id).join()}>
        <TopicActions topics={topics} />
        {article && <Summary article={article} />}
        {selection.subtopics.length > 0 && <Subtopics {...selection} />}
        <MutablePosts posts={selection.posts} action={(post) => <TakeOut post={post} />} />
      </div>
      <div class="undo" role="status">
        {corrected}
        {corrected && (
          <button class="link" onClick={() => command("undo")}>
            Undo
          </button>
        )}
      </div>
    </section>
  );
}

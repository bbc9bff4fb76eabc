import type { Topic } from "../backend/contract";
import { addressOf } from "../sites/markup";
import { command } from "./channel";
import { IconButton } from "./icons";
import { MutablePosts } from "./mutes-and-follows";
import { TopicActions } from "./topic-actions";
import type { FeedView, PostView, SelectionView, TopicView } from "./view";
import { count, LOADING_NOTES } from "./words";

interface Props {
  feed: FeedView;
  rows: TopicView[];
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

function TakeOut({ post }: { post: PostView }) {
  const ids = [post, ...post.copies].map(({ id }) => id);
  // The second click of a double one lands on the post that has moved up.
  const takeOut = ({ detail }: MouseEvent) => detail > 1 || command("takeOut", ids);
  return post.why && <IconButton icon="remove" label="Remove from topic" onClick={takeOut} />;
}

function clearFilter(): void {
  command("select", []);
  command("search", "");
}

/** The selected rows, or what a search found: the posts, and what can be done with them. */
export function SelectionPanel({ feed, rows, selection, isListShown, setListShown }: Props) {
  const { size, present, article } = selection;
  const selected = rows.filter(({ isSelected }) => isSelected);
  const names = selected.map(({ label }) => label).join(" + ");
  const title = [names, feed.query && `“${feed.query}”`].filter(Boolean).join(": ");
  return (
    <section class="selection" aria-label={names ? "Selected posts" : "Search results"}>
      <div class="heading">
        <h3 dir="auto">{title}</h3>
        <IconButton
          icon={isListShown ? "up" : "down"}
          label={isListShown ? "More room for posts" : "Back to the list"}
          onClick={() => setListShown(!isListShown)}
        />
        <IconButton icon="close" label="Clear filter" onClick={clearFilter} />
      </div>
      <div class="reach">
        <span class="faint" role="status">
          {present < size ? `${present} of ${size} on this page` : count(size, "post")}
          {feed.query && present === size && " found"}
          {feed.loading !== "idle" && `. ${LOADING_NOTES[feed.loading]}`}
        </span>
        <button class="link" onClick={() => command("loadMore")}>
          Load more
        </button>
      </div>
      <div class="pane" key={feed.query + selected.map(({ id }) => id).join()}>
        <TopicActions rows={rows} />
        {article && <Summary article={article} />}
        <MutablePosts posts={selection.posts} action={(post) => <TakeOut post={post} />} />
      </div>
    </section>
  );
}

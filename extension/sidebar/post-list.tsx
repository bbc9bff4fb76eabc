import { useEffect, useState } from "preact/hooks";
import { copySets, reasonsFor } from "../feed/arrangement";
import type { Feed } from "../feed/feed";
import type { Entry } from "../feed/posts";
import { addressOf } from "../sites/text";
import { IconButton } from "./icons";

// A long list is drawn in parts, so that no one task holds up the page.
const FIRST_PART = 12;
const NEXT_PARTS = 60;

interface Props {
  feed: Feed;
  entries: Entry[];
  takeOut?: (entries: Entry[]) => void;
}

function Author({ entry: { reading } }: { entry: Entry }) {
  const name = <bdi>{reading.author || "Post"}</bdi>;
  const href = addressOf(reading.url)?.href;
  return href ? (
    <a
      class="author"
      href={href}
      target="_blank"
      rel="noreferrer"
      title="Open the post in a new tab"
    >
      {name}
    </a>
  ) : (
    <span class="author">{name}</span>
  );
}

function PostRow({ feed, entries, takeOut }: Props) {
  const [entry, ...copies] = entries;
  if (!entry) return null;
  const { text, context } = entry.reading;
  const topic = feed.arrangement.topicOf.get(entry);
  const reasons = topic?.sources.length ? reasonsFor(topic, entry) : undefined;
  const fallback = entry.rootId ? "part of the conversation" : "close in meaning";
  return (
    <li>
      <div class="byline">
        <Author entry={entry} />
        {!entry.seen && <span class="dot" role="img" aria-label="Unread" />}
        {takeOut && reasons && (
          <IconButton icon="remove" label="Remove from topic" onClick={() => takeOut(entries)} />
        )}
      </div>
      <p class="text" dir="auto">
        {text.replace(/\n+/g, "\n") || context.join(" · ") || <i class="faint">No text</i>}
      </p>
      {reasons && (
        <p class="faint why">
          Why: <bdi>{reasons.join(", ") || fallback}</bdi>
        </p>
      )}
      {copies.length > 0 && (
        <details class="faint">
          <summary>{entries.length} copies</summary>
          {copies.map((copy) => (
            <Author entry={copy} />
          ))}
        </details>
      )}
    </li>
  );
}

export function PostList({ feed, entries, takeOut }: Props) {
  const [drawn, setDrawn] = useState(FIRST_PART);
  const rows = [...Map.groupBy(entries, copySets(feed.overview)).values()];
  useEffect(() => {
    if (drawn < rows.length) setDrawn(drawn + NEXT_PARTS);
  }, [drawn, rows.length]);
  return (
    <ul class="posts" aria-label="Posts">
      {rows.slice(0, drawn).map((row) => (
        <PostRow key={row[0]?.reading.id} feed={feed} entries={row} takeOut={takeOut} />
      ))}
    </ul>
  );
}

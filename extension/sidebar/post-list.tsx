import type { ComponentChild } from "preact";
import { useEffect, useState } from "preact/hooks";
import { addressOf } from "../sites/markup";
import type { Byline, PostView } from "./view";

// A long list is drawn in parts, so that its first posts show at once.
const FIRST_PART = 12;
const NEXT_PARTS = 60;

export interface PostListProps {
  posts: PostView[];
  label?: string;
  /** What goes beside a post's author, and what goes under the post. */
  action?: (post: PostView) => ComponentChild;
  below?: (post: PostView) => ComponentChild;
}

function Author({ author, url }: Byline) {
  const name = <bdi>{author || "Post"}</bdi>;
  const href = addressOf(url)?.href;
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

export function PostList({ posts, label = "Posts", action, below }: PostListProps) {
  const [drawn, setDrawn] = useState(FIRST_PART);
  useEffect(() => {
    if (drawn < posts.length) setDrawn(drawn + NEXT_PARTS);
  }, [drawn, posts.length]);
  return (
    <ul class="posts" aria-label={label}>
      {posts.slice(0, drawn).map((post) => (
        <li key={post.id}>
          <div class="byline">
            <Author {...post} />
            {!post.isRead && <span class="dot" role="img" aria-label="Unread" />}
            {action?.(post)}
          </div>
          <p class="text" dir="auto">
            {post.text || <i class="faint">No text</i>}
          </p>
          {post.why && (
            <p class="faint why">
              Why: <bdi>{post.why}</bdi>
            </p>
          )}
          {post.copies.length > 0 && (
            <details class="faint">
              <summary>{post.copies.length + 1} copies</summary>
              {post.copies.map((copy) => (
                <Author {...copy} />
              ))}
            </details>
          )}
          {below?.(post)}
        </li>
      ))}
    </ul>
  );
}
